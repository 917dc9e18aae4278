"""Call Break: a game for voice tables, and rooms of its own behind a socket."""

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.callbreak.game import CallBreak
from oyunhane.plugins.callbreak.rooms.models import SCHEMA
from oyunhane.plugins.callbreak.rooms.service import RoomService
from oyunhane.plugins.callbreak.settings import Settings


@hookimpl
def games() -> list[type[CallBreak]]:
    return [CallBreak]


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def setup(host: Host, settings: Settings) -> RoomService:
    return RoomService(host, settings)
