"""The page at `/`: an ordinary client of the public routes and sockets."""

from functools import cached_property

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.kits.words import Word
from oyunhane.plugins.web.hookspecs import PageHooks
from oyunhane.plugins.web.rooms import Rooms
from oyunhane.plugins.web.routes import Page
from oyunhane.plugins.web.settings import Settings
from oyunhane.plugins.web.tokens import Tokens


class Web:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._settings = settings

    @cached_property
    def _page(self) -> Page:
        """Made once every plugin has been set up, so that all can be asked for their files."""
        return Page(self._host, self._settings)

    @hookimpl(optionalhook=True)
    def own_words(self) -> list[Word]:
        return self._page.words()

    @hookimpl
    def routes(self) -> list[object]:
        return [self._page, Rooms(self._host), Tokens(self._host)]


@hookimpl
def hook_specs() -> type[PageHooks]:
    return PageHooks


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def setup(host: Host, settings: Settings) -> Web:
    return Web(host, settings)
