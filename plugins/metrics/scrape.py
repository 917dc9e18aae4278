"""The figures of all nodes, as Prometheus's metric families."""

from collections.abc import Iterable, Mapping
from itertools import accumulate

from msgspec import Struct
from prometheus_client.metrics_core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)

from oyunhane.plugins.metrics.totals import BUCKET_BOUNDS, Histogram, Totals


class Scrape(Struct, frozen=True):
    """A Prometheus collector for one scrape. `tables` counts by venue, game and status."""

    tables: Iterable[tuple[tuple[str, str, str], int]]
    nodes: Mapping[str, Totals]

    def collect(self) -> list[Metric]:
        tables = GaugeMetricFamily(
            "oyunhane_tables", "Tables, on all nodes.", labels=["venue", "game", "status"]
        )
        sockets = GaugeMetricFamily("oyunhane_sockets", "Open WebSockets.", labels=["node", "path"])
        moves = CounterMetricFamily("oyunhane_moves", "Moves committed.", labels=["node", "game"])
        latency = HistogramMetricFamily(
            "oyunhane_move_seconds",
            "Time to judge, commit and dispatch a move.",
            labels=["node", "game"],
        )
        lag = HistogramMetricFamily(
            "oyunhane_timer_lag_seconds", "How late a table's timer ran.", labels=["node"]
        )
        loop_lag = HistogramMetricFamily(
            "oyunhane_loop_lag_seconds", "How long ready work waited for the loop.", labels=["node"]
        )
        errors = CounterMetricFamily(
            "oyunhane_plugin_errors",
            "Exceptions from a plugin's game, hook or job.",
            labels=["node", "plugin"],
        )
        for labels, count in self.tables:
            tables.add_metric(labels, count)
        for node, totals in self.nodes.items():
            for path, count in totals.sockets.items():
                sockets.add_metric([node, path], count)
            for game, histogram in totals.moves.items():
                moves.add_metric([node, game], sum(histogram.counts))
                latency.add_metric([node, game], _buckets(histogram), histogram.seconds)
            lag.add_metric([node], _buckets(totals.timer_lag), totals.timer_lag.seconds)
            loop_lag.add_metric([node], _buckets(totals.loop_lag), totals.loop_lag.seconds)
            for plugin, count in totals.errors.items():
                errors.add_metric([node, plugin], count)
        return [tables, sockets, moves, latency, lag, loop_lag, errors]


def _buckets(histogram: Histogram) -> list[tuple[str, float]]:
    return list(zip([*map(str, BUCKET_BOUNDS), "+Inf"], accumulate(histogram.counts), strict=True))
