"""Why the server must not start without this plugin."""

import peewee

from oyunhane.plugins.members.approval.models import JoinRequestRow


def objection(database: peewee.Database, now: int) -> str | None:
    """Nothing else keeps out those who wait or were refused."""
    if not database.table_exists(JoinRequestRow):
        return None
    count = JoinRequestRow.select().where(JoinRequestRow.state != "admitted").count(database)
    if not count:
        return None
    return (
        f"turning it off would let in {count} who asked to join and had no approval. Keep "
        "[plugins.members]. To do without it, first admit each or delete the account; "
        "the staff page lists them under Newcomers"
    )
