"""A clock that moves only when a test says so."""

import heapq
from contextlib import contextmanager
from itertools import count

from oyunhane.kernel.store.models import STORAGE_ERRORS

START = 1_791_011_520_000  # 2026-10-03T07:12:00Z, a Saturday


class FakeClock:
    def __init__(self, now=START):
        self._now = now
        self._timers = []
        self._order = count()
        self._running = False

    def now(self):
        return self._now

    def call_at(self, at, work):
        timer = [at, next(self._order), work]
        heapq.heappush(self._timers, timer)
        return lambda: timer.__setitem__(2, None)

    def pause(self):
        pass

    def in_thread(self, work):
        return work()

    def advance(self, seconds=0):
        """Run each timer at its own moment. With no argument, run what is due already."""
        if self._running:
            return
        until, self._running = self._now + round(seconds * 1000), True
        try:
            while self._timers and self._timers[0][0] <= until:
                at, _, work = heapq.heappop(self._timers)
                self._now = max(self._now, at)
                try:
                    if work:
                        work()
                except STORAGE_ERRORS:
                    continue  # The real clock logs these and goes on.
        finally:
            self._now, self._running = until, False

    def skip(self, seconds):
        """Move on with no timer running. Over 3 seconds, the server will call that an outage."""
        self._now += round(seconds * 1000)

    def cancel_all(self):
        self._timers.clear()


@contextmanager
def while_hashing(clock, other_request, skip=0):
    """Run `other_request` once, while the block waits for a thread, after `skip` such waits."""
    waits = count()

    def in_thread(work):
        result = work()
        if next(waits) == skip:
            other_request()
        return result

    clock.in_thread = in_thread
    try:
        yield
    finally:
        del clock.in_thread
    assert next(waits) > skip, "The block did not wait that often"
