"""What one process has counted since it started."""

from bisect import bisect_left

from msgspec import Struct, field

BUCKET_BOUNDS = (
    0.00025,
    0.0005,
    0.001,
    0.0025,
    0.005,
    0.01,
    0.025,
    0.05,
    0.1,
    0.25,
    0.5,
    1.0,
    2.5,
    10.0,
)


class Histogram(Struct):
    """Durations in seconds. The counts are not cumulative, and the last bucket has no bound."""

    counts: list[int] = field(default_factory=lambda: [0] * (len(BUCKET_BOUNDS) + 1))
    seconds: float = 0.0

    def add(self, seconds: float) -> None:
        self.counts[bisect_left(BUCKET_BOUNDS, seconds)] += 1
        self.seconds += seconds


class Totals(Struct):
    """`moves` is by game, `errors` by plugin and `sockets` by path."""

    moves: dict[str, Histogram]
    errors: dict[str, int]
    timer_lag: Histogram = field(default_factory=Histogram)
    loop_lag: Histogram = field(default_factory=Histogram)
    sockets: dict[str, int] = {}
