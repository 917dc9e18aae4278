"""Brings a club's members in, and keeps them from losing their accounts."""

from pathlib import Path

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.members.service import Members
from oyunhane.plugins.members.settings import Settings

STATIC = Path(__file__).with_name("static")


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def schema() -> Schema:
    return Schema(models=())


@hookimpl
def setup(host: Host, settings: Settings) -> Members:
    return Members(host, settings)
