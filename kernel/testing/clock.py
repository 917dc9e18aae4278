"""A clock that moves only when a test says so."""

import heapq
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import count
from random import Random
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

from oyunhane.kernel.store.models import STORAGE_ERRORS

T = TypeVar("T")

START = 1_791_011_520_000  # 2026-10-03T07:12:00Z, a Saturday


class FakeClock:
    def __init__(self, now: int = START) -> None:
        self._now = now
        self._timers: list[list[Any]] = []
        self._order = count()
        self._advancing = False
        self._interleaved: list[greenlet] = []

    def now(self) -> int:
        return self._now

    def call_at(self, at: int, work: Callable[[], object]) -> Callable[[], None]:
        timer: list[Any] = [at, next(self._order), work]
        heapq.heappush(self._timers, timer)
        return lambda: timer.__setitem__(2, None)

    def pause(self) -> None:
        """Lets other work run only inside `interleave`."""
        current = getcurrent()
        if current in self._interleaved and current.parent is not None:
            current.parent.switch()

    def wait_for_pass(self) -> None:
        self.pause()

    def turn(
        self, caller: str, *, crowd: bool = False, refusable: bool = False
    ) -> AbstractContextManager[None]:
        self.pause()
        return nullcontext()

    def in_thread(self, work: Callable[[], T]) -> T:
        result = work()
        self.pause()
        return result

    def interleave(self, *works: Callable[[], T], seed: int = 0) -> list[T]:
        """Run these together, and return their results.

        Wherever one would let others run on a real server, by `pause` or `in_thread`, the seed
        chooses which goes on.
        """
        results: dict[int, T] = {}
        rng = Random(seed)

        def run(index: int) -> Callable[[], None]:
            return lambda: results.__setitem__(index, works[index]())

        self._interleaved = [greenlet(run(index)) for index in range(len(works))]
        try:
            while unfinished := [each for each in self._interleaved if not each.dead]:
                rng.choice(unfinished).switch()
        finally:
            self._interleaved = []
        return [results[index] for index in range(len(works))]

    def advance(self, seconds: float = 0) -> None:
        """Run each timer at its own moment. With no argument, run what is due already."""
        if self._advancing:
            return
        until, self._advancing = self._now + round(seconds * 1000), True
        try:
            while self._timers and self._timers[0][0] <= until:
                at, _, work = heapq.heappop(self._timers)
                self._now = max(self._now, at)
                if work:
                    with suppress(*STORAGE_ERRORS):  # The real clock logs these and goes on.
                        work()
        finally:
            self._now, self._advancing = until, False

    def skip(self, seconds: float) -> None:
        """Move on with no timer running. That is a stall past 0.1 s, and an outage past 3."""
        self._now += round(seconds * 1000)

    def cancel_all(self) -> None:
        self._timers.clear()
