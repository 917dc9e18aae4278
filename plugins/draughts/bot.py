"""An alpha-beta search, deepened for as long as its budget lasts."""

from contextlib import suppress
from random import Random

from oyunhane.plugins.draughts.board import Position, mask_of, path_of
from oyunhane.plugins.draughts.moves import captures, plain_moves, victims
from oyunhane.plugins.draughts.variant import Variant
from oyunhane.plugins.draughts.wire import DamaView

MAN, KING, RANK, WIN = 100, 320, 3, 100_000
DEEPEST = 12

# The rows whose number, counted from rank 8, has each binary digit set. Three counts of bits then
# add up the rows of all men.
ONES, TWOS, FOURS = (
    mask_of(square for square in range(64) if square // 8 & digit) for digit in (1, 2, 4)
)


class Spent(Exception):
    """The budget has run out."""


def choose(variant: Variant, view: DamaView, rng: Random, budget: int) -> str:
    """An entry of the view's `legal_moves`. Chance decides between equals."""
    assert view.legal_moves
    moves = list(view.legal_moves)
    if not budget or len(moves) == 1:
        return rng.choice(moves)
    rng.shuffle(moves)
    with suppress(Spent):
        Search(variant, budget).promote_best(
            Position.read(view.board, view.turn == view.white), moves
        )
    return moves[0]


class Search:
    def __init__(self, variant: Variant, budget: int) -> None:
        self._variant = variant
        self._budget = budget

    def promote_best(self, position: Position, moves: list[str]) -> None:
        """Keep the best move so far at the front, so that the search can stop at any moment."""
        results = {move: self._after(position, move) for move in moves}
        for depth in range(DEEPEST):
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
        return position.after(path, mask_of(victims(self._variant, position, path)))

    def _score(self, position: Position, depth: int, floor: int, ceiling: int) -> int:
        """The worth of a position to the side to move. Captures are followed past `depth`."""
        self._spend(1)
        lost = -WIN - depth  # a later loss is a smaller one
        if not position.own:
            return lost
        if self._variant.lone_kings_draw and _lone_kings(position):
            return 0
        forced = captures(self._variant, position, self._spend)
        if depth <= 0 and not forced:
            return _estimate(position)
        best = lost
        for path, taken in forced or plain_moves(self._variant, position):
            after = position.after(path, taken)
            best = max(best, -self._score(after, depth - 1, -ceiling, -max(floor, best)))
            if best >= ceiling:
                break
        return best

    def _spend(self, positions: int) -> None:
        self._budget -= positions
        if self._budget < 0:
            raise Spent


def _lone_kings(position: Position) -> bool:
    return position.kings.bit_count() == 2 and (
        position.own | position.foes == position.kings and position.own.bit_count() == 1
    )


def _estimate(position: Position) -> int:
    own, foes, kings = position.own, position.foes, position.kings
    white = position.white_moves
    return _worth(own, kings, white) - _worth(foes, kings, not white)


def _worth(pieces: int, kings: int, white: bool) -> int:
    men = pieces & ~kings
    count = men.bit_count()
    rows = (men & ONES).bit_count() + 2 * (men & TWOS).bit_count() + 4 * (men & FOURS).bit_count()
    progress = 7 * count - rows if white else rows
    return MAN * count + RANK * progress + KING * (pieces & kings).bit_count()
