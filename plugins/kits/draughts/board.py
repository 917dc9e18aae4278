"""Squares, lines and positions. A set of squares is an integer, with a8 as bit 0 and h1 as 63."""

from collections.abc import Iterable, Iterator
from types import MappingProxyType
from typing import Literal

from msgspec import Struct

Colour = Literal["white", "black"]
Direction = tuple[int, int]  # files toward h, ranks toward 8
Path = tuple[int, ...]

ORTHOGONAL = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))

NAMES = tuple(file + rank for rank in "87654321" for file in "abcdefgh")
SQUARES = MappingProxyType({name: square for square, name in enumerate(NAMES)})
RANK_8 = 0xFF
RANK_1 = 0xFF << 56

# These turn the letters of a board into the binary digits of a set of squares.
_WHITE, _BLACK, _KINGS = (
    bytes.maketrans(b".wWbB", digits) for digits in (b"01100", b"00011", b"00101")
)


def ray(square: int, direction: Direction) -> Path:
    """The squares from this one to the edge, nearest first, without this one."""
    row, file = divmod(square, 8)
    right, up = direction
    line = ((row - up * distance, file + right * distance) for distance in range(1, 8))
    return tuple(8 * row + file for row, file in line if 0 <= row < 8 and 0 <= file < 8)


def mask_of(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


def squares_of(mask: int) -> Iterator[int]:
    while mask:
        square = mask.bit_length() - 1
        yield square
        mask ^= 1 << square


def path_of(names: Iterable[str]) -> Path:
    return tuple([SQUARES[name] for name in names])


def names_of(squares: Iterable[int]) -> tuple[str, ...]:
    return tuple([NAMES[square] for square in squares])


class Position(Struct, frozen=True, gc=False):
    """The pieces as the side to move sees them. `kings` holds those of both sides."""

    own: int
    enemy: int
    kings: int
    white_moves: bool

    @classmethod
    def read(cls, board: str, white_moves: bool) -> "Position":
        """From the 64 letters of a view."""
        letters = board.encode()[::-1]
        white, black = int(letters.translate(_WHITE), 2), int(letters.translate(_BLACK), 2)
        own, enemy = (white, black) if white_moves else (black, white)
        return cls(own, enemy, int(letters.translate(_KINGS), 2), white_moves)

    def board(self) -> str:
        letters = ["."] * 64
        sides = ("wW", "bB") if self.white_moves else ("bB", "wW")
        for pieces, side in zip((self.own, self.enemy), sides, strict=True):
            for square in squares_of(pieces):
                letters[square] = side[self.kings >> square & 1]
        return "".join(letters)

    def after(self, path: Path, taken: int) -> "Position":
        """The position that a move leaves. The move is not checked."""
        start, end = 1 << path[0], 1 << path[-1]
        kings = self.kings & ~(start | taken)
        if self.kings & start or end & (RANK_8 if self.white_moves else RANK_1):
            kings |= end
        return Position(self.enemy ^ taken, self.own ^ start | end, kings, not self.white_moves)
