"""A board's value in pips: a quick one to order the legal plays, and a fuller one for bots."""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from operator import getitem

from oyunhane.plugins.tavla.board import (
    BAR,
    CHECKERS,
    HOME,
    OFF,
    THEIR_BAR,
    Board,
    Play,
    after,
    orders,
)

_ROLLS = tuple(
    (orders((low, high)), 1 if low == high else 2)
    for low, high in combinations_with_replacement(range(1, 7), 2)
)
_HIT = 6  # what a hit costs on top of the pips, in time spent entering
_HELD = {1: 1, 2: 3, 3: 5, 4: 8, 5: 10, 6: 10, 7: 7, 8: 5, 9: 3, 18: 3, 20: 4, 21: 3}


def _value(point: int, count: int, contact: bool, blot_risk: float) -> float:
    if point == OFF:
        return count * (1 if contact else 6)
    if point >= BAR:
        return count * _HIT if point == THEIR_BAR else 0
    if count <= 0:
        return count * point  # Their checker has come this far, and a hit takes that away.
    value = -count * (point + (1 if point > HOME else 0) + (1 if point > 18 else 0))
    if not contact:
        return value
    if count == 1:
        return value - blot_risk * (BAR - point + _HIT)
    return value + _HELD.get(point, 2) - 0.5 * max(0, count - 3)


def _table(*, contact: bool, blot_risk: float = 0) -> tuple[tuple[float, ...], ...]:
    """Value by point and count. A negative count indexes from the end."""
    counts = (*range(CHECKERS + 1), *range(-CHECKERS, 0))
    return tuple(
        tuple(_value(point, count, contact, blot_risk) for count in counts)
        for point in range(THEIR_BAR + 1)
    )


_RACE = _table(contact=False)
_SAFE = _table(contact=True)
_EXPOSED = _table(contact=True, blot_risk=0.3)


def quick_evaluator(board: Board) -> Callable[[Board], float]:
    """A quick measure of the boards that a turn from `board` can leave."""
    table = _RACE
    if in_contact(board):
        behind = _their_rearmost(board)
        table = _SAFE[:behind] + _EXPOSED[behind:]
    return lambda left: sum(map(getitem, table, left))


def plays_within(budget: int) -> int:
    """How many plays `choose` can evaluate. A play costs one position, and one for each roll."""
    return max(1, budget // (1 + len(_ROLLS)))


def choose(board: Board, plays: Sequence[Play]) -> int:
    """The index of the best play, allowing for the hits that each reply roll could make."""
    if len(plays) == 1 or not in_contact(board):
        return 0
    boards = [after(board, play) for play in plays]
    values = [sum(map(getitem, _SAFE, left)) - _expected_loss(left) for left in boards]
    return values.index(max(values))


def _their_rearmost(board: Board) -> int:
    if board[THEIR_BAR]:
        return 0
    return next((point for point in range(1, BAR) if board[point] < 0), BAR)


def in_contact(board: Board) -> bool:
    return max(board[_their_rearmost(board) + 1 : BAR + 1], default=0) > 0


def _expected_loss(board: Board) -> float:
    """The mean cost of the worst hit that each roll offers them. Sets of points are bit masks."""
    theirs = blots = landings = 0
    for point in range(1, BAR):
        theirs |= (board[point] < 0) << point
        blots |= (board[point] == 1) << point
        landings |= (board[point] <= 1) << point
    loss = 0
    for dice_orders, ways in _ROLLS:
        hit = 0
        for dice in dice_orders:
            movers = theirs
            for used, die in enumerate(dice):
                landed = (1 if used < board[THEIR_BAR] else movers) << die & landings
                if not landed:
                    break
                hit |= landed & blots
                movers |= landed
        if hit:
            nearest_home = (hit & -hit).bit_length() - 1
            loss += ways * (BAR - nearest_home + _HIT)
    return loss / 36
