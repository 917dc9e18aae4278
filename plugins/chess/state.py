"""A game between two moves. All that a view or a check needs is worked out once, as it is made."""

from functools import cache
from hashlib import blake2b

import chess
from msgspec import Struct

from oyunhane.plugins.chess import fen
from oyunhane.plugins.chess.listing import legal_moves

KEY_BYTES = 6

_parse = cache(chess.Move.from_uci)  # Only legal moves come here, and there are under 2,000.


class State(Struct, frozen=True, array_like=True):
    """`bitboards` and the four fields after it set up a board far faster than `fen` would.

    `squares` is the placement as `fen.patch` takes it, and `legal` is UCI joined by spaces.
    `seen` holds a key for each position since the last capture or pawn move, this one included.
    `trail` holds the moves since then, and `trail_from` the FEN before the first of them.
    """

    white: int
    bitboards: tuple[int, int, int, int, int, int, int, int]
    castling: int
    passed: int | None
    quiet_plies: int
    ply: int
    squares: str
    fen: str
    legal: str
    in_check: bool
    last_move: str | None
    seen: bytes
    ending: str | None
    trail_from: str = ""
    trail: str = ""

    @property
    def black(self) -> int:
        return 4 - self.white

    @property
    def mover(self) -> int:
        return 4 - self.white if self.ply & 1 else self.white

    def allows(self, uci: str) -> bool:
        return f" {uci} " in f" {self.legal} "


def begin(board: chess.Board, white: int) -> State:
    return _record(board, white, fen.expanded_placement(board), None)


def play(state: State, uci: str) -> State:
    """The state after a legal move."""
    board = _set_up(state)
    black, white = board.occupied_co
    board.push(_parse(uci))
    changed = black ^ board.occupied_co[chess.BLACK] | white ^ board.occupied_co[chess.WHITE]
    squares = fen.patch(state.squares, board, changed)
    if not board.halfmove_clock:
        return _record(board, state.white, squares, uci)
    trail_from, trail = state.trail_from or state.fen, f"{state.trail} {uci}".lstrip()
    return _record(board, state.white, squares, uci, state.seen, trail_from, trail)


def with_history(state: State) -> chess.Board:
    """The board, with the moves that led through every position which could still repeat."""
    board = chess.Board(state.trail_from or state.fen)
    for uci in state.trail.split():
        board.push(_parse(uci))
    return board


def _set_up(state: State) -> chess.Board:
    board = chess.Board(None)
    (
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        black,
        white,
    ) = state.bitboards
    board.occupied_co = [black, white]
    board.occupied = black | white
    board.castling_rights = state.castling
    board.ep_square = state.passed
    board.halfmove_clock = state.quiet_plies
    board.fullmove_number = state.ply // 2 + 1
    board.turn = not state.ply & 1
    return board


def _record(
    board: chess.Board,
    white: int,
    squares: str,
    last_move: str | None,
    seen: bytes = b"",
    trail_from: str = "",
    trail: str = "",
) -> State:
    in_check = board.is_check()
    legal = legal_moves(board, in_check)
    position = fen.repetition_key(squares, board)
    # Not hash(): it differs between processes for text, and folds f8 onto a1 in a bitboard.
    key = blake2b(position.encode(), digest_size=KEY_BYTES).digest()
    ending = None
    if not legal:
        ending = "checkmate" if in_check else "stalemate"
    elif not board.pawns and board.is_insufficient_material():
        ending = "insufficient"
    elif seen.count(key) >= 2:
        ending = "threefold"
    elif board.halfmove_clock >= 100:
        ending = "fifty_move"
    return State(
        white=white,
        bitboards=(
            board.pawns,
            board.knights,
            board.bishops,
            board.rooks,
            board.queens,
            board.kings,
            board.occupied_co[chess.BLACK],
            board.occupied_co[chess.WHITE],
        ),
        castling=board.castling_rights,
        passed=board.ep_square,
        quiet_plies=board.halfmove_clock,
        ply=board.ply(),
        squares=squares,
        fen=f"{position} {board.halfmove_clock} {board.fullmove_number}",
        legal=legal,
        in_check=in_check,
        last_move=last_move,
        seen=seen + key,
        ending=ending,
        trail_from=trail_from,
        trail=trail,
    )
