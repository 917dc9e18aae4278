"""Voice calls between browsers, by WebRTC. The server passes their signalling and no audio."""

from pathlib import Path

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.audio.service import Audio
from oyunhane.plugins.audio.settings import Settings
from oyunhane.plugins.kits.static_files import static_files


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def setup(host: Host, settings: Settings) -> Audio:
    return Audio(host, settings)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)


@hookimpl(optionalhook=True)
def page_config(settings: Settings) -> dict[str, bool]:
    return {"relay_only": settings.relay_only, "has_relay": bool(settings.turn_urls)}
