"""Voice calls between browsers, by WebRTC. The server passes their signalling and no audio."""

from pathlib import Path

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.audio.service import Audio
from oyunhane.plugins.audio.settings import Settings

STATIC = Path(__file__).with_name("static")


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def setup(host: Host, settings: Settings) -> Audio:
    return Audio(host, settings)


@hookimpl(optionalhook=True)
def page_files() -> list[Path]:
    return sorted(STATIC.iterdir(), key=lambda path: path.name != "page.js")


@hookimpl(optionalhook=True)
def page_config(settings: Settings) -> dict[str, bool]:
    return {"relay_only": settings.relay_only, "has_relay": bool(settings.turn_urls)}
