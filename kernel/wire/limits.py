"""Rate buckets."""

from math import ceil

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import RATE_LIMITED, ApiError
from oyunhane.kernel.store.protocols import Scratch
from oyunhane.kernel.wire.declarations import Bucket

# Charged before a route's own bucket, so that made-up IDs cannot multiply buckets.
ACCOUNT = Bucket("account", 300, 10)
ADDRESS = Bucket("address", 600, 10)

ADMIN = Bucket("admin", 300, 10)

RATE_HEADERS = (
    "X-RateLimit-Limit",
    "X-RateLimit-Remaining",
    "X-RateLimit-Reset",
    "X-RateLimit-Reset-After",
    "X-RateLimit-Bucket",
    "X-RateLimit-Scope",
)


class Limits:
    """Each bucket is stored as a debt: the milliseconds that it needs to be full again."""

    def __init__(self, scratch: Scratch, clock: Clock, scale: float) -> None:
        self._scratch = scratch
        self._clock = clock
        self._scale = scale
        self._prices: dict[Bucket, tuple[float, float]] = {}

    def scaled(self, limit: int) -> int:
        return max(1, round(limit * self._scale))

    def price(self, bucket: Bucket) -> tuple[float, float]:
        """The cost of a request, and the debt that the bucket can bear."""
        price = self._prices.get(bucket)
        if price is None:
            cost = bucket.seconds * 1000 / self.scaled(bucket.requests)
            # The margin covers rounding, which could otherwise refuse the last request.
            price = self._prices[bucket] = cost, bucket.seconds * 1000 + cost / 100
        return price

    def spend(self, *charges: tuple[Bucket, str]) -> float:
        """Charge each bucket for its subject: all, or with a 429 none. Returns the last debt."""
        priced = [(_key(bucket, who), *self.price(bucket)) for bucket, who in charges]
        debts = self._scratch.spend(self._clock.now(), priced)
        for index, debt in enumerate(debts):
            if debt > priced[index][2]:
                raise self._refusal(charges[index][0], debt)
        return debts[-1]

    def refund(self, *charges: tuple[Bucket, str]) -> None:
        for bucket, who in charges:
            charge = (_key(bucket, who), -self.price(bucket)[0], 1e15)
            self._scratch.spend(self._clock.now(), [charge])

    def headers(self, bucket: Bucket, debt: float) -> dict[str, str]:
        cost, capacity = self.price(bucket)
        values = (
            str(self.scaled(bucket.requests)),
            str(int((capacity - debt) // cost)),
            str(ceil((self._clock.now() + debt) / 1000)),
            f"{debt / 1000:.3f}",
            bucket.name,
            "user",
        )
        return dict(zip(RATE_HEADERS, values, strict=True))

    def _refusal(self, bucket: Bucket, debt: float) -> ApiError:
        seconds = ceil(debt - bucket.seconds * 1000) / 1000
        error = RATE_LIMITED(None, retry_after=seconds, **{"global": False})
        error.headers = self.headers(bucket, debt - self.price(bucket)[0])
        error.headers["Retry-After"] = str(ceil(seconds))
        return error


def _key(bucket: Bucket, who: str) -> str:
    """The size is part of it, so a plugin's bucket cannot drain another that has the same name."""
    return f"rate:{bucket.name}:{bucket.requests}:{who}"
