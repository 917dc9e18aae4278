"""Classic Okey."""

from oyunhane.kernel import hookimpl
from oyunhane.plugins.okey.game import Okey


@hookimpl
def games() -> list[type[Okey]]:
    return [Okey]
