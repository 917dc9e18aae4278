"""How good a move of a dama is, in hundredths of a man."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar

from oyunhane.kernel import Effort, Judgement, ValueScale, WithValues
from oyunhane.plugins.kits.draughts.board import Position
from oyunhane.plugins.kits.draughts.levels import HARD_BUDGET
from oyunhane.plugins.kits.draughts.search import search
from oyunhane.plugins.kits.draughts.state import State, begin, outcome, play
from oyunhane.plugins.kits.draughts.variant import Variant
from oyunhane.plugins.kits.draughts.wire import DamaMove
from oyunhane.plugins.kits.search.deepening import WIN
from oyunhane.plugins.kits.search.judging import compare

# The position that one move leaves is the one from which the next is judged.
_search = lru_cache(8)(search)


class DraughtsValues(WithValues):
    variant: ClassVar[Variant]

    value_scale = ValueScale(slight=15, mistake=70, blunder=200, decisive=800)
    # A position costs this search less than half of what it costs that of chess.
    value_budget = 2 * HARD_BUDGET

    def state_of(self, view: Mapping[str, Any]) -> State:
        position = Position.read(view["board"], view["turn"] == view["white"])
        return begin(self.variant, position, view["white"])

    def judge(self, state: State, position: int, action: DamaMove, effort: Effort) -> Judgement:
        def after(move: DamaMove) -> int:
            reached = play(self.variant, state, move.path)
            if result := outcome(self.variant, reached):
                return WIN if result.winners else 0  # No move loses at once.
            return -_search(self.variant, reached, effort.budget)[0]

        score, listed = _search(self.variant, state, effort.budget)
        return Judgement(
            *compare((score, DamaMove.listed(listed)), action, after, self.value_scale)
        )
