"""An alpha-beta search, deepened for as long as its budget lasts."""

from contextlib import suppress
from random import Random

from oyunhane.plugins.kits.draughts.board import Position, mask_of, path_of
from oyunhane.plugins.kits.draughts.moves import captured_squares, captures, plain_moves
from oyunhane.plugins.kits.draughts.variant import Variant
from oyunhane.plugins.kits.draughts.wire import DamaView

MAN, KING, RANK, WIN = 100, 320, 3, 100_000
MAX_DEPTH = 12

# Rows are numbered 0 to 7 from rank 8. These masks hold the rows whose number has bit 1, 2 or 4
# set, so three bit counts give the sum of the row numbers of all men.
ONES, TWOS, FOURS = (
    mask_of(square for square in range(64) if square // 8 & digit) for digit in (1, 2, 4)
)


class BudgetSpent(Exception):
    """The budget has run out."""


def choose(variant: Variant, view: DamaView, rng: Random, budget: int) -> str:
    """An entry of the view's `legal_moves`. Ties are broken at random."""
    assert view.legal_moves
    moves = list(view.legal_moves)
    if not budget or len(moves) == 1:
        return rng.choice(moves)
    rng.shuffle(moves)
    with suppress(BudgetSpent):
        Search(variant, budget).move_best_first(
            Position.read(view.board, view.turn == view.white), moves
        )
    return moves[0]


class Search:
    def __init__(self, variant: Variant, budget: int) -> None:
        self._variant = variant
        self._budget = budget

    def move_best_first(self, position: Position, moves: list[str]) -> None:
        """Keep the best move so far at the front, so that the search can stop at any moment."""
        results = {move: self._after(position, move) for move in moves}
        for depth in range(MAX_DEPTH):
            best = -2 * WIN
            for move in moves.copy():
                score = -self._score(results[move], depth, -2 * WIN, -best)
                if score > best:
                    best = score
                    moves.remove(move)
                    moves.insert(0, move)
            if abs(best) > WIN // 2:
                return

    def _after(self, position: Position, move: str) -> Position:
        path = path_of(move.split("-"))
        self._spend(len(path) - 1)
        return position.after(path, mask_of(captured_squares(self._variant, position, path)))

    def _score(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        """The value of a position to the side to move. Captures are followed past `depth`."""
        self._spend(1)
        lost = -WIN - depth  # Losing later is better than losing sooner.
        if not position.own:
            return lost
        if self._variant.lone_kings_draw and _lone_kings(position):
            return 0
        forced = captures(self._variant, position, self._spend)
        if depth <= 0 and not forced:
            return _evaluate(position)
        best = lost
        for path, taken in forced or plain_moves(self._variant, position):
            after = position.after(path, taken)
            best = max(best, -self._score(after, depth - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best

    def _spend(self, positions: int) -> None:
        self._budget -= positions
        if self._budget < 0:
            raise BudgetSpent


def _lone_kings(position: Position) -> bool:
    return position.kings.bit_count() == 2 and (
        position.own | position.enemy == position.kings and position.own.bit_count() == 1
    )


def _evaluate(position: Position) -> int:
    own, enemy, kings = position.own, position.enemy, position.kings
    white = position.white_moves
    return _side_value(own, kings, white) - _side_value(enemy, kings, not white)


def _side_value(pieces: int, kings: int, white: bool) -> int:
    men = pieces & ~kings
    count = men.bit_count()
    rows = (men & ONES).bit_count() + 2 * (men & TWOS).bit_count() + 4 * (men & FOURS).bit_count()
    progress = 7 * count - rows if white else rows
    return MAN * count + RANK * progress + KING * (pieces & kings).bit_count()
