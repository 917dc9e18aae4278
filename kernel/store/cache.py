"""Rows that the move path reads, kept in memory."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Generic, TypeVar

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.store.protocols import Storage

V = TypeVar("V")
W = TypeVar("W")

SHARED_LIFE_MS = 5_000
IDLE_LIFE_MS = 120_000


class Cache(Generic[V]):
    """`forget` reaches every node. Fan-out can lose it, so entries of a cluster also expire.

    In one process, or if values are `constant`, an entry lasts until it has gone unused for a
    while. Absence is never cached.
    """

    def __init__(
        self,
        name: str,
        load: Callable[[str], V | None],
        storage: Storage,
        clock: Clock,
        *,
        constant: bool = False,
    ) -> None:
        self._topic = f"forget {name}"
        self._load = load
        self._fanout = storage.fanout
        self._expires = storage.shared and not constant
        self._clock = clock
        self._recent: dict[str, V] = {}
        self._idle: dict[str, V] = {}
        self._loading: list[set[str]] = []
        self._rotates_at = 0
        self._derived: list[Derived[Any]] = []
        storage.fanout.subscribe(self._topic, tuple[str, ...], lambda keys: self.drop(*keys))

    def get(self, key: str) -> V | None:
        if self._expires and self._clock.now() >= self._rotates_at:
            self._rotate()
        value = self._recent.get(key)
        if value is None:
            value = self.get_many([key], lambda _: {key: self._load(key)}).get(key)
        return value

    def get_many(
        self, keys: Collection[str], load: Callable[[list[str]], Mapping[str, V | None]]
    ) -> dict[str, V]:
        """The values that exist, in the order of their keys. One `load` fetches all the missing."""
        if self._clock.now() >= self._rotates_at:
            self._rotate()
        for key in self._idle.keys() & keys:
            self._recent[key] = self._idle.pop(key)
        found = {key: self._recent.get(key) for key in keys}
        if missing := [key for key, value in found.items() if value is None]:
            # What was loaded while a `forget` came in may be out of date already.
            self._loading.append(fresh := set(missing))
            try:
                found.update(load(missing))
            finally:
                self._loading = [other for other in self._loading if other is not fresh]
            self._recent.update({key: value for key in fresh if (value := found[key]) is not None})
        return {key: value for key, value in found.items() if value is not None}

    def derive(self, work_out: Callable[[Any], W | None], *others: "Cache[Any]") -> "Derived[W]":
        """A cache of what is worked out from this one and the others."""
        derived = Derived(work_out, self._clock, SHARED_LIFE_MS if self._expires else IDLE_LIFE_MS)
        for source in (self, *others):
            source._derived.append(derived)
        return derived

    def peek(self, key: str) -> V | None:
        """Only what is in memory, which may be out of date."""
        return self._recent.get(key)

    def forget(self, *keys: str) -> None:
        self._fanout.publish(self._topic, keys)

    def drop(self, *keys: str) -> None:
        """Forget these on this node alone."""
        for key in keys:
            self._recent.pop(key, None)
            self._idle.pop(key, None)
        for fresh in self._loading:
            fresh.difference_update(keys)
        for derived in self._derived:
            derived.clear()

    def _rotate(self) -> None:
        self._idle, self._recent = {} if self._expires else self._recent, {}
        life_ms = SHARED_LIFE_MS if self._expires else IDLE_LIFE_MS
        self._rotates_at = _next_multiple(self._clock.now(), life_ms)


class Derived(Generic[W]):
    """Answers that are kept until any entry of their sources changes or expires. None is not."""

    def __init__(self, work_out: Callable[[Any], W | None], clock: Clock, life_ms: int) -> None:
        self._work_out = work_out
        self._clock = clock
        self._life_ms = life_ms
        self._known: dict[Any, W | None] = {}
        self._expires_at = 0

    def get(self, key: Any) -> W | None:
        if (now := self._clock.now()) >= self._expires_at:
            self._known, self._expires_at = {}, _next_multiple(now, self._life_ms)
        known = self._known  # If it is cleared during the work, the answer is not kept.
        value = known.get(key)
        if value is None and (value := self._work_out(key)) is not None:
            known[key] = value
        return value

    def clear(self) -> None:
        self._known = {}


def _next_multiple(now: int, life_ms: int) -> int:
    """All caches expire together, so that what is derived is no older than its sources."""
    return now - now % life_ms + life_ms
