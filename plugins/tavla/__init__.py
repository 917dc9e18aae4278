"""Tavla: backgammon with no doubling cube."""

from oyunhane.kernel import hookimpl
from oyunhane.plugins.tavla.game import Tavla


@hookimpl
def games() -> list[type[Tavla]]:
    return [Tavla]


@hookimpl(optionalhook=True)
def roll_events() -> dict[str, dict[str, int]]:
    """The opening roll is left out, because it is thrown again until its dice differ."""
    return {Tavla.kind: {"roll": 6, "no_play": 6}}
