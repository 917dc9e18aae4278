"""Public halls, and a queue that finds people an opponent."""

from pathlib import Path

from oyunhane.kernel import Host, Schema, Theme, hookimpl
from oyunhane.plugins.kits.notices import Notice, words_of
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.words import Word
from oyunhane.plugins.lobby.calls import NOTICES
from oyunhane.plugins.lobby.halls import THEME
from oyunhane.plugins.lobby.hookspecs import LobbyHooks
from oyunhane.plugins.lobby.models import SCHEMA
from oyunhane.plugins.lobby.service import Lobby
from oyunhane.plugins.lobby.settings import Settings


@hookimpl
def hook_specs() -> type[LobbyHooks]:
    return LobbyHooks


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def room_themes() -> dict[str, Theme]:
    return {THEME: Theme(slots=50, lounge={"A": 20, "B": 20})}


@hookimpl
def setup(host: Host, settings: Settings) -> Lobby:
    return Lobby(host, settings)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)


@hookimpl(optionalhook=True)
def notices() -> list[Notice]:
    return NOTICES


@hookimpl(optionalhook=True)
def own_words() -> list[Word]:
    return words_of(NOTICES)
