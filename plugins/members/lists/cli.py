"""`oyunhane members`."""

import time
from contextlib import AbstractContextManager
from typing import BinaryIO

import click

from oyunhane.kernel import ApiError, Host, StartError
from oyunhane.plugins.members.audit import audit
from oyunhane.plugins.members.lists.faults import MAX_BYTES
from oyunhane.plugins.members.lists.importing import carry_out, export_csv, plan_import

# Long enough for a server that is waiting for SQLite's lock to try it again.
REST_SECONDS = 0.03


def members_command(opening: AbstractContextManager[Host]) -> click.Group:
    @click.group()
    def members() -> None:
        """Import and export the list of members. The server may be running."""

    @members.command("import")
    @click.argument("file", type=click.File("rb"))
    @click.option("--dry-run", is_flag=True, help="Show what was read, and make no account.")
    def import_list(file: BinaryIO, dry_run: bool) -> None:
        """Make an account for each new person in FILE, a CSV or xlsx, and list them as read."""
        with opening as host:
            try:
                plan = plan_import(host, file.read(MAX_BYTES + 1))
                if not dry_run:
                    carry_out(host, plan, lambda: time.sleep(REST_SECONDS))
                    audit(host, "command", "members_imported", count=len(plan.new))
            except ApiError as refusal:
                raise StartError(f"{file.name}: {refusal.message}") from None
        for each in plan.people:
            state = "known" if each.row in plan.matched else "new"
            cells = each.row, state, each.name, each.email or "-", each.date_of_birth or "-"
            click.echo("\t".join(map(str, cells)))
        done = "Would add" if dry_run else "Added"
        click.echo(f"{done} {len(plan.new)} of {len(plan.people)}; the others are members already")

    @members.command()
    def export() -> None:
        """Print the imported and the verified accounts as CSV."""
        with opening as host:
            click.echo(export_csv(host), nl=False)

    return members
