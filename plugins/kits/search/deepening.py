"""Iterative deepening within a budget of positions, for the alpha-beta searches."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

WIN = 100_000
INFINITY = 2 * WIN
MAX_DEPTH = 32

MoveT = TypeVar("MoveT")


class BudgetSpent(Exception):
    """A search has examined all the positions that it may."""


def deepen(
    moves: Sequence[MoveT], value: Callable[[MoveT, int, int, int], int], guess: int
) -> tuple[int, MoveT]:
    """The best move and its value, looking further on each pass until `BudgetSpent` is raised.

    `value(move, depth, alpha, beta)` must be exact between the bounds. Of equal moves, the earlier
    is kept. `guess` is the first move's value if the budget does not cover even that.
    """
    ranked, best = list(moves), guess
    with suppress(BudgetSpent):
        for depth in range(MAX_DEPTH):
            best = value(ranked[0], depth, -INFINITY, INFINITY)
            for index, move in enumerate(ranked[1:], 1):
                # Showing that a move is no better costs much less than finding its value.
                if value(move, depth, best, best + 1) <= best:
                    continue
                if (score := value(move, depth, best, INFINITY)) > best:
                    best = score
                    ranked.insert(0, ranked.pop(index))
            if abs(best) > WIN // 2:
                break
    return best, ranked[0]
