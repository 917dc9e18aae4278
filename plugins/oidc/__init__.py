"""Signing in through OpenID Connect providers."""

from pathlib import Path
from typing import TYPE_CHECKING

from oyunhane.kernel import Host, Schema, StartError, hookimpl
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.oidc.identities import IdentityRow
from oyunhane.plugins.oidc.settings import Settings

if TYPE_CHECKING:
    from oyunhane.plugins.oidc.service import Oidc


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def schema() -> Schema:
    return Schema(models=(IdentityRow,))


@hookimpl
def setup(host: Host, settings: Settings) -> "Oidc":
    if settings.providers and not host.has_public_url:
        raise StartError(
            "plugins.oidc needs the address to which providers send people back: set "
            '[server] public_url, such as "https://games.example.com"'
        )
    try:
        from oyunhane.plugins.oidc.service import Oidc
    except ModuleNotFoundError as error:
        raise StartError(
            f"plugins.oidc needs {error.name}. Install it with: pip install 'oyunhane[oidc]'"
        ) from None
    return Oidc(host, settings)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)
