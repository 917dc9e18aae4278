"""A position for searching, several times faster than `chess.Board` at making and listing moves.

Moves are listed without regard to checks. `after` finds out which of them are legal.
"""

from collections.abc import Sequence

import chess
from chess import (
    BB_DIAG_ATTACKS,
    BB_DIAG_MASKS,
    BB_FILE_ATTACKS,
    BB_FILE_MASKS,
    BB_KING_ATTACKS,
    BB_KNIGHT_ATTACKS,
    BB_PAWN_ATTACKS,
    BB_RANK_ATTACKS,
    BB_RANK_MASKS,
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
)
from msgspec import Struct

Move = tuple[int, int]
Values = Sequence[Sequence[Sequence[int]]]  # by colour, piece type and square

# A rook's corner: the king's square, where it goes, the square it crosses, and what must be empty.
_CASTLES = {
    corner + back: (4 + back, end + back, crossed + back, between << back)
    for back in (0, 56)
    for corner, end, crossed, between in ((0, 2, 3, 0b1110), (7, 6, 5, 0b1100000))
}


class Position(Struct, gc=False):
    """`types` holds each square's piece type or 0, and `pieces` each type's squares.

    `passed` is the bit of the en passant square. `score` is the lead of the side to move.
    """

    types: list[int]
    pieces: list[int]
    own: int
    enemy: int
    white: bool
    castling: int
    passed: int
    score: int

    @classmethod
    def of(cls, board: chess.Board, values: Values) -> "Position":
        turn = board.turn
        return cls(
            [board.piece_type_at(square) or 0 for square in chess.SQUARES],
            [0, board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings],
            board.occupied_co[turn],
            board.occupied_co[not turn],
            turn,
            board.clean_castling_rights(),
            0 if board.ep_square is None else 1 << board.ep_square,
            sum(
                values[piece.color][piece.piece_type][square] * (1 if piece.color == turn else -1)
                for square, piece in board.piece_map().items()
            ),
        )

    def is_attacked(self, square: int, by: int, by_white: bool) -> bool:
        _, pawns, knights, bishops, rooks, queens, kings = self.pieces
        occupied = self.own | self.enemy
        attackers = (
            BB_PAWN_ATTACKS[not by_white][square] & pawns
            | BB_KNIGHT_ATTACKS[square] & knights
            | BB_KING_ATTACKS[square] & kings
            | BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied] & (bishops | queens)
            | (
                BB_RANK_ATTACKS[square][BB_RANK_MASKS[square] & occupied]
                | BB_FILE_ATTACKS[square][BB_FILE_MASKS[square] & occupied]
            )
            & (rooks | queens)
        )
        return attackers & by != 0

    def is_check(self) -> bool:
        king = (self.pieces[KING] & self.own).bit_length() - 1
        return self.is_attacked(king, self.enemy, not self.white)

    def moves(self, *, quiet: bool) -> list[Move]:
        """Either the captures and promotions, or all the other moves."""
        types, white, movers = self.types, self.white, self.own
        occupied = movers | self.enemy
        targets = ~occupied if quiet else self.enemy
        pawns = movers & self.pieces[PAWN]
        found = self._pawn_steps(pawns, ~occupied, quiet)
        if quiet:
            movers ^= pawns
            if self.castling & movers:
                found += self._castles(occupied)
        while movers:
            start = movers.bit_length() - 1
            movers ^= 1 << start
            kind = types[start]
            if kind == PAWN:
                ends = BB_PAWN_ATTACKS[white][start] & (targets | self.passed)
            elif kind == KNIGHT:
                ends = BB_KNIGHT_ATTACKS[start] & targets
            elif kind == KING:
                ends = BB_KING_ATTACKS[start] & targets
            else:
                ends = 0
                if kind != ROOK:
                    ends = BB_DIAG_ATTACKS[start][BB_DIAG_MASKS[start] & occupied]
                if kind != BISHOP:
                    ends |= BB_RANK_ATTACKS[start][BB_RANK_MASKS[start] & occupied]
                    ends |= BB_FILE_ATTACKS[start][BB_FILE_MASKS[start] & occupied]
                ends &= targets
            while ends:
                end = ends.bit_length() - 1
                ends ^= 1 << end
                found.append((start, end))
        return found

    def after(self, move: Move, values: Values, promotion: int = QUEEN) -> "Position | None":
        """The position that a move leaves, or None if the mover's king could then be taken."""
        (start, end), white = move, self.white
        types, pieces, mine = self.types.copy(), self.pieces.copy(), values[white]
        left, reached = 1 << start, 1 << end
        own, enemy = self.own ^ left | reached, self.enemy
        castling, passed, captured_at = self.castling & ~(left | reached), 0, end
        kind = becomes = types[start]
        score = self.score - mine[kind][start]
        if kind == PAWN:
            if reached & chess.BB_BACKRANKS:
                becomes = promotion
            elif reached == self.passed:
                captured_at = end ^ 8
            elif start ^ end == 16:
                passed = 1 << (end ^ 8)
        elif kind == KING:
            castling &= enemy
            if end - start in (2, -2):
                corner, crossed = (start + 3 if end > start else start - 4), (start + end) // 2
                types[corner], types[crossed] = 0, ROOK
                pieces[ROOK] ^= 1 << corner | 1 << crossed
                own ^= 1 << corner | 1 << crossed
                score += mine[ROOK][crossed] - mine[ROOK][corner]
        if captured := types[captured_at]:
            types[captured_at] = 0
            pieces[captured] ^= 1 << captured_at
            enemy ^= 1 << captured_at
            score += values[not white][captured][captured_at]
        types[start], types[end] = 0, becomes
        pieces[kind] ^= left
        pieces[becomes] |= reached
        score += mine[becomes][end]
        after = Position(types, pieces, enemy, own, not white, castling, passed, -score)
        if after.is_attacked((pieces[KING] & own).bit_length() - 1, enemy, not white):
            return None
        return after

    def after_pass(self) -> "Position":
        own, enemy, white = self.enemy, self.own, not self.white
        return Position(self.types, self.pieces, own, enemy, white, self.castling, 0, -self.score)

    def _pawn_steps(self, pawns: int, empty: int, quiet: bool) -> list[Move]:
        forward = 8 if self.white else -8
        single = (pawns << 8 if self.white else pawns >> 8) & empty
        ends = single & ~chess.BB_BACKRANKS if quiet else single & chess.BB_BACKRANKS
        if not ends:
            return []
        double = (ends & chess.BB_RANK_3) << 8 if self.white else (ends & chess.BB_RANK_6) >> 8
        return [
            (end - forward * squares, end)
            for squares, reached in ((1, ends), (2, double & empty))
            for end in chess.scan_reversed(reached)
        ]

    def _castles(self, occupied: int) -> list[Move]:
        return [
            (king, end)
            for corner, (king, end, crossed, between) in _CASTLES.items()
            if (self.castling & self.own) >> corner & 1
            and not between & occupied
            and not self.is_attacked(crossed, self.enemy, not self.white)
            and not self.is_check()
        ]
