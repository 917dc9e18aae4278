"""Changing any number of rows, so that no move waits for it."""

from typing import Any

from peewee import Tuple

from oyunhane.kernel import Host

ROWS_PER_SLICE = 100


def in_slices(host: Host, change: Any, *conditions: Any) -> None:
    """Run a delete on the rows that meet the conditions, or an update after which they do not."""
    key = change.model._meta.get_primary_keys()
    some = change.model.select(*key).where(*conditions).limit(ROWS_PER_SLICE)
    while change.where(Tuple(*key).in_(some)).execute(host.database):
        host.clock.pause()
