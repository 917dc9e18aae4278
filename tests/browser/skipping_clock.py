"""A plugin that lets a test move a real server's clock forward, with every timer run on the way."""

from itertools import count
from operator import itemgetter

from oyunhane.kernel import Bucket, hookimpl, route
from oyunhane.kernel.wire.loop import LoopClock

real_now, real_call_at = LoopClock.now, LoopClock.call_at
skipped_ms = 0
timers = {}
numbers = count()


def call_at(clock, at, work):
    number = next(numbers)

    def cancel():
        if timer := timers.pop(number, None):
            timer[2]()

    def run():
        if timers.pop(number, None):
            work()

    timers[number] = at, run, real_call_at(clock, at, run)
    return cancel


class Skipping:
    def __init__(self, host):
        self._clock = host.clock

    @hookimpl
    def routes(self):
        return [self]

    @route("POST", "/v1/skip/{seconds}", Bucket("skip", 10_000, 1), credential="none")
    def skip(self, seconds: int) -> None:
        """Each timer runs at its own moment, or the server would take the gap for an outage."""
        global skipped_ms
        end = self._clock.now() + seconds * 1000
        while (timer := min(timers.values(), key=itemgetter(0)))[0] <= end:
            at, run, cancel = timer
            skipped_ms += max(0, at - self._clock.now())
            cancel()
            run()
            self._clock.pause()


@hookimpl
def setup(host):
    LoopClock.now = lambda clock: real_now(clock) + skipped_ms
    LoopClock.call_at = call_at
    return Skipping(host)
