"""How good a play and a roll of tavla are, in equity: the points to expect from one game."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement
from random import Random
from typing import Any

import msgspec

from oyunhane.kernel import Effort, Event, Judgement, ValueScale, WithValues
from oyunhane.plugins.tavla import gnubg, network
from oyunhane.plugins.tavla.board import (
    BAR,
    CHECKERS,
    OFF,
    THEIR_OFF,
    Board,
    Dice,
    after,
    flip,
    plays,
)
from oyunhane.plugins.tavla.evaluation import quick_evaluator
from oyunhane.plugins.tavla.state import State, accept, begin_turn, seen_by
from oyunhane.plugins.tavla.wire import NOTATION, Side, TavlaMove, TavlaView, white_board

PLAYS_PER_ROLL = 11  # where all 21 rolls are tried


class TavlaValues(WithValues):
    value_scale = ValueScale(slight=0.02, mistake=0.07, blunder=0.16, decisive=2)
    value_budget = 400

    def state_of(self, view: Mapping[str, Any]) -> State:
        seen = msgspec.convert(view, TavlaView)
        assert seen.dice
        side: Side = "white" if seen.turn == seen.white else "black"
        board = white_board(seen.points, seen.bar, seen.off)
        return begin_turn(State(seen.white, board, side, seen.dice), Random(0))

    def judge(self, state: State, position: int, action: TavlaMove, effort: Effort) -> Judgement:
        board, notation = seen_by(state.side, state.board), NOTATION[state.side]
        played = after(board, accept(state, action) or ())
        listed = {after(board, notation.read(text)): text for text in state.legal_moves}
        if effort.engine:
            worth = gnubg.equities(effort.engine, board, state.dice)
        else:
            worth = {left: _equity(left) for left in (played, *list(listed)[: effort.budget])}
        best = max(worth, key=lambda left: (worth[left], left == played))
        return Judgement(worth[played], worth[best], notation.action(listed[best]))

    def luck(self, state: State, events: Sequence[Event], effort: Effort) -> dict[int, float]:
        """A roll with no play counts too. It leaves the board as it was."""
        rolls = [(each.position, each.values["dice"]) for each in events if each.key == "no_play"]
        luck = {state.white: 0.0, 4 - state.white: 0.0}
        for position, dice in (*rolls, (state.mover, state.dice)):
            assert position
            board = state.board if position == state.white else flip(state.board)
            luck[position] += _luck(board, dice)
        return luck


def _luck(board: Board, dice: Dice) -> float:
    """What the best play of a roll is worth, above the mean of all the rolls."""
    worth = _by_roll(board, cache(_equity))
    return worth[min(dice), max(dice)] - _mean(worth)


def _by_roll(board: Board, equity: Callable[[Board], float]) -> dict[Dice, float]:
    """What the best of each roll's likeliest plays is worth."""
    likely, worth = quick_evaluator(board), {}
    for low, high in combinations_with_replacement(range(1, 7), 2):
        boards = sorted(plays(board, (low, high)) or [board], key=likely, reverse=True)
        worth[low, high] = max(map(equity, boards[:PLAYS_PER_ROLL]))
    return worth


def _mean(worth: Mapping[Dice, float]) -> float:
    return sum(value * (1 if low == high else 2) for (low, high), value in worth.items()) / 36


def _equity(left: Board) -> float:
    """The network has learnt only from choices, and no choice leaves a side on its own bar.

    Such a board is valued by the other side's replies.
    """
    return -_mean(_by_roll(flip(left), _static)) if left[BAR] else _static(left)


def _static(left: Board) -> float:
    """A side that has borne a checker off cannot lose by a mars."""
    most = 1 if left[THEIR_OFF] else 2
    if left[OFF] == CHECKERS:
        return most
    return min(most, max(-1 if left[OFF] else -2, network.equity(left)))
