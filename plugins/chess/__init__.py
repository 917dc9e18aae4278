"""Chess, on python-chess."""

from oyunhane.kernel import hookimpl
from oyunhane.plugins.chess.game import Chess


@hookimpl
def games() -> list[type[Chess]]:
    return [Chess]
