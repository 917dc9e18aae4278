"""Judging a move with an alpha-beta search, in a game of two who take turns."""

from collections.abc import Callable
from typing import TypeVar

from oyunhane.kernel import ValueScale

MoveT = TypeVar("MoveT")


def compare(
    found: tuple[int, MoveT], played: MoveT, after: Callable[[MoveT], int], scale: ValueScale
) -> tuple[int, int, MoveT]:
    """The score of the played move, the best score, and the best move.

    `found` is what a search of the position gave. `after` searches the position that a move leaves,
    for its player. That sees further, so a move is blamed only if its rival passes the same test.
    """
    (best_score, best), score = found, after(played)
    if (
        best != played
        and min(best_score, scale.decisive) - max(score, -scale.decisive) > scale.slight
    ):
        best_score = after(best)
    if best == played or best_score <= score:
        return score, score, played
    return score, best_score, best
