"""Chess's bots, apart from the normal one."""

from collections.abc import Mapping

from chess.engine import Limit, SimpleEngine

from oyunhane.kernel import BotLevel, BotTurn, Level, WithBotLevels
from oyunhane.plugins.chess import beginner
from oyunhane.plugins.chess.search.alphabeta import best_move
from oyunhane.plugins.chess.state import with_history
from oyunhane.plugins.chess.wire import Move

ENGINE_THINKS_SECONDS = 1
ENGINE_ANSWERS_SECONDS = 2  # to start, and again to answer once its time is up


class ChessLevels(WithBotLevels):
    # Two levels ask for the state, because a view does not say which positions have occurred.
    bot_levels: Mapping[Level, BotLevel] = {
        "easy": BotLevel(),
        "hard": BotLevel(budget=12_000, pooled=True, deals=1),
        "master": BotLevel(budget=200_000, engine=True, deals=1),
    }

    def choose(self, turn: BotTurn) -> Move:
        if turn.level == "easy":
            return Move.from_uci(beginner.choose(turn.view.fen, turn.view.last_move, turn.rng))
        if turn.level == "hard":
            return Move.from_uci(best_move(turn.deals[0], turn.rng, turn.budget))
        return Move.from_uci(_ask_engine(turn))


def _ask_engine(turn: BotTurn) -> str:
    """Any UCI engine. It is started for each move, so nothing is left of one that fails."""
    with SimpleEngine.popen_uci(list(turn.engine), timeout=ENGINE_ANSWERS_SECONDS) as engine:
        limit = Limit(time=ENGINE_THINKS_SECONDS, nodes=turn.budget)
        move = engine.play(with_history(turn.deals[0]), limit).move
    if not move:
        raise ValueError("the engine gave no move")
    return move.uci()
