"""Finished games, to step through and to export."""

from pathlib import Path

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.replays.routes import Replays


@hookimpl
def setup(host: Host) -> Replays:
    return Replays(host)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)
