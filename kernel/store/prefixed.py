"""Scratch and fan-out as plugins get them: under a prefix that the kernel never uses."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from oyunhane.kernel.store.protocols import Fanout, Scratch

T = TypeVar("T")

PREFIX = "plugin:"


class PluginFanout:
    def __init__(self, fanout: Fanout) -> None:
        self._fanout = fanout

    def publish(self, topic: str, message: Any) -> None:
        self._fanout.publish(PREFIX + topic, message)

    def subscribe(self, topic: str, kind: type[T], handler: Callable[[T], object]) -> None:
        self._fanout.subscribe(PREFIX + topic, kind, handler)


class PluginScratch:
    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch

    def get(self, key: str, kind: type[T]) -> T | None:
        return self._scratch.get(PREFIX + key, kind)

    def put(self, key: str, value: Any, ttl_ms: int | None = None) -> None:
        self._scratch.put(PREFIX + key, value, ttl_ms)

    def update(
        self,
        key: str,
        kind: type[T],
        change: Callable[[T | None], T | None],
        ttl_ms: int | None = None,
    ) -> tuple[T | None, T | None]:
        return self._scratch.update(PREFIX + key, kind, change, ttl_ms)

    def keys(self, prefix: str) -> list[str]:
        return [key.removeprefix(PREFIX) for key in self._scratch.keys(PREFIX + prefix)]

    def spend(self, now: int, charges: Sequence[tuple[str, float, float]]) -> list[float]:
        prefixed = [(PREFIX + key, cost, capacity) for key, cost, capacity in charges]
        return self._scratch.spend(now, prefixed)
