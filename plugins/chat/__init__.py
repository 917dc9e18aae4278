"""Text chat in rooms and at tables, in the shapes of Discord's API."""

from pathlib import Path

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.chat.hookspecs import ChatHooks
from oyunhane.plugins.chat.models import SCHEMA
from oyunhane.plugins.chat.service import Chat
from oyunhane.plugins.chat.settings import Settings
from oyunhane.plugins.kits.static_files import static_files


@hookimpl
def hook_specs() -> type[ChatHooks]:
    return ChatHooks


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def setup(host: Host, settings: Settings) -> Chat:
    return Chat(host, settings)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)
