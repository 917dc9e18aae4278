"""Figures for Prometheus."""

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.metrics.service import Metrics


@hookimpl
def setup(host: Host) -> Metrics:
    return Metrics(host)
