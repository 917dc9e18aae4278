"""Text chat in rooms and at tables, in the shapes of Discord's API."""

from pathlib import Path

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.chat.hookspecs import ChatHooks
from oyunhane.plugins.chat.models import SCHEMA
from oyunhane.plugins.chat.service import Chat
from oyunhane.plugins.chat.settings import Settings

STATIC = Path(__file__).with_name("static")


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
def page_files() -> list[Path]:
    return sorted(STATIC.iterdir(), key=lambda path: path.name != "page.js")
