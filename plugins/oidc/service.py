"""The plugin's hooks."""

from typing import Any

from oyunhane.kernel import Host, User, WayIn, hookimpl
from oyunhane.plugins.oidc.identities import Identities
from oyunhane.plugins.oidc.provider import Provider
from oyunhane.plugins.oidc.routes import OidcRoutes
from oyunhane.plugins.oidc.settings import Settings


class Oidc:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._identities = Identities(host, settings)
        self._providers = {
            id_: Provider(host, id_, each, settings.timeout_seconds)
            for id_, each in settings.providers.items()
        }

    @hookimpl
    def routes(self) -> list[object]:
        return [OidcRoutes(self._host, self._providers, self._identities)]

    @hookimpl(optionalhook=True)
    def page_config(self) -> dict[str, Any]:
        names = {id_: each.name for id_, each in self._providers.items()}
        return {"providers": names, "registration": self._host.registration}

    @hookimpl
    def start_notes(self) -> list[str]:
        return [
            f"{each.name} must allow the redirect URI {each.redirect_uri}"
            for each in self._providers.values()
        ]

    @hookimpl
    def ways_in(self, user: User) -> list[WayIn]:
        return self._identities.ways_in(user.id)

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        return {"identities": self._identities.export(user.id)}

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        self._identities.forget(user_id)
