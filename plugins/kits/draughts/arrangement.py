"""A written position, for tests."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec

from oyunhane.plugins.kits.draughts.board import NAMES, Colour, Position
from oyunhane.plugins.kits.draughts.state import State, begin
from oyunhane.plugins.kits.draughts.variant import Variant
from oyunhane.plugins.kits.draughts.wire import MAX_CAPTURED


class Arrangement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    board: str
    turn: Colour
    quiet_plies: Annotated[int, msgspec.Meta(ge=0)] = 0


def arranged(variant: Variant, written: Mapping[str, Any]) -> State:
    """White is position 1. Raises `ValueError` for a malformed position."""
    given = msgspec.convert(written, Arrangement)
    board = "".join(given.board.split())
    _check(variant, board)
    return begin(variant, Position.read(board, given.turn == "white"), 1, given.quiet_plies)


def _check(variant: Variant, board: str) -> None:
    if len(board) != 64:
        raise ValueError(f"board has {len(board)} squares, not 64")
    for square, (name, letter) in enumerate(zip(NAMES, board, strict=True)):
        if letter not in ".wWbB":
            raise ValueError(f"board has {letter!r} on {name}, which is none of . w W b B")
        if letter != "." and not variant.squares >> square & 1:
            raise ValueError(f"board has a piece on {name}, a light square")
        if letter + name[1] in ("w8", "b1"):
            raise ValueError(f"board has a man on {name}, where it would be a king")
    most = max(board.lower().count(side) for side in "wb")
    if not most:
        raise ValueError("board has no pieces")
    if most > MAX_CAPTURED:
        raise ValueError(f"board has {most} pieces of one side, and the limit is {MAX_CAPTURED}")
