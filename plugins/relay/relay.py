"""Announcing each commit, in version order, on the nodes that it concerns.

If the message is lost that another node has put an account in a channel, its sessions here learn of
that channel's tables within a minute. Updates of a table where it plays do not depend on it.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from threading import RLock
from typing import Any
from weakref import WeakValueDictionary

from msgspec import Raw, Struct
from msgspec.structs import replace
from peewee import InterfaceError, OperationalError

from oyunhane.kernel import (
    Addresses,
    Clock,
    Relay,
    Snapshot,
    StoredTables,
    Table,
    Unavailable,
    Update,
    Venue,
)

log = logging.getLogger("oyunhane.relay")

Key = tuple[str, str]
Revision = tuple[int, int]

IN_FLIGHT_MS = 1_000
STORAGE_ERRORS = (Unavailable, OperationalError, InterfaceError)


class Committed(Struct, frozen=True):
    """With `views`, a node that receives it runs no game code."""

    key: Key
    mark: Revision
    data: str
    departed: tuple[str, ...]
    closed: bool
    views: list[tuple[int | None, Raw]] = []


class Delivered(Struct, frozen=True):
    """The last version of a table that this node's sockets were told of."""

    mark: Revision
    snapshot: Snapshot
    closed: bool = False


class NodeRelay(Relay):
    """The commit is durable by now, so a fault here is logged and fails nothing.

    A table of a venue that has areas concerns the nodes that follow its area, and those where one
    of its players has a session. Any other table concerns every node.
    """

    def __init__(
        self, stored: StoredTables, venues: Mapping[str, Venue], addresses: Addresses, clock: Clock
    ) -> None:
        super().__init__(stored, venues)
        self._addresses = addresses
        self._clock = clock
        self._followed: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._delivered: dict[Key, Delivered] = {}
        self._locks: WeakValueDictionary[Key, RLock] = WeakValueDictionary()
        addresses.subscribe("table", Committed, self._receive)

    def start(self) -> None:
        for name, venue in self.venues.items():
            for key in self.stored.revisions(name) if not _has_areas(venue) else ():
                self.track(key)

    def track(self, key: Key) -> None:
        with suppress(Unavailable):
            if key not in self._delivered and (snapshot := self.stored.read(key)):
                self._delivered.setdefault(key, Delivered(_revision(snapshot.table), snapshot))

    def follow(self, venue: str, area: str) -> None:
        """The first follower has the area's stored tables delivered, so that nothing falls between
        those and the first message.
        """
        self._followed[venue][area] += 1
        self._addresses.hold(_address(venue, area))
        if self._followed[venue][area] == 1:
            self._logging_faults((venue, area), self._deliver_area, venue, area)

    def unfollow(self, venue: str, area: str) -> None:
        followed = self._followed[venue]
        if area in followed:
            self._addresses.release(_address(venue, area))
            followed[area] -= 1
            if not followed[area]:
                del followed[area]

    def publish(self, update: Update, data: str) -> Any:
        snapshot, departed = update.snapshot, update.departed
        key, replies = (snapshot.table.venue, snapshot.table.location), []
        self._addresses.publish(
            self._addresses_of(snapshot.table, departed),
            "table",
            Committed(
                key,
                _revision(snapshot.table),
                data,
                departed,
                update.closed,
                snapshot.encoded_views(),
            ),
            here=lambda: replies.append(self._logging_faults(key, self._deliver, key, update)),
        )
        return replies[0]

    def resend(self) -> None:
        """This also forgets tables that are gone or no longer concern us."""
        for key, last in list(self._delivered.items()):
            addresses = self._addresses_of(last.snapshot.table)
            if addresses and not any(map(self._addresses.listens_to, addresses)):
                del self._delivered[key]
        for name in self.venues:
            known = {key: last for key, last in self._delivered.items() if key[0] == name}
            stored = self._stored(name, self._followed[name], known)
            for key in known.keys() - stored.keys():
                self._logging_faults(key, self._forget_closed, key, known[key])
            for key, mark in stored.items():
                if self._is_news(key, mark):
                    self._logging_faults(key, self._catch_up, key, IN_FLIGHT_MS)
                    self._clock.pause()

    @contextmanager
    def newest(self, key: Key, echo: Any = None) -> Iterator[tuple[Snapshot | None, Any]]:
        with self._lock(key):
            snapshot = self.stored.read(key)
            yield snapshot, snapshot and self._relay(key, Update(snapshot, echo=echo))

    def _addresses_of(self, table: Table, departed: Collection[str] = ()) -> list[str]:
        """None at all means every node."""
        venue = self.venues[table.venue]
        if (area := venue.area(table.location)) is None:
            return []
        players = [player.id for player in table.players if not (player.bot or player.left)]
        return [_address(venue.name, area), *players, *departed]

    def _stored(
        self, name: str, areas: Collection[str], keys: Collection[Key] = ()
    ) -> dict[Key, Revision]:
        """The tables in these areas or with these keys. If the venue has no areas, all of them."""
        venue = self.venues[name]
        if not _has_areas(venue):
            return self.stored.revisions(name)
        found = self.stored.revisions(name, {*areas, *(venue.area(key[1]) or "" for key in keys)})
        return {key: at for key, at in found.items() if key in keys or venue.area(key[1]) in areas}

    def _is_news(self, key: Key, mark: Revision) -> bool:
        return key not in self._delivered or mark > self._delivered[key].mark

    def _deliver_area(self, name: str, area: str) -> None:
        self._addresses.flush()
        for key, mark in self._stored(name, [area]).items():
            if self._is_news(key, mark):
                self._logging_faults(key, self._catch_up, key)

    def _catch_up(self, key: Key, unless_newer_than_ms: int | None = None) -> None:
        snapshot = self.stored.read(key)
        age = self._clock.now() - snapshot.table.changed_at if snapshot else 0
        if snapshot and (unless_newer_than_ms is None or age >= unless_newer_than_ms):
            self._relay(key, Update(snapshot))

    def _forget_closed(self, key: Key, last: Delivered) -> None:
        """The closing version is no longer stored, so one that was missed is made from the last."""
        if self._delivered.get(key) is last and not last.closed:
            table = replace(last.snapshot.table, version=last.snapshot.table.version + 1)
            self._relay(key, Update(Snapshot(table, last.snapshot.rules), closed=True))
        if self._delivered[key].closed or self._delivered[key] is last:
            del self._delivered[key]

    def _receive(self, message: Committed) -> None:
        """Delivers in the background, or each message would wait for the last one's round trip."""
        if message.key[0] in self.venues and self._is_news(message.key, message.mark):
            snapshot = self.stored.decode(message.data)
            if snapshot.rules:
                snapshot.adopt(message.views)
            self.stored.remember(message.data, snapshot, closed=message.closed)
            key, update = message.key, Update(snapshot, message.departed, message.closed)
            self._clock.call_at(0, partial(self._logging_faults, key, self._relay, key, update))

    def _relay(self, key: Key, update: Update) -> Any:
        """A node that lacks the game has no view to send."""
        table = update.snapshot.table
        has_view = update.snapshot.rules or table.held or table.status == "ended"
        return self._deliver(key, update) if has_view else None

    def _deliver(self, key: Key, update: Update) -> Any:
        """Whoever was a member in the last version delivered, and is none now, has departed."""
        table, venue = update.snapshot.table, self.venues[key[0]]
        with self._lock(key):
            if not self._is_news(key, _revision(table)):
                return None
            last = self._delivered.get(key)
            previous = last.snapshot.table if last and not last.closed else None
            were = venue.members(previous) if previous else ()
            departed = {*were, *update.departed}.difference(
                () if update.closed else venue.members(table)
            )
            self._delivered[key] = Delivered(_revision(table), update.snapshot, update.closed)
            try:
                return venue.deliver(
                    replace(update, departed=tuple(sorted(departed)), previous=previous)
                )
            except STORAGE_ERRORS:
                # The version stays news, so that `resend` tries again.
                self._delivered[key] = last or Delivered((0, 0), update.snapshot)
                raise

    def _lock(self, key: Key) -> AbstractContextManager[object]:
        """A venue yields as it delivers, so the next version must wait."""
        return self._locks.setdefault(key, RLock())

    def _logging_faults(self, key: Key, work: Callable[..., object], *arguments: Any) -> Any:
        try:
            return work(*arguments)
        except STORAGE_ERRORS:
            log.warning("a committed change waits for storage to be announced place=%s/%s", *key)
        except Exception:
            log.exception("a committed change was not announced place=%s/%s", *key)
        return None


def _has_areas(venue: Venue) -> bool:
    return type(venue).area is not Venue.area


def _address(venue: str, area: str) -> str:
    return f"{venue}/{area}"


def _revision(table: Table) -> Revision:
    return int(table.id), table.version
