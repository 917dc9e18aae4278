"""Notifications for other plugins to send: in the page, and by Web Push to someone who is away."""

from pathlib import Path

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.kits.notices import words_of
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.words import Word
from oyunhane.plugins.notifications.hookspecs import NotificationHooks
from oyunhane.plugins.notifications.models import SCHEMA
from oyunhane.plugins.notifications.notices import ANNOUNCEMENT, TURN
from oyunhane.plugins.notifications.routes import WORKER
from oyunhane.plugins.notifications.service import Notifications
from oyunhane.plugins.notifications.settings import Settings, UserSettings


@hookimpl
def hook_specs() -> type[NotificationHooks]:
    return NotificationHooks


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def user_settings_type() -> type[UserSettings]:
    return UserSettings


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def setup(host: Host, settings: Settings) -> Notifications:
    return Notifications(host, settings)


@hookimpl(optionalhook=True)
def own_words() -> list[Word]:
    return words_of([TURN, ANNOUNCEMENT])


@hookimpl(optionalhook=True)
def page_files() -> list[Path]:
    return [file for file in static_files(__file__) if file != WORKER]
