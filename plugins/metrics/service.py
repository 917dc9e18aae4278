"""Counts events in this process, stores the totals in scratch, and serves those of all nodes."""

from copy import deepcopy
from hmac import compare_digest

from msgspec import Struct
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from oyunhane.kernel import Bucket, Content, Host, Job, Table, check_secret, hookimpl, route
from oyunhane.plugins.metrics.scrape import Scrape
from oyunhane.plugins.metrics.totals import Histogram, Totals

SCRAPE = Bucket("metrics", 60, 10)
STORE_EVERY_SECONDS = 2
TOTALS_TTL_MS = 60_000


class Settings(Struct, frozen=True):
    """`key` reads the figures and nothing else."""

    key: str = ""

    def __post_init__(self) -> None:
        check_secret("key", self.key)


class Metrics:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._key = settings.key.encode()
        # Each series starts at zero, or Prometheus would miss its first increase.
        self._totals = Totals(
            moves={kind: Histogram() for kind in host.games}, errors=dict.fromkeys(host.plugins, 0)
        )

    @route("GET", "/metrics", SCRAPE, credential="admin")
    def scrape(self) -> Content:
        """The figures of every live node, in Prometheus's text format."""
        host = self._host
        # Store ours first, so that a later scrape of another node cannot show lower counts.
        self._store_totals()
        shared = {node: host.scratch.get(_key(node), Totals) for node in sorted(host.node.alive())}
        nodes = {node: totals for node, totals in shared.items() if totals}
        scrape = Scrape(sorted(host.tables.count().items()), nodes)
        return Content(CONTENT_TYPE_PLAIN_0_0_4, generate_latest(scrape))

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @hookimpl
    def vouch_key(self, key: str, action: str) -> bool:
        own = action == "GET /metrics" and bool(self._key)
        return own and compare_digest(key.encode(), self._key)

    @hookimpl
    def jobs(self) -> list[Job]:
        return [Job(STORE_EVERY_SECONDS, self._store_totals)]

    @hookimpl
    def move_played(self, table: Table, seconds: float) -> None:
        self._totals.moves[table.kind].add(seconds)

    @hookimpl
    def timer_fired(self, late_seconds: float) -> None:
        # The system clock can be set back, and a histogram's sum must not fall.
        self._totals.timer_lag.add(max(0, late_seconds))

    @hookimpl
    def loop_sampled(self, lag_seconds: float) -> None:
        self._totals.loop_lag.add(lag_seconds)

    @hookimpl
    def plugin_failed(self, name: str) -> None:
        self._totals.errors[name] = self._totals.errors.get(name, 0) + 1

    def _store_totals(self) -> None:
        def current(_: Totals | None) -> Totals:
            self._totals.sockets = self._host.count_sockets()
            return deepcopy(self._totals)

        # With `put`, the older of two concurrent writes could be stored last.
        self._host.scratch.update(_key(self._host.node.id), Totals, current, TOTALS_TTL_MS)


def _key(node: str) -> str:
    return f"metrics:{node}"
