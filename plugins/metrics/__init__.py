"""Figures for Prometheus."""

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.metrics.service import Metrics, Settings


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def setup(host: Host, settings: Settings) -> Metrics:
    return Metrics(host, settings)
