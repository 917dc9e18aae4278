"""What a piece is worth on each square to the search, in hundredths of a man."""

from collections.abc import Sequence

from oyunhane.plugins.kits.draughts.variant import Variant

Values = tuple[tuple[int, ...], tuple[int, ...]]  # of a man and of a king, by square

# By rank, from the side's own. Men that move diagonally keep kings out by staying at home. Men
# that move straight are hard to stop once they are past the enemy's lines.
_DIAGONAL_RANKS = (12, 2, 3, 5, 8, 14, 30, 0)
_DIAGONAL_FILES = (-5, 0, 3, 4, 4, 3, 0, -5)
_STRAIGHT_RANKS = (0, 0, 1, 4, 12, 35, 90, 0)
_STRAIGHT_FILES = (5, 1, 0, 0, 0, 0, 1, 5)


def piece_values(variant: Variant) -> tuple[Values, Values]:
    """Black's values, then white's."""
    if variant.squares.bit_count() < 64:
        return _values(_DIAGONAL_RANKS, _DIAGONAL_FILES, king=300)
    return _values(_STRAIGHT_RANKS, _STRAIGHT_FILES, king=450)


def _values(ranks: Sequence[int], files: Sequence[int], king: int) -> tuple[Values, Values]:
    black = tuple(100 + by_rank + by_file for by_rank in ranks for by_file in files)
    return (black, (king,) * 64), (black[::-1], (king,) * 64)
