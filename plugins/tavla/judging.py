"""How good a play and a roll of tavla are, in equity: the points to expect from one game."""

from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from random import Random
from typing import Any

import msgspec

from oyunhane.kernel import Effort, Event, Judgement, ValueScale, WithValues
from oyunhane.plugins.tavla import gnubg, network
from oyunhane.plugins.tavla.board import CHECKERS, OFF, THEIR_OFF, Board, Dice, after, flip, plays
from oyunhane.plugins.tavla.evaluation import quick_evaluator
from oyunhane.plugins.tavla.state import State, accept, begin_turn, seen_by
from oyunhane.plugins.tavla.wire import NOTATION, Side, TavlaMove, TavlaView, white_board

# Luck compares all 21 rolls, so each gets this share of the budget, for its likeliest plays.
ROLL_SHARE = 40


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
            luck[position] += _luck(board, dice, effort.budget // ROLL_SHARE + 1)
        return luck


def _luck(board: Board, dice: Dice, tried: int) -> float:
    """What the best play of a roll is worth, above the mean of all the rolls."""
    likely, worth = quick_evaluator(board), {}
    for roll in combinations_with_replacement(range(1, 7), 2):
        boards = sorted(plays(board, (roll[0], roll[1])) or [board], key=likely, reverse=True)
        worth[roll] = max(map(_equity, boards[:tried]))
    expected = sum(value * (1 if low == high else 2) for (low, high), value in worth.items()) / 36
    return worth[min(dice), max(dice)] - expected


def _equity(left: Board) -> float:
    if left[OFF] == CHECKERS:
        return 1 if left[THEIR_OFF] else 2
    # A side that has borne a checker off cannot lose by a mars.
    return min(1 if left[THEIR_OFF] else 2, max(-1 if left[OFF] else -2, network.equity(left)))
