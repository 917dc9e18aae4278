"""Noticing that scratch has gone back in time, as Redis does when it loads a snapshot."""

from collections.abc import Callable

from oyunhane.kernel.errors import Unavailable
from oyunhane.kernel.store.protocols import Scratch

LIFE_MS = 3_600_000


class Watermark:
    """A rising count in scratch. If it has fallen, the writes before it may be lost too.

    Use one if you keep something in scratch that you can write again from memory. Give each node a
    `key` of its own. Call `advance` after each such write, and `repair` from a job every second.
    """

    def __init__(self, scratch: Scratch, key: str) -> None:
        self._scratch = scratch
        self._key = key
        self._count = 0
        self._suspect = False

    def advance(self) -> None:
        """Does not raise for an outage, because the write that it follows has succeeded."""
        try:
            self._increment()
        except Unavailable:
            self._suspect = True

    def repair(self, rebuild: Callable[[], object]) -> None:
        """Run `rebuild` if writes may have been lost, or if it raised the last time."""
        self._increment()
        if self._suspect:
            self._suspect = False
            try:
                rebuild()
            except Exception:
                self._suspect = True
                raise

    def _increment(self) -> None:
        known = self._count
        found, written = self._scratch.update(
            self._key, int, lambda count: max(count or 0, known) + 1, LIFE_MS
        )
        self._suspect |= (found or 0) < known
        self._count = max(self._count, written or 0)
