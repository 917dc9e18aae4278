"""Chess's bots."""

from collections.abc import Mapping, Sequence
from random import Random

import chess
from chess.engine import INFO_SCORE, Cp, Limit, SimpleEngine

from oyunhane.kernel import BotLevel, BotTurn, Level, WithBotLevels
from oyunhane.plugins.chess import beginner
from oyunhane.plugins.chess.search.alphabeta import search
from oyunhane.plugins.chess.state import State, fresh_moves, with_history
from oyunhane.plugins.chess.wire import Move

NORMAL_BUDGET = 200
HARD_BUDGET = 12_000
WINNING = Cp(100)
ENGINE_THINKS_SECONDS = 1
ENGINE_ANSWERS_SECONDS = 2  # to start, and again to answer once its time is up


class ChessLevels(WithBotLevels):
    # Every level asks for the state, because a view does not say which positions have occurred.
    bot_levels: Mapping[Level, BotLevel] = {
        "easy": BotLevel(deals=1),
        "normal": BotLevel(budget=NORMAL_BUDGET, deals=1),
        "hard": BotLevel(budget=HARD_BUDGET, pooled=True, deals=1),
        "master": BotLevel(budget=200_000, engine=True, deals=1),
    }

    def choose(self, turn: BotTurn) -> Move:
        [state] = turn.deals
        if turn.level == "easy":
            return Move.from_uci(beginner.choose(state, turn.rng))
        if turn.level == "master":
            return Move.from_uci(_ask_engine(state, turn))
        return searched_move(state, turn.rng, turn.budget)


def searched_move(state: State, rng: Random, budget: int) -> Move:
    is_forced = " " not in state.legal
    return Move.from_uci(state.legal if is_forced else search(state, budget, rng)[1])


def open_engine(command: Sequence[str]) -> SimpleEngine:
    return SimpleEngine.popen_uci(list(command), timeout=ENGINE_ANSWERS_SECONDS)


def _ask_engine(state: State, turn: BotTurn) -> str:
    """Any UCI engine. It is started for each move, so nothing is left of one that fails."""
    board, fresh = with_history(state), [chess.Move.from_uci(uci) for uci in fresh_moves(state)]
    with open_engine(turn.engine) as engine:
        limit = Limit(time=ENGINE_THINKS_SECONDS, nodes=turn.budget)
        move = engine.play(board, limit).move
        if move and fresh and move not in fresh:
            # An engine sees no harm in a repetition until it is the third.
            other = engine.play(board, limit, root_moves=fresh, info=INFO_SCORE)
            if "score" in other.info and other.info["score"].relative >= WINNING:
                move = other.move
    if not move:
        raise ValueError("the engine gave no move")
    return move.uci()
