"""Forsyth-Edwards Notation, read for `arrange` and rewritten after each move.

`Board.fen()` costs more than all the rest of a move, so a move patches the squares that changed.
"""

from itertools import combinations

import chess

from oyunhane.plugins.chess.position import Position

_FAULTS = {
    chess.STATUS_MISSING_KING: "a side has no king",
    chess.STATUS_TOO_MANY_KINGS: "a side has more than one king",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
}
_CORNERS = {"K": chess.BB_H1, "Q": chess.BB_A1, "k": chess.BB_H8, "q": chess.BB_A8}
_CASTLING = {
    sum(_CORNERS[letter] for letter in letters): "".join(letters) or "-"
    for count in range(5)
    for letters in combinations(_CORNERS, count)
}
_GAPS = tuple(("1" * length, str(length)) for length in range(8, 1, -1))
_LETTERS = (b"1pnbrqk", b"1PNBRQK")
_TYPES = bytes.maketrans(b"".join(_LETTERS), bytes(range(7)) * 2)
_INDEX = [63 - 9 * (square >> 3) + (square & 7) for square in chess.SQUARES]


def read(fen: str) -> chess.Board:
    """Raises `ValueError`. Castling and en passant rights that the pieces rule out are dropped."""
    board = chess.Board(fen)
    status = board.status()
    for fault, cause in _FAULTS.items():
        if status & fault:
            raise ValueError(f"{cause} in fen: {fen!r}")
    board.castling_rights = board.clean_castling_rights()
    if status & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    return board


def patch(squares: str, position: Position, changed: int) -> str:
    """Bring up to date the `changed` squares of a placement that has a 1 for each empty square."""
    letters, types = bytearray(squares, "ascii"), position.types
    white = position.own if position.white else position.enemy
    while changed:
        square = changed.bit_length() - 1
        changed ^= 1 << square
        letters[_INDEX[square]] = _LETTERS[white >> square & 1][types[square]]
    return letters.decode()


def expanded_placement(position: Position) -> str:
    """The placement with a 1 for each empty square."""
    return patch("/".join(["1" * 8] * 8), position, position.own | position.enemy)


def piece_types(squares: str) -> list[int]:
    """The piece type or 0 on each square of an expanded placement, from a1."""
    return list("".join(squares.split("/")[::-1]).encode().translate(_TYPES))


def repetition_key(squares: str, position: Position, en_passant: str) -> str:
    """The first four fields, which are equal exactly when a position repeats."""
    for gap, digit in _GAPS:
        squares = squares.replace(gap, digit)
    side = "w" if position.white else "b"
    return f"{squares} {side} {_CASTLING[position.castling]} {en_passant}"
