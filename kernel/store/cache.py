"""Rows that the move path reads, kept in memory."""

from collections.abc import Callable
from typing import Generic, TypeVar

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.store.protocols import Storage

V = TypeVar("V")

SHARED_LIFE_MS = 5_000
IDLE_LIFE_MS = 120_000


class Cache(Generic[V]):
    """`forget` reaches every node. Fan-out can lose it, so entries of a cluster also expire.

    In one process an entry lasts until it has gone unused for a while. Absence is never cached.
    """

    def __init__(
        self, name: str, load: Callable[[str], V | None], storage: Storage, clock: Clock
    ) -> None:
        self._topic = f"forget {name}"
        self._load = load
        self._storage = storage
        self._clock = clock
        self._recent: dict[str, V] = {}
        self._idle: dict[str, V] = {}
        self._rotates_at = 0
        self._forgotten = 0
        storage.fanout.subscribe(self._topic, str, self._drop)

    def get(self, key: str) -> V | None:
        now = self._clock.now()
        if now >= self._rotates_at:
            shared = self._storage.shared
            self._idle, self._recent = {} if shared else self._recent, {}
            self._rotates_at = now + (SHARED_LIFE_MS if shared else IDLE_LIFE_MS)
        value = self._recent.get(key)
        if value is None:
            forgotten = self._forgotten
            value = self._idle.pop(key, None) or self._load(key)
            # What was loaded while a `forget` came in may be out of date already.
            if value is not None and forgotten == self._forgotten:
                self._recent[key] = value
        return value

    def forget(self, key: str) -> None:
        self._storage.fanout.publish(self._topic, key)

    def _drop(self, key: str) -> None:
        self._forgotten += 1
        self._recent.pop(key, None)
        self._idle.pop(key, None)
