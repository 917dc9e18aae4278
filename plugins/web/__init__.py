"""The page at `/`: an ordinary client of the public routes and sockets."""

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.web.hookspecs import PageHooks
from oyunhane.plugins.web.routes import Page


class Web:
    def __init__(self, host: Host) -> None:
        self._host = host

    @hookimpl
    def routes(self) -> list[object]:
        """Every plugin has been set up by now, so all of them can be asked for their files."""
        return [Page(self._host)]


@hookimpl
def hook_specs() -> type[PageHooks]:
    return PageHooks


@hookimpl
def setup(host: Host) -> Web:
    return Web(host)
