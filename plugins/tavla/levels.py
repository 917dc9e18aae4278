"""Tavla's bots, apart from the normal one."""

from collections.abc import Mapping, Sequence
from random import Random

from oyunhane.kernel import BotLevel, BotTurn, Level, WithBotLevels
from oyunhane.plugins.tavla import evaluation, gnubg, network
from oyunhane.plugins.tavla.board import BAR, CHECKERS, OFF, THEIR_BAR, Board, after
from oyunhane.plugins.tavla.state import seen_by
from oyunhane.plugins.tavla.wire import NOTATION, Side, TavlaMove, white_board

# In a race that is as good as decided, the network sees no difference between plays. A small share
# of the pips then makes the bot come home as a person would.
EQUITY_PER_PIP = 0.002


class TavlaLevels(WithBotLevels):
    bot_levels: Mapping[Level, BotLevel] = {
        "easy": BotLevel(budget=200),
        "hard": BotLevel(budget=400, pooled=True),
        "master": BotLevel(engine=True),
    }

    def choose(self, turn: BotTurn) -> TavlaMove:
        view = turn.view
        side: Side = "white" if view.turn == view.white else "black"
        notation = NOTATION[side]
        board = seen_by(side, white_board(view.points, view.bar, view.off))
        listed = view.legal_moves if turn.level == "master" else view.legal_moves[: turn.budget]
        plays = {after(board, notation.read(text)): text for text in listed}
        if len(plays) <= 1:
            return notation.action(view.legal_moves[0])
        if turn.level == "easy":
            return notation.action(plays[_beginners_choice(list(plays), turn.rng)])
        if turn.level == "hard":
            return notation.action(plays[_networks_choice(board, list(plays))])
        return notation.action(plays[gnubg.best_board(turn.engine, board, view.dice)])


def _beginners_choice(boards: Sequence[Board], rng: Random) -> Board:
    """A beginner hits whatever is there, fears every blot alike, and piles checkers up."""

    def appeal(left: Board) -> float:
        blots = left[1:BAR].count(1)
        outside = sum(count * (point // 7) for point, count in enumerate(left[:BAR]) if count > 0)
        return 4 * left[THEIR_BAR] + 3 * left[OFF] - 2 * blots - 0.5 * outside + rng.random()

    return max(boards, key=appeal)


def _networks_choice(board: Board, boards: Sequence[Board]) -> Board:
    if evaluation.in_contact(board):
        return max(boards, key=lambda left: (left[OFF] == CHECKERS, network.equity(left)))
    pips = evaluation.quick_evaluator(board)
    return max(
        boards, key=lambda left: (left[OFF], network.equity(left) + EQUITY_PER_PIP * pips(left))
    )
