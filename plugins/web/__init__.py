"""The page at `/`: an ordinary client of the public routes and sockets."""

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.web.routes import Page


@hookimpl
def setup(host: Host) -> Page:
    return Page(host)
