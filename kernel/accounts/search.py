"""Finding accounts by part of a name or an email."""

import re
from typing import Any

import peewee

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.names import folded
from oyunhane.kernel.store.models import UserRow

ROWS_PER_SLICE = 10_000


def search_ids(
    database: peewee.Database,
    clock: Clock,
    text: str,
    before: str | None,
    limit: int,
    *,
    emails: bool,
) -> list[str]:
    """Newest first. No index finds part of a name, so all are read, with a pause between slices."""
    text = text.strip()
    matches = _contains(UserRow.names, folded(text).replace(" #", "#"))
    if text.isdecimal():
        matches |= UserRow.id == text
    if emails:
        matches |= _contains(UserRow.email, folded(text))
    found: list[str] = []
    while True:
        rows = UserRow.select(UserRow.id).order_by(UserRow.id.desc())
        rows = rows.where(UserRow.id < before) if before else rows
        before = rows.offset(ROWS_PER_SLICE - 1).limit(1).scalar(database)
        rows = rows.where(UserRow.id >= before) if before else rows
        found += rows.where(matches).limit(limit - len(found)).scalars(database)
        if before is None or len(found) == limit:
            return found
        clock.pause()


def _contains(column: Any, text: str) -> Any:
    """peewee's own `contains` ignores case, which PostgreSQL does far more slowly."""
    pattern = "%{}%".format(re.sub("[!%_]", r"!\g<0>", text))
    return peewee.NodeList((column, peewee.SQL("LIKE"), pattern, peewee.SQL("ESCAPE '!'")))
