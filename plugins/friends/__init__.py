"""Friends, who of them is online, challenges, and each person's record."""

from pathlib import Path

from msgspec import Struct

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.friends.models import SCHEMA
from oyunhane.plugins.friends.notices import NOTICES
from oyunhane.plugins.friends.service import Friends
from oyunhane.plugins.kits.notices import Notice, words_of
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.words import Word


class UserSettings(Struct, frozen=True):
    appear_offline: bool = False


@hookimpl
def user_settings_type() -> type[UserSettings]:
    return UserSettings


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def setup(host: Host) -> Friends:
    return Friends(host)


@hookimpl(optionalhook=True)
def notices() -> list[Notice]:
    return NOTICES


@hookimpl(optionalhook=True)
def own_words() -> list[Word]:
    return words_of(NOTICES)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)
