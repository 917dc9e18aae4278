"""Email verification and password reset, over SMTP."""

from pathlib import Path

from oyunhane.kernel import Host, Schema, StartError, hookimpl
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.words import Word
from oyunhane.plugins.mail.models import SCHEMA
from oyunhane.plugins.mail.service import Mail
from oyunhane.plugins.mail.settings import Settings, UserSettings
from oyunhane.plugins.mail.templates import RESET, VERIFY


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
def setup(host: Host, settings: Settings) -> Mail:
    if not host.has_public_url:
        raise StartError(
            "plugins.mail needs the address that its links begin with: set [server] public_url, "
            'such as "https://games.example.com"'
        )
    return Mail(host, settings)


@hookimpl(optionalhook=True)
def own_words() -> list[Word]:
    return [VERIFY.subject, VERIFY.text, RESET.subject, RESET.text]


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)
