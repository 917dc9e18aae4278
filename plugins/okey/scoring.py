"""What a hand costs each player in a match."""

from typing import NamedTuple

from oyunhane.plugins.kits.tiles.hand import POSITIONS, before
from oyunhane.plugins.kits.tiles.partners import opponents_of
from oyunhane.plugins.okey.state import State

FINISH_POINTS = {"normal": -2, "pairs": -4, "okey": -4}
INDICATOR_POINTS = -1


class Score(NamedTuple):
    """The points for an opponent's finish, and for an opponent who showed the indicator."""

    finish: int
    indicator: int


def scores(state: State, partners: bool) -> dict[int, Score]:
    finish = FINISH_POINTS[state.finish] if state.finish else 0
    losers = opponents_of(before(state.position), partners)
    shown_to = opponents_of(state.shown, partners) if state.shown else ()
    return {p: Score(finish * (p in losers), INDICATOR_POINTS * (p in shown_to)) for p in POSITIONS}
