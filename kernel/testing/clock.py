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
        self.loop = FakeLoop(self)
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

    def in_thread(self, work: Callable[[], T]) -> T:
        result = work()
        self.pause()
        return result

    def interleave(
        self, *works: Callable[[], T], seed: int = 0, check: Callable[[], object] = lambda: None
    ) -> list[T]:
        """Run these together with the timers that fall due meanwhile, and return their results.

        Wherever one would let others run on a real server, the seed chooses which goes on.
        `check` is called each time that one has yielded or ended.
        """
        results: dict[int, T] = {}
        rng = Random(seed)

        def run(index: int) -> Callable[[], None]:
            return lambda: results.__setitem__(index, works[index]())

        running = self._interleaved = [greenlet(run(index)) for index in range(len(works))]
        try:
            while choices := len(running) + self._is_due(self._now):
                if (index := rng.randrange(choices)) == len(running):
                    running.append(greenlet(self._fire))
                running[index].switch()
                if running[index].dead:
                    del running[index]
                check()
        finally:
            self._interleaved = []
            for unfinished in running:  # After a failure, its locks and transactions are let go.
                unfinished.throw()
        return [results[index] for index in range(len(works))]

    def advance(self, seconds: float = 0) -> None:
        """Run each timer at its own moment. With no argument, run what is due already.

        Inside `interleave`, a timer that has begun may still be running when this returns.
        """
        until = self._now + round(seconds * 1000)
        if getcurrent() in self._interleaved:
            while self._is_due(until):
                self._now = max(self._now, self._timers[0][0])
                self.pause()
            self._now = max(self._now, until)
        elif not self._advancing:
            self._advancing = True
            try:
                while self._is_due(until):
                    self._fire()
            finally:
                self._now, self._advancing = until, False

    def skip(self, seconds: float) -> None:
        """Move on with no timer running. That is a stall past 0.1 s, and an outage past 3."""
        self._now += round(seconds * 1000)

    def cancel_all(self) -> None:
        self._timers.clear()

    def _is_due(self, at: int) -> bool:
        return bool(self._timers) and self._timers[0][0] <= at

    def _fire(self) -> None:
        at, _, work = heapq.heappop(self._timers)
        self._now = max(self._now, at)
        if work:
            with suppress(*STORAGE_ERRORS):  # The real clock logs these and goes on.
                work()


class FakeLoop:
    """Wherever the real loop would let others run, this one pauses."""

    simulated = True

    def __init__(self, clock: FakeClock) -> None:
        self._clock = clock

    def wait_for_pass(self) -> None:
        self._clock.pause()

    def turn(
        self, caller: str, *, crowd: bool = False, refusable: bool = False
    ) -> AbstractContextManager[None]:
        self._clock.pause()
        return nullcontext()


class FakeLock:
    """An `RLock` for interleaved work, all of which a thread's lock would let in at once."""

    def __init__(self, clock: FakeClock) -> None:
        self._clock = clock
        self._holders: list[greenlet] = []

    def __enter__(self) -> None:
        current, holders = getcurrent(), self._holders
        while holders and holders[0] is not current and current in self._clock._interleaved:
            self._clock.pause()
        holders.append(current)

    def __exit__(self, *exception: object) -> None:
        self._holders.pop()
