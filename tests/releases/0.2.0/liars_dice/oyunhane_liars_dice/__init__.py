"""The plugin that Oyunhane loads, through the entry point in setup.cfg."""

from oyunhane.kernel import hookimpl
from oyunhane_liars_dice.rules import LiarsDice


@hookimpl
def games():
    return [LiarsDice]
