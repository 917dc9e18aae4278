"""Finished games, to step through and to export."""

from pathlib import Path

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.replays.routes import Replays


@hookimpl
def setup(host: Host) -> Replays:
    return Replays(host)


@hookimpl(optionalhook=True)
def page_files() -> list[Path]:
    static = Path(__file__).with_name("static")
    return [
        static / name
        for name in ("page.js", "list.js", "finished.js", "replay.js", "stops.js", "replays.css")
    ]
