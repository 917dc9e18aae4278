"""One process: SQLite, direct calls and a dict."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import peewee

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.store.protocols import AddressedFanout, Fanout, Scratch

T = TypeVar("T")

FILE_NAME = "oyunhane.sqlite3"
LOG_PAGES = 8_000
PURGE_EVERY_MS = 60_000
KEYS_PER_PURGE = 100


class Sqlite(peewee.SqliteDatabase):
    """One connection for all greenlets, which is safe while no transaction yields."""

    def __init__(self, path: Path | str, synchronous: str) -> None:
        pragmas = {
            "journal_mode": "wal",
            "synchronous": synchronous,
            "wal_autocheckpoint": 4 * LOG_PAGES,
            "journal_size_limit": 2**27,
        }
        super().__init__(str(path), pragmas=pragmas, thread_safe=False, timeout=2)

    def begin(self, lock_type: str | None = None) -> None:
        # A deferred transaction cannot wait for a command that is writing to the same file.
        super().begin(lock_type or "IMMEDIATE")

    def rollback(self) -> None:
        # On a full disk SQLite has rolled back by itself, and a second error would hide the cause.
        if self.connection().in_transaction:  # type: ignore[no-untyped-call]
            super().rollback()


def make_private(file: Path) -> None:
    """Create a store's file, and keep others from it. SQLite gives its new logs the same mode."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.touch(0o600)
    for each in file.parent.glob(f"{file.name}*"):
        with suppress(FileNotFoundError):  # A log goes when its last connection closes.
            if each.stat().st_mode & 0o077:
                each.chmod(0o600)


class DirectFanout(AddressedFanout):
    def __init__(self) -> None:
        self._handlers: dict[str, Callable[[Any], object]] = {}

    def publish(self, topic: str, message: Any) -> None:
        self._handlers[topic](message)

    def subscribe(self, topic: str, kind: type[T], handler: Callable[[T], object]) -> None:
        self._handlers[topic] = handler


class MemoryScratch:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._values: dict[str, Any] = {}
        self._expiries: dict[str, float] = {}
        self._purge_at = 0
        self._unchecked: list[str] = []

    def get(self, key: str, kind: type[T]) -> T | None:
        if key in self._expiries and self._expiries[key] <= self._clock.now():
            return None
        return self._values.get(key)

    def put(self, key: str, value: Any, ttl_ms: int | None = None) -> None:
        self._values.pop(key, None)
        self._expiries.pop(key, None)
        if value is not None:
            self._values[key] = value
            if ttl_ms is not None:
                self._expiries[key] = self._clock.now() + ttl_ms

    def update(
        self,
        key: str,
        kind: type[T],
        change: Callable[[T | None], T | None],
        ttl_ms: int | None = None,
    ) -> tuple[T | None, T | None]:
        before = self.get(key, kind)
        after = change(before)
        self.put(key, after, ttl_ms)
        return before, after

    def keys(self, prefix: str) -> list[str]:
        found = [key for key in self._values if key.startswith(prefix)]
        return [key for key in found if self.get(key, object) is not None]

    def spend(self, now: int, charges: Sequence[tuple[str, float, float]]) -> list[float]:
        # A debt is kept as nothing but the time at which it will have drained.
        drained_at, debts, fits = self._expiries, [], True
        for key, cost, capacity in charges:
            debt = max(0, drained_at.get(key, 0) - now) + cost
            debts.append(debt)
            fits = fits and debt <= capacity
        if fits:
            for charge, debt in zip(charges, debts, strict=True):
                drained_at[charge[0]] = now + debt
        if self._unchecked or now >= self._purge_at:
            self._purge(now)
        return debts

    def _purge(self, now: int) -> None:
        """Drop a few of the expired keys. A crowd has so many that all at once would be a stall."""
        if not self._unchecked:
            self._unchecked, self._purge_at = list(self._expiries), now + PURGE_EVERY_MS
        for key in self._unchecked[-KEYS_PER_PURGE:]:
            if key in self._expiries and self._expiries[key] <= now:
                self.put(key, None)
        del self._unchecked[-KEYS_PER_PURGE:]


class EmbeddedStorage:
    shared = False

    def __init__(self, path: Path | str, synchronous: str, clock: Clock) -> None:
        self.database: peewee.Database = Sqlite(path, synchronous)
        self.fanout: Fanout = DirectFanout()
        self.scratch: Scratch = MemoryScratch(clock)

    def lock_schema(self) -> None:
        """Every transaction already holds the file's write lock."""

    def start(self) -> None:
        """There are no other nodes to listen to."""

    def close(self) -> None:
        self.database.close()
