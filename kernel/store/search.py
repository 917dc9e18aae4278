"""Finding rows by part of a name."""

import re
from typing import Any

import peewee

from oyunhane.kernel.clock import Clock

ROWS_PER_SLICE = 10_000


def search_ids(
    database: peewee.Database,
    clock: Clock,
    model: Any,
    matches: Any,
    before: str | None,
    limit: int,
) -> list[str]:
    """Newest first. No index finds part of a name, so all are read, with a pause between slices."""
    found: list[str] = []
    while True:
        rows = model.select(model.id).order_by(model.id.desc())
        rows = rows.where(model.id < before) if before else rows
        before = rows.offset(ROWS_PER_SLICE - 1).limit(1).scalar(database)
        rows = rows.where(model.id >= before) if before else rows
        found += rows.where(matches).limit(limit - len(found)).scalars(database)
        if before is None or len(found) == limit:
            return found
        clock.pause()


def contains(column: Any, text: str) -> Any:
    """peewee's own `contains` ignores case, which PostgreSQL does far more slowly."""
    pattern = "%{}%".format(re.sub("[!%_]", r"!\g<0>", text))
    return peewee.NodeList((column, peewee.SQL("LIKE"), pattern, peewee.SQL("ESCAPE '!'")))
