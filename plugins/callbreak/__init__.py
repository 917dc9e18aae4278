"""Call Break."""

from oyunhane.kernel import hookimpl
from oyunhane.plugins.callbreak.game import CallBreak


@hookimpl
def games() -> list[type[CallBreak]]:
    return [CallBreak]
