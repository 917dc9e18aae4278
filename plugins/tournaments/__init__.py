"""Tournaments for any game, which sign people up, seat them, collect results and rank them."""

from pathlib import Path

from oyunhane.kernel import Host, Schema, Theme, hookimpl
from oyunhane.plugins.kits.notices import Notice, words_of
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.words import Word
from oyunhane.plugins.tournaments.news import NOTICES
from oyunhane.plugins.tournaments.rooms import TABLES_A_ROOM, THEME
from oyunhane.plugins.tournaments.service import Tournaments
from oyunhane.plugins.tournaments.settings import Settings
from oyunhane.plugins.tournaments.store import SCHEMA


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def room_themes() -> dict[str, Theme]:
    return {THEME: Theme(slots=TABLES_A_ROOM, lounge={"A": 20, "B": 20})}


@hookimpl
def setup(host: Host, settings: Settings) -> Tournaments:
    return Tournaments(host, settings)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)


@hookimpl(optionalhook=True)
def notices() -> list[Notice]:
    return NOTICES


@hookimpl(optionalhook=True)
def own_words() -> list[Word]:
    return words_of(NOTICES)
