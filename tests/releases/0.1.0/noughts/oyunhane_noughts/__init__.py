"""The plugin that Oyunhane loads, through the entry point in setup.cfg."""

from oyunhane.kernel import hookimpl
from oyunhane_noughts.rules import Rules


@hookimpl
def games():
    return [Rules]
