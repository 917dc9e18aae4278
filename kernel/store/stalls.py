"""The moments when this process was too busy, or too starved, to read anybody's move."""

from collections import deque
from math import inf

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.hooks import Hooks

SAMPLE_MS = 50
STALL_MS = 100
STALLS_KEPT = 10_000


class Stalls:
    """A gap between two samples is a stall, and counts whole, since it may have begun at once."""

    def __init__(self, hooks: Hooks, clock: Clock) -> None:
        self.last_ended_at = 0
        self._hook = hooks.hook
        self._clock = clock
        self._sampled_at = self._seen_at = inf
        self._stalls: deque[tuple[int, int]] = deque(maxlen=STALLS_KEPT)

    def sample(self) -> None:
        """Runs every `SAMPLE_MS` in a serving node."""
        now = self._clock.now()
        self.notice(now)
        if self._sampled_at != inf:
            self._hook.loop_sampled(lag_seconds=max(0, now - self._sampled_at - SAMPLE_MS) / 1000)
        self._sampled_at = self._seen_at = now

    def notice(self, now: int) -> None:
        """Record a stall that has just ended, because a move can come before the next sample."""
        if now > self._seen_at + STALL_MS:
            self._stalls.append((int(self._seen_at), now))
            self._seen_at = self.last_ended_at = now

    def lost_since(self, since: int) -> int:
        """How many milliseconds have been lost to stalls after this moment."""
        lost = 0
        for began_at, ended_at in reversed(self._stalls):
            if ended_at <= since:
                break
            lost += ended_at - max(began_at, since)
        return lost
