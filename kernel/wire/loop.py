"""The real clock, on gevent's event loop."""

from collections.abc import Callable
from time import time_ns
from typing import TypeVar

import gevent
from gevent.threadpool import ThreadPool

from oyunhane.kernel.errors import UNAVAILABLE
from oyunhane.kernel.wire.refusals import refusal
from oyunhane.kernel.wire.turns import Turns

T = TypeVar("T")

THREADS = 2
MAX_WAITING_FOR_THREAD = 64


class LoopClock:
    def __init__(self) -> None:
        self._threads = ThreadPool(THREADS)
        self._waiting = 0
        self.loop = Turns()

    def now(self) -> int:
        return time_ns() // 1_000_000

    def call_at(self, at: int, work: Callable[[], object]) -> Callable[[], None]:
        # One millisecond late, so that `now` has surely reached the time when the work looks.
        timer = gevent.get_hub().loop.timer(max(0, at - self.now() + 1) / 1000)
        canceled = False

        def run() -> None:
            timer.close()
            try:
                if not canceled:
                    work()
            except Exception as error:
                refusal(error)

        def cancel() -> None:
            nonlocal canceled
            canceled = True
            timer.close()

        timer.start(gevent.spawn_raw, run, update=True)
        return cancel

    def pause(self) -> None:
        self.loop.pause()

    def in_thread(self, work: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING_FOR_THREAD:
            raise UNAVAILABLE("The server is busy. Try again shortly.")
        self._waiting += 1
        try:
            result: T = self._threads.apply(work)
        finally:
            self._waiting -= 1
        return result
