"""Call Break: a game for voice tables, and rooms of its own behind a socket."""

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.callbreak.game import CallBreak
from oyunhane.plugins.callbreak.settings import Settings


@hookimpl
def games() -> list[type[CallBreak]]:
    return [CallBreak]


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


# These two import peewee, which must wait until gevent has patched the process.


@hookimpl
def schema() -> Schema:
    from oyunhane.plugins.callbreak.rooms.identities import IdentityRow

    return Schema([IdentityRow])


@hookimpl
def setup(host: Host, settings: Settings) -> object:
    from oyunhane.plugins.callbreak.rooms.club import Club

    return Club(host, settings)
