"""Announcing each commit, in version order, on the nodes that it concerns."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from threading import RLock
from typing import Any
from weakref import WeakValueDictionary

from msgspec import Raw, Struct
from msgspec.structs import replace

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import Unavailable
from oyunhane.kernel.logs import log
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.models import STORAGE_ERRORS
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.tables.commit import Commit
from oyunhane.kernel.tables.rows import Key, Revision, TableRows
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.tables.venue import FollowedVenue, Update, Venue

IN_FLIGHT_MS = 1_000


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


class Publisher:
    """The commit is durable by now, so a fault here is logged and fails nothing.

    A table of a `FollowedVenue` concerns the nodes that follow its area, and those where one of
    its players has a session. Any other table concerns every node.
    """

    def __init__(
        self,
        storage: Storage,
        node: Node,
        rows: TableRows,
        venues: Mapping[str, Venue],
        plugins: Plugins,
        clock: Clock,
    ) -> None:
        self._shared = storage.shared
        self._addresses = node.addresses
        self._rows = rows
        self._venues = venues
        self._plugins = plugins
        self._clock = clock
        self._followed: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._delivered: dict[Key, Delivered] = {}
        self._locks: WeakValueDictionary[Key, RLock] = WeakValueDictionary()
        storage.fanout.subscribe("table", Committed, self._receive)

    def start(self) -> None:
        for name, venue in self._venues.items():
            if self._shared and not isinstance(venue, FollowedVenue):
                for key in self._rows.revisions(name):
                    self.track(key)

    def track(self, key: Key) -> None:
        """Have `resend` make up for whatever is missed after the stored version."""
        with suppress(Unavailable):
            if key not in self._delivered and (snapshot := self._rows.read(key)):
                self._delivered.setdefault(key, Delivered(_revision(snapshot.table), snapshot))

    def follow(self, venue: str, area: str) -> None:
        """The first follower has the area's stored tables delivered, so that nothing falls between
        those and the first message.
        """
        if self._shared:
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

    def publish(self, commit: Commit, echo: Any) -> None:
        table, before = commit.snapshot.table, commit.before
        key, venue = (table.venue, table.location), self._venues[table.venue]
        departed = tuple(sorted(commit.left))
        if before is None or before.status != table.status:
            _log_status(commit)
        self._logging_faults(key, venue.committed, before, table)
        update = Update(commit.snapshot, departed, commit.closed, echo, before)
        if self._shared:
            self._logging_faults(key, self._share, key, commit.data, update)
        else:
            self._logging_faults(key, venue.deliver, update)
        for record in commit.records:
            self._plugins.hook.game_finished(record=record)

    def resend(self) -> None:
        """Deliver what fan-out dropped. Forget tables that are gone or no longer concern us."""
        for key, last in list(self._delivered.items()):
            addresses = self._addresses_of(last.snapshot.table)
            if addresses and not any(map(self._addresses.listens_to, addresses)):
                del self._delivered[key]
        for name in self._venues:
            known = {key: last for key, last in self._delivered.items() if key[0] == name}
            stored = self._stored(name, self._followed[name], known)
            for key in known.keys() - stored.keys():
                self._logging_faults(key, self._forget_closed, key, known[key])
            for key, mark in stored.items():
                if self._is_news(key, mark):
                    self._logging_faults(key, self._catch_up, key, IN_FLIGHT_MS)
                    self._clock.pause()

    @contextmanager
    def newest(self, key: Key, echo: Any) -> Iterator[Snapshot | None]:
        """Deliver the stored table if it is new, and hold later versions until the block ends."""
        with self._lock(key):
            snapshot = self._rows.read(key)
            if snapshot and self._shared:
                self._relay(key, Update(snapshot, echo=echo))
            yield snapshot

    def _addresses_of(self, table: Table, departed: Collection[str] = ()) -> list[str]:
        """None at all means every node."""
        venue = self._venues[table.venue]
        if not isinstance(venue, FollowedVenue):
            return []
        players = [player.id for player in table.players if not (player.bot or player.left)]
        return [_address(venue.name, venue.area(table.location)), *players, *departed]

    def _stored(
        self, name: str, areas: Collection[str], keys: Collection[Key] = ()
    ) -> dict[Key, Revision]:
        """The tables in these areas or with these keys. If the venue has no areas, all of them."""
        venue = self._venues[name]
        if not isinstance(venue, FollowedVenue):
            return self._rows.revisions(name)
        found = self._rows.revisions(name, {*areas, *(venue.area(key[1]) for key in keys)})
        return {key: at for key, at in found.items() if key in keys or venue.area(key[1]) in areas}

    def _share(self, key: Key, data: str, update: Update) -> None:
        snapshot, departed = update.snapshot, update.departed
        mark, views = _revision(snapshot.table), snapshot.encoded_views()
        self._addresses.publish(
            self._addresses_of(snapshot.table, departed),
            "table",
            Committed(key, mark, data, departed, update.closed, views),
            here=partial(self._logging_faults, key, self._deliver, key, update),
        )

    def _is_news(self, key: Key, mark: Revision) -> bool:
        return key not in self._delivered or mark > self._delivered[key].mark

    def _deliver_area(self, name: str, area: str) -> None:
        self._addresses.flush()
        for key, mark in self._stored(name, [area]).items():
            if self._is_news(key, mark):
                self._logging_faults(key, self._catch_up, key)

    def _catch_up(self, key: Key, unless_newer_than_ms: int | None = None) -> None:
        snapshot = self._rows.read(key)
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
        if message.key[0] in self._venues and self._is_news(message.key, message.mark):
            snapshot = self._rows.decode(message.data)
            if snapshot.rules:
                snapshot.adopt(message.views)
            self._rows.remember(message.data, snapshot, closed=message.closed)
            key, update = message.key, Update(snapshot, message.departed, message.closed)
            self._clock.call_at(0, partial(self._logging_faults, key, self._relay, key, update))

    def _relay(self, key: Key, update: Update) -> None:
        """A node that lacks the game has no view to send."""
        table = update.snapshot.table
        if update.snapshot.rules or table.held or table.status == "ended":
            self._deliver(key, update)

    def _deliver(self, key: Key, update: Update) -> None:
        """Whoever was a member in the last version delivered, and is none now, has departed."""
        table, venue = update.snapshot.table, self._venues[key[0]]
        with self._lock(key):
            if not self._is_news(key, _revision(table)):
                return
            last = self._delivered.get(key)
            previous = last.snapshot.table if last and not last.closed else None
            were = venue.members(previous) if previous else ()
            departed = {*were, *update.departed}.difference(
                () if update.closed else venue.members(table)
            )
            self._delivered[key] = Delivered(_revision(table), update.snapshot, update.closed)
            try:
                venue.deliver(replace(update, departed=tuple(sorted(departed)), previous=previous))
            except STORAGE_ERRORS:
                # The version stays news, so that `resend` tries again.
                self._delivered[key] = last or Delivered((0, 0), update.snapshot)
                raise

    def _lock(self, key: Key) -> AbstractContextManager[object]:
        """On shared storage a venue yields as it delivers, so the next version must wait."""
        return self._locks.setdefault(key, RLock()) if self._shared else nullcontext()

    def _logging_faults(self, key: Key, work: Callable[..., object], *arguments: Any) -> None:
        try:
            work(*arguments)
        except STORAGE_ERRORS:
            log.warning("a committed change waits for storage to be announced place=%s/%s", *key)
        except Exception:
            log.exception("a committed change was not announced place=%s/%s", *key)


def _address(venue: str, area: str) -> str:
    return f"{venue}/{area}"


def _revision(table: Table) -> Revision:
    return int(table.id), table.version


def _log_status(commit: Commit) -> None:
    table = commit.snapshot.table
    reason = f" result={table.result.kind} reason={table.result.reason}" if table.result else ""
    log.info(
        "table status=%s table=%s place=%s/%s game=%s version=%d%s",
        *(table.status, table.id, table.venue, table.location, table.kind, table.version, reason),
    )
