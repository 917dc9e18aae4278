"""Announcing each commit on every node, in version order."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import RLock
from typing import Any
from weakref import WeakValueDictionary

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import Unavailable
from oyunhane.kernel.logs import log
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.models import STORAGE_ERRORS
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.tables.commit import Commit
from oyunhane.kernel.tables.rows import Key, TableRows
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.tables.venue import Update, Venue

IN_FLIGHT_MS = 1_000


class Committed(Struct, frozen=True):
    key: Key
    mark: tuple[int, int]
    data: str
    departed: tuple[str, ...]
    closed: bool


class Delivered(Struct, frozen=True):
    """The last version of a table that this node's sockets were told of."""

    mark: tuple[int, int]
    snapshot: Snapshot
    closed: bool = False


class Publisher:
    """The commit is durable by now, so a fault here is logged and fails nothing."""

    def __init__(
        self,
        storage: Storage,
        rows: TableRows,
        venues: Mapping[str, Venue],
        plugins: Plugins,
        clock: Clock,
    ) -> None:
        self._storage = storage
        self._rows = rows
        self._venues = venues
        self._plugins = plugins
        self._clock = clock
        self._delivered: dict[Key, Delivered] = {}
        self._locks: WeakValueDictionary[Key, RLock] = WeakValueDictionary()
        storage.fanout.subscribe("table", Committed, self._receive)

    def start(self) -> None:
        if self._storage.shared:
            for key, mark in self._rows.versions().items():
                with suppress(Unavailable):
                    if snapshot := self._rows.read(key):
                        self._delivered.setdefault(key, Delivered(mark, snapshot))

    def publish(self, commit: Commit, echo: Any) -> None:
        table, before = commit.snapshot.table, commit.before
        key, venue = (table.venue, table.location), self._venues[table.venue]
        departed = tuple(sorted(commit.left))
        if before is None or before.status != table.status:
            _log_status(commit)
        self._logging_faults(key, venue.committed, before, table)
        update = Update(commit.snapshot, departed, commit.closed, echo, before)
        if self._storage.shared:
            self._logging_faults(key, self._deliver, key, update)
            message = Committed(key, _revision(table), commit.data, departed, commit.closed)
            self._logging_faults(key, self._storage.fanout.publish, "table", message)
        else:
            self._logging_faults(key, venue.deliver, update)
        for record in commit.records:
            self._plugins.hook.game_finished(record=record)

    def resend(self) -> None:
        """Deliver what fan-out dropped, and forget the tables that are gone."""
        known = dict(self._delivered)
        stored = self._rows.versions()
        for key in known.keys() - stored.keys():
            self._logging_faults(key, self._forget_closed, key, known[key])
        for key, mark in stored.items():
            if self._is_news(key, mark):
                self._logging_faults(key, self._catch_up, key)

    @contextmanager
    def newest(self, key: Key, echo: Any) -> Iterator[Snapshot | None]:
        """Deliver the stored table if it is new, and hold later versions until the block ends."""
        with self._lock(key):
            snapshot = self._rows.read(key)
            if snapshot and self._storage.shared:
                self._relay(key, Update(snapshot, echo=echo))
            yield snapshot

    def _is_news(self, key: Key, mark: tuple[int, int]) -> bool:
        return key not in self._delivered or mark > self._delivered[key].mark

    def _catch_up(self, key: Key) -> None:
        snapshot = self._rows.read(key)
        if snapshot and snapshot.table.changed_at <= self._clock.now() - IN_FLIGHT_MS:
            self._relay(key, Update(snapshot))

    def _forget_closed(self, key: Key, last: Delivered) -> None:
        """The closing version is no longer stored, so one that was missed is made from the last."""
        if self._delivered.get(key) is last and not last.closed:
            table = replace(last.snapshot.table, version=last.snapshot.table.version + 1)
            self._relay(key, Update(Snapshot(table, last.snapshot.rules), closed=True))
        if self._delivered[key].closed or self._delivered[key] is last:
            del self._delivered[key]

    def _receive(self, message: Committed) -> None:
        if message.key[0] in self._venues and self._is_news(message.key, message.mark):
            snapshot = self._rows.decode(message.data)
            self._relay(message.key, Update(snapshot, message.departed, message.closed))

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
        return self._locks.setdefault(key, RLock()) if self._storage.shared else nullcontext()

    def _logging_faults(self, key: Key, work: Callable[..., object], *arguments: Any) -> None:
        try:
            work(*arguments)
        except STORAGE_ERRORS:
            log.warning("a committed change waits for storage to be announced place=%s/%s", *key)
        except Exception:
            log.exception("a committed change was not announced place=%s/%s", *key)


def _revision(table: Table) -> tuple[int, int]:
    return int(table.id), table.version


def _log_status(commit: Commit) -> None:
    table = commit.snapshot.table
    reason = f" result={table.result.kind} reason={table.result.reason}" if table.result else ""
    log.info(
        "table status=%s table=%s place=%s/%s game=%s version=%d%s",
        *(table.status, table.id, table.venue, table.location, table.kind, table.version, reason),
    )
