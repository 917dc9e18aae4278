"""Changing any number of rows, so that no move waits for it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from peewee import Database

    from oyunhane.kernel.clock import Clock

ROWS_PER_SLICE = 100


class HasStore(Protocol):
    @property
    def database(self) -> Database: ...

    @property
    def clock(self) -> Clock: ...


def in_slices(host: HasStore, change: Any, *conditions: Any) -> None:
    """Run a delete on the rows that meet the conditions, or an update after which they do not.

    It pauses after every hundred rows, so call it outside a transaction.
    """
    from peewee import Tuple  # A game imports the kernel too, and should not wait for peewee.

    key = change.model._meta.get_primary_keys()
    some = change.model.select(*key).where(*conditions).limit(ROWS_PER_SLICE)
    while change.where(Tuple(*key).in_(some)).execute(host.database):
        host.clock.pause()
