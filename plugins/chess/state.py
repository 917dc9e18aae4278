"""A game between two moves. All that a view or a check needs is worked out once, as it is made."""

from hashlib import blake2b

import chess
from msgspec import Struct

from oyunhane.plugins.chess import fen
from oyunhane.plugins.chess.position import Position

KEY_BYTES = 6


class State(Struct, frozen=True, array_like=True):
    """`bitboards` and the four fields after it set up a position far faster than `fen` would.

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

    def is_repetition(self) -> bool:
        return self.seen.count(self.seen[-KEY_BYTES:]) > 1

    def position(self) -> Position:
        pawns, knights, bishops, rooks, queens, kings, black, white = self.bitboards
        own, enemy = (black, white) if self.ply & 1 else (white, black)
        pieces = [0, pawns, knights, bishops, rooks, queens, kings]
        passed = 0 if self.passed is None else 1 << self.passed
        types = fen.piece_types(self.squares)
        return Position(types, pieces, own, enemy, not self.ply & 1, self.castling, passed, 0)


def begin(board: chess.Board, white: int) -> State:
    position = Position.of(board)
    squares = fen.expanded_placement(position)
    return _record(position, white, board.ply(), squares, None, board.halfmove_clock)


def play(state: State, uci: str) -> State:
    """The state after a legal move."""
    before = state.position()
    after = before.after_uci(uci)
    squares = fen.patch(state.squares, after, before.own ^ after.enemy | before.enemy ^ after.own)
    white, ply = state.white, state.ply + 1
    if before.enemy != after.own or before.pieces[chess.PAWN] != after.pieces[chess.PAWN]:
        return _record(after, white, ply, squares, uci)
    quiet_plies, trail_from = state.quiet_plies + 1, state.trail_from or state.fen
    trail = f"{state.trail} {uci}" if state.trail else uci
    return _record(after, white, ply, squares, uci, quiet_plies, state.seen, trail_from, trail)


def fresh_moves(state: State) -> list[str]:
    """The legal moves that lead to a position which has not occurred."""
    return [uci for uci in state.legal.split() if not play(state, uci).is_repetition()]


def with_history(state: State) -> chess.Board:
    """The board, with the moves that led through every position which could still repeat."""
    board = chess.Board(state.trail_from or state.fen)
    for uci in state.trail.split():
        board.push(chess.Move.from_uci(uci))
    return board


def _record(
    position: Position,
    white: int,
    ply: int,
    squares: str,
    last_move: str | None,
    quiet_plies: int = 0,
    seen: bytes = b"",
    trail_from: str = "",
    trail: str = "",
) -> State:
    checkers = position.checkers()
    moves = position.legal_moves(checkers)
    passed, en_passant = None, "-"
    if position.passed:
        passed = position.passed.bit_length() - 1
        # Captures en passant are listed last.
        if moves and moves[-1][1] == passed and position.types[moves[-1][0]] == chess.PAWN:
            en_passant = chess.SQUARE_NAMES[passed]
    fields = fen.repetition_key(squares, position, en_passant)
    # Not hash(): it differs between processes for text, and folds f8 onto a1 in a bitboard.
    key = blake2b(fields.encode(), digest_size=KEY_BYTES).digest()
    ending = None
    if not moves:
        ending = "checkmate" if checkers else "stalemate"
    elif position.is_dead():
        ending = "insufficient"
    elif seen.count(key) >= 2:
        ending = "threefold"
    elif quiet_plies >= 100:
        ending = "fifty_move"
    _, pawns, knights, bishops, rooks, queens, kings = position.pieces
    blacks, whites = (position.own, position.enemy) if ply & 1 else (position.enemy, position.own)
    return State(
        white=white,
        bitboards=(pawns, knights, bishops, rooks, queens, kings, blacks, whites),
        castling=position.castling,
        passed=passed,
        quiet_plies=quiet_plies,
        ply=ply,
        squares=squares,
        fen=f"{fields} {quiet_plies} {ply // 2 + 1}",
        legal=" ".join(position.as_uci(moves)),
        in_check=checkers != 0,
        last_move=last_move,
        seen=seen + key,
        ending=ending,
        trail_from=trail_from,
        trail=trail,
    )
