"""Email verification and password reset, over SMTP."""

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.mail.models import SCHEMA
from oyunhane.plugins.mail.service import Mail
from oyunhane.plugins.mail.settings import Settings


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def setup(host: Host, settings: Settings) -> Mail:
    return Mail(host, settings)
