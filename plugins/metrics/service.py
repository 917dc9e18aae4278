"""Counting in this process, sharing the totals, and answering for every process."""

from copy import deepcopy

from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from oyunhane.kernel import Bucket, Content, Host, Job, Table, hookimpl, route
from oyunhane.plugins.metrics.scrape import Scrape
from oyunhane.plugins.metrics.totals import Durations, Totals

SCRAPE = Bucket("metrics", 60, 10)
SHARE_SECONDS = 2
KEPT_MS = 60_000


class Metrics:
    def __init__(self, host: Host) -> None:
        self._host = host
        # Each series starts at zero, or Prometheus would miss its first rise.
        self._totals = Totals(
            moves={kind: Durations() for kind in host.games}, errors=dict.fromkeys(host.plugins, 0)
        )

    @route("GET", "/metrics", SCRAPE, credential="admin")
    def scrape(self) -> Content:
        """The figures of every live node, in Prometheus's text format."""
        host = self._host
        # Shared first, so that no later answer from another node can be behind this one.
        self._share()
        shared = {node: host.scratch.get(_key(node), Totals) for node in sorted(host.node.alive())}
        nodes = {node: totals for node, totals in shared.items() if totals}
        scrape = Scrape(sorted(host.tables.count().items()), nodes)
        return Content(CONTENT_TYPE_PLAIN_0_0_4, generate_latest(scrape))

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @hookimpl
    def jobs(self) -> list[Job]:
        return [Job(SHARE_SECONDS, self._share)]

    @hookimpl
    def move_played(self, table: Table, seconds: float) -> None:
        self._totals.moves[table.kind].add(seconds)

    @hookimpl
    def timer_fired(self, late_seconds: float) -> None:
        # The system clock can be set back, and a histogram's sum must not fall.
        self._totals.timer_lag.add(max(0, late_seconds))

    @hookimpl
    def plugin_failed(self, name: str) -> None:
        self._totals.errors[name] = self._totals.errors.get(name, 0) + 1

    def _share(self) -> None:
        def current(_: Totals | None) -> Totals:
            self._totals.sockets = self._host.count_sockets()
            return deepcopy(self._totals)

        # Not `put`: of two writes in flight, the older could land last.
        self._host.scratch.update(_key(self._host.node.id), Totals, current, KEPT_MS)


def _key(node: str) -> str:
    return f"metrics:{node}"
