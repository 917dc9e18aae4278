"""How good a move of chess is, in hundredths of a pawn."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

import chess
from chess.engine import Limit, SimpleEngine

from oyunhane.kernel import Effort, Judgement, ValueScale, WithValues
from oyunhane.plugins.chess.levels import HARD_BUDGET, open_engine
from oyunhane.plugins.chess.search.alphabeta import search
from oyunhane.plugins.chess.state import State, begin, play, with_history
from oyunhane.plugins.chess.wire import Move
from oyunhane.plugins.kits.search.deepening import WIN
from oyunhane.plugins.kits.search.judging import compare

ENGINE_LIMIT = Limit(time=1, nodes=100_000)

# The position that one move leaves is the one from which the next is judged.
_search = lru_cache(8)(search)


class ChessValues(WithValues):
    value_scale = ValueScale(slight=20, mistake=100, blunder=300, decisive=1000)
    value_budget = HARD_BUDGET

    def state_of(self, view: Mapping[str, Any]) -> State:
        return begin(chess.Board(view["fen"]), view["white"])

    def judge(self, state: State, position: int, action: Move, effort: Effort) -> Judgement:
        if not effort.engine:
            return self._judge(state, action, partial(_search, budget=effort.budget))
        with open_engine(effort.engine) as engine:
            return self._judge(state, action, partial(_analyse, engine))

    def _judge(
        self, state: State, action: Move, look: Callable[[State], tuple[int, str]]
    ) -> Judgement:
        def after(uci: str) -> int:
            reached = play(state, uci)
            if reached.ending:
                return WIN if reached.ending == "checkmate" else 0
            return -look(reached)[0]

        score, best_score, best = compare(look(state), action.uci(), after, self.value_scale)
        return Judgement(score, best_score, Move.from_uci(best))


def _analyse(engine: SimpleEngine, state: State) -> tuple[int, str]:
    found = engine.analyse(with_history(state), ENGINE_LIMIT)
    uci = found["pv"][0].uci()
    if not state.allows(uci):
        raise ValueError("the engine gave no legal move")
    return found["score"].relative.score(mate_score=WIN), uci
