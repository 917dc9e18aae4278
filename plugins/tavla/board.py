"""The board, and the plays that a roll allows on it.

A board is always seen by one side, which moves from 24 down to 1. It is 28 counts: that side's
checkers borne off, the 24 points with the other side's checkers negative, that side's bar, and
then the other side's bar and checkers borne off.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations

Board = tuple[int, ...]
Dice = tuple[int, int]
Step = tuple[int, int]
Play = tuple[Step, ...]

OFF, BAR, THEIR_BAR, THEIR_OFF = 0, 25, 26, 27
HOME = 6
CHECKERS = 15

_POINTS = (-2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2)
START: Board = (0, *_POINTS, 0, 0, 0)


def flip(board: Board) -> Board:
    """The board as the other side sees it."""
    points = [-count for count in board[24:0:-1]]
    return (board[THEIR_OFF], *points, board[THEIR_BAR], board[BAR], board[OFF])


def after(board: Board, steps: Iterable[Step]) -> Board:
    """The board that steps leave. They are not checked."""
    counts = list(board)
    for origin, to in steps:
        counts[origin] -= 1
        if counts[to] == -1:
            counts[to] = 0
            counts[THEIR_BAR] += 1
        counts[to] += 1
    return tuple(counts)


def orders(dice: Dice) -> list[tuple[int, ...]]:
    """The orders in which a roll's dice can be used, the larger die first."""
    low, high = sorted(dice)
    return [(high,) * 4] if low == high else [(high, low), (low, high)]


def plays(board: Board, dice: Dice) -> dict[Board, Play]:
    """One legal play for each board that the turn can leave, its farthest step first."""
    found: dict[Board, Play] = {}
    most = 0
    for order in orders(dice):
        longest = _longest(board, order)
        length = len(longest[0][1])
        if length > most:
            found, most = dict(longest), length
        elif length == most > 1:  # If only one die can be played, it must be the larger.
            for left, play in longest:
                found.setdefault(left, play)
    return found


def playable_order(board: Board, dice: Dice, steps: Sequence[Step]) -> Play | None:
    """The steps in an order that plays each with one die: as given, if that order does."""
    for play in permutations(steps):
        if any(_fits(board, order, play) for order in orders(dice)):
            return play
    return None


def _fits(board: Board, dice: tuple[int, ...], play: Play) -> bool:
    for step, die in zip(play, dice, strict=False):
        if step not in _steps(board, die, step[0]):
            return False
        board = after(board, (step,))
    return len(play) <= len(dice)


def _longest(board: Board, dice: tuple[int, ...]) -> list[tuple[Board, Play]]:
    """Every way to use as many of the dice as possible, in this order.

    A nearer checker never clears the way for a farther one, so it is enough to try each play
    with its farthest step first. That avoids trying all 24 orders of a double.
    """
    reached: list[tuple[Board, Play]] = [(board, ())]
    for die in dice:
        further = [
            (after(left, (step,)), (*play, step))
            for left, play in reached
            for step in _steps(left, die, play[-1][0] if play else BAR)
        ]
        if not further:
            break
        reached = further
    return reached


def _steps(board: Board, die: int, farthest: int) -> list[Step]:
    """The steps that one die allows from `farthest` or nearer."""
    if board[BAR]:
        return [(BAR, BAR - die)] if farthest == BAR and board[BAR - die] >= -1 else []
    steps = [
        (origin, origin - die)
        for origin in range(farthest, die, -1)
        if board[origin] > 0 and board[origin - die] >= -1
    ]
    if max(board[HOME + 1 : BAR]) <= 0:
        last = max((point for point in range(1, HOME + 1) if board[point] > 0), default=0)
        origin = min(die, last)
        if 0 < origin <= farthest and board[origin] > 0:
            steps.append((origin, OFF))
    return steps
