"""Finished games, to step through and to export."""

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.replays.routes import Replays


@hookimpl
def setup(host: Host) -> Replays:
    return Replays(host)
