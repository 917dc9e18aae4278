"""What bin/reference runs. README.md in this folder has the rules."""

import click

from tests.surface import facts, reference


@click.command("bin/reference")
@click.option("--drop", is_flag=True, help="Also delete the pins that are no longer true.")
def refresh(drop):
    """Write docs/reference.md from the code, and pin the facts that are new."""
    reference.PAGE.write_text(reference.page(), encoding="utf-8")
    for name, true in facts.current().items():
        for gone in sorted(facts.pinned(name) - true):
            click.echo(f"{name}.txt: {'dropped' if drop else 'no longer true'}: {gone}")
        lines = sorted(true if drop else true | facts.pinned(name))
        text = "".join(f"{line}\n" for line in lines)
        (facts.HERE / f"{name}.txt").write_text(text, encoding="utf-8")


refresh(prog_name=refresh.name)
