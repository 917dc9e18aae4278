"""101 Okey."""

from oyunhane.kernel import hookimpl
from oyunhane.plugins.okey101.game import Okey101


@hookimpl
def games() -> list[type[Okey101]]:
    return [Okey101]
