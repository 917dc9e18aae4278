"""Rate buckets."""

from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_network
from math import ceil

from msgspec.structs import replace

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.config import Limits as LimitsConfig
from oyunhane.kernel.errors import RATE_LIMITED, ApiError
from oyunhane.kernel.logs import log
from oyunhane.kernel.store.protocols import Scratch
from oyunhane.kernel.wire.declarations import Bucket

# Charged before a route's own bucket, so that made-up IDs cannot multiply buckets.
ACCOUNT = Bucket("account", 300, 10)
ADDRESS = Bucket("address", 600, 10)

ADMIN = Bucket("admin", 300, 10)

SHARED_ADDRESS_FACTOR = 10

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

    def __init__(self, scratch: Scratch, clock: Clock, config: LimitsConfig) -> None:
        self._scratch = scratch
        self._clock = clock
        self._scale = config.scale
        self._shared = [ip_network(network) for network in config.shared_addresses]
        self._tariffs: dict[Bucket, tuple[str, float, float]] = {}
        self._quiet_until: dict[str, int] = {}

    def scaled(self, limit: int, address: str = "") -> int:
        return max(1, round(limit * self._scale)) * self._factor(address)

    def sized(self, bucket: Bucket, who: str) -> Bucket:
        """The bucket as it is kept for this subject, which begins with an address or an ID."""
        factor = self._factor(who) if self._shared else 1
        return bucket if factor == 1 else replace(bucket, requests=bucket.requests * factor)

    def log_refusal(self, limit: str, address: str) -> None:
        """Once a minute for each limit, so that a flood cannot fill the log."""
        if (now := self._clock.now()) >= self._quiet_until.get(limit, 0):
            self._quiet_until[limit] = now + 60_000
            log.warning(
                "an address is at its limit; if many people share it, list it in "
                "limits.shared_addresses address=%s limit=%s",
                address,
                limit,
            )

    def price(self, bucket: Bucket) -> tuple[float, float]:
        """The cost of a request, and the debt that the bucket can bear."""
        return (self._tariffs.get(bucket) or self._tariff(bucket))[1:]

    def _tariff(self, bucket: Bucket) -> tuple[str, float, float]:
        """The start of its keys, and its price.

        A key has the size, so a plugin's bucket cannot drain another that has the same name. The
        margin covers rounding, which could otherwise refuse the last request.
        """
        cost = bucket.seconds * 1000 / self.scaled(bucket.requests)
        prefix = f"rate:{bucket.name}:{bucket.requests}:"
        tariff = self._tariffs[bucket] = prefix, cost, bucket.seconds * 1000 + cost / 100
        return tariff

    def spend(self, *charges: tuple[Bucket, str]) -> float:
        """Charge each bucket for its subject: all, or with a 429 none. Returns the last debt."""
        if self._shared:
            charges = tuple((self.sized(bucket, who), who) for bucket, who in charges)
        priced = []
        for bucket, who in charges:
            prefix, cost, capacity = self._tariffs.get(bucket) or self._tariff(bucket)
            priced.append((prefix + who, cost, capacity))
        debts = self._scratch.spend(self._clock.now(), priced)
        for index, debt in enumerate(debts):
            if debt > priced[index][2]:
                raise self._refusal(*charges[index], debt)
        return debts[-1]

    def refund(self, *charges: tuple[Bucket, str]) -> None:
        for bucket, who in charges:
            prefix, cost, _ = self._tariff(self.sized(bucket, who))
            self._scratch.spend(self._clock.now(), [(prefix + who, -cost, 1e15)])

    def headers(self, bucket: Bucket, debt: float) -> dict[str, str]:
        cost, capacity = self.price(bucket)
        return {
            "X-RateLimit-Limit": str(round(bucket.seconds * 1000 / cost)),
            "X-RateLimit-Remaining": str(int((capacity - debt) // cost)),
            "X-RateLimit-Reset": str(ceil((self._clock.now() + debt) / 1000)),
            "X-RateLimit-Reset-After": f"{debt / 1000:.3f}",
            "X-RateLimit-Bucket": bucket.name,
            "X-RateLimit-Scope": "user",
        }

    def _factor(self, who: str) -> int:
        network = _network(who)
        shared = network and any(network.overlaps(each) for each in self._shared)
        return SHARED_ADDRESS_FACTOR if shared else 1

    def _refusal(self, bucket: Bucket, who: str, debt: float) -> ApiError:
        seconds = ceil(debt - bucket.seconds * 1000) / 1000
        extras = {"retry_after": seconds, "global": False}
        if _network(who):
            self.log_refusal(bucket.name, who.partition(" ")[0])
            error = RATE_LIMITED("Too many requests from this address.", **extras, limit="address")
        else:
            error = RATE_LIMITED(None, **extras)
        error.headers = self.headers(bucket, debt - self.price(bucket)[0])
        error.headers["Retry-After"] = str(ceil(seconds))
        return error


def _network(who: str) -> IPv4Network | IPv6Network | None:
    """The client's address that a subject begins with, if it does."""
    first = who.partition(" ")[0]
    return None if first.isdecimal() or len(first) > 64 else _parsed(first)


@lru_cache(maxsize=4096)
def _parsed(text: str) -> IPv4Network | IPv6Network | None:
    try:
        return ip_network(text)
    except ValueError:
        return None
