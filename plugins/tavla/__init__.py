"""Tavla: backgammon with no doubling cube."""

from oyunhane.kernel import hookimpl
from oyunhane.plugins.tavla.game import Tavla


@hookimpl
def games() -> list[type[Tavla]]:
    return [Tavla]
