"""The commands that open a store. Their cost leaves out starting Python and its imports."""

import re
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click
from click.testing import CliRunner

from oyunhane.kernel.cli import Commands, oyunhane
from oyunhane.kernel.wire.loop import LoopClock
from tests.bench.width.club import RIVAL, Member
from tests.bench.width.forks import timed
from tests.support.live import toml

ARGUMENTS = {
    "check": "",
    "backup": "{folder}/copy",
    "restore": "{store}",
    "admin grant": "{user_id}",
    "admin revoke": "{user_id}",
    "admin reports": "",
    "admin resolve": "{report_id}",
    "members import": "{roster}",
    "members export": "",
    "ranking rebuild": "",
    "ranking winners": "",
}
ROSTER = "Name,Email\n" + "".join(f"New {n},new{n}@example.com\n" for n in range(100))
OPEN_NO_STORE = ("init", "new-game", "check-game", "dev", "words")


def write_config(world, folder):
    (file := folder / "oyunhane.toml").write_text(toml(world.config), "utf-8")
    return file


def declared(world):
    group = Commands(commands=dict(oyunhane.commands))
    context = click.Context(group)
    group.resolve_command(context, ["admin", "--config", str(write_config(world, world.folder))])
    for name in group.list_commands(context):
        inner = getattr(group.commands[name], "commands", [""])
        yield from (f"oyunhane {name} {each}".strip() for each in inner)


def measurements():
    for name, arguments in ARGUMENTS.items():
        yield f"oyunhane {name}", partial(measure, name, arguments)
    # This comes last, since closing the store keeps what the child has written.
    yield "oyunhane serve", lambda club: timed(lambda: club.world.restart(1) or 0)


def measure(name, arguments, club):
    world = club.world
    report_id = world.admin.get("/admin/reports").ok()["reports"][0]["id"]
    known = {"user_id": Member(world, RIVAL).id, "report_id": report_id}
    with (
        TemporaryDirectory(dir=world.folder) as folder,
        patch.object(LoopClock, "now", lambda _: world.clock.now()),
    ):
        config = write_config(world, Path(folder) if name == "restore" else world.folder)
        (roster := world.folder / "roster.csv").write_text(ROSTER, "utf-8")
        known |= {"folder": folder, "store": world.host.embedded_file, "roster": roster}
        words = [*name.split(), *(word.format_map(known) for word in arguments.split())]

        def run():
            """What a command writes to a file is part of its answer."""
            result = CliRunner().invoke(oyunhane, [*words, "--config", str(config)])
            assert result.exit_code == 0, (result.output, result.exception)
            written = sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file())
            return len(re.sub(r" *\d+% .*\n", "", result.output)) + written

        return timed(run)
