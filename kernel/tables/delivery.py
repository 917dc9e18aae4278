"""Getting each commit to the sockets that it concerns: directly, or through a plugin's relay."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.venue import Update, Venue

Key = tuple[str, str]
"""A table's venue and location."""

Revision = tuple[int, int]
"""A table's ID and version, which together only ever rise at one location."""


class StoredTables(Protocol):
    """What a relay is given. Nothing here settles what is due."""

    def read(self, key: Key) -> Snapshot | None: ...

    def revisions(self, venue: str, prefixes: Collection[str] = ("",)) -> dict[Key, Revision]:
        """Of the tables whose location begins with any of these."""

    def decode(self, data: str) -> Snapshot:
        """A table from its stored form."""

    def remember(self, data: str, snapshot: Snapshot, *, closed: bool) -> None:
        """Take note of another node's commit."""


class Relay:
    """Delivers to this process alone. A store that several nodes share needs a plugin's own."""

    def __init__(self, stored: StoredTables, venues: Mapping[str, Venue]) -> None:
        self.stored = stored
        self.venues = venues

    def publish(self, update: Update, data: str) -> Any:
        """Have a committed version delivered, and return what this node's `deliver` does."""
        return self.venues[update.snapshot.table.venue].deliver(update)

    def follow(self, venue: str, area: str) -> None:
        """Deliver this area here, until as many calls of `unfollow`."""

    def unfollow(self, venue: str, area: str) -> None: ...

    def track(self, key: Key) -> None:
        """Make up for any version of this table after the stored one that fails to arrive."""

    def resend(self) -> None:
        """Deliver what the fan-out has dropped. This runs every five seconds."""

    @contextmanager
    def newest(self, key: Key, echo: Any = None) -> Iterator[tuple[Snapshot | None, Any]]:
        """The stored table, and the reply if that is delivered only now. Later versions wait."""
        yield self.stored.read(key), None
