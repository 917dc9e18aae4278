"""Forsyth-Edwards Notation, read for `arrange` and rewritten after each move.

`Board.fen()` costs more than all the rest of a move, so a move patches the squares that changed.
"""

from itertools import combinations

import chess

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


def patch(squares: str, board: chess.Board, changed: chess.Bitboard) -> str:
    """Bring up to date the `changed` squares of a placement that has a 1 for each empty square."""
    for square in chess.scan_reversed(changed):
        kind = board.piece_type_at(square)
        letter = chess.piece_symbol(kind) if kind else "1"
        if board.occupied_co[chess.WHITE] >> square & 1:
            letter = letter.upper()
        index = 63 - 9 * (square >> 3) + (square & 7)
        squares = f"{squares[:index]}{letter}{squares[index + 1 :]}"
    return squares


def expanded_placement(board: chess.Board) -> str:
    """The placement with a 1 for each empty square."""
    return patch("/".join(["1" * 8] * 8), board, board.occupied)


def repetition_key(squares: str, board: chess.Board) -> str:
    """The first four fields, which are equal exactly when a position repeats."""
    for gap, digit in _GAPS:
        squares = squares.replace(gap, digit)
    passed = board.ep_square
    en_passant = chess.SQUARE_NAMES[passed] if passed and board.has_legal_en_passant() else "-"
    side = "w" if board.turn else "b"
    return f"{squares} {side} {_CASTLING[board.castling_rights]} {en_passant}"
