"""Why the server must not start without this plugin."""

import peewee

from oyunhane.plugins.admin.models import SanctionRow
from oyunhane.plugins.admin.sanctions import in_force


def objection(database: peewee.Database, now: int) -> str | None:
    """Nothing else enforces a sanction. Its table is the same in every stored format."""
    rows = SanctionRow.select(SanctionRow.kind, peewee.fn.COUNT(SanctionRow.user_id))
    rows = rows.where(in_force(now)).group_by(SanctionRow.kind).order_by(SanctionRow.kind.desc())
    counts = [f"{n} {kind}{'s' if n > 1 else ''}" for kind, n in database.execute(rows)]
    if not counts:
        return None
    return (
        f"turning it off would lift {' and '.join(counts)}. Enable it in [plugins]. To do without "
        "it, first lift each in the staff page under Sanctions; GET /v1/admin/sanctions lists them"
    )
