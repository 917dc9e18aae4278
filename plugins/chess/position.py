"""The position and its moves, for the table and the bots. It is faster than `chess.Board`.

Moves are found without regard to checks. A search learns which are legal as it makes them, with
`after`, and `legal_moves` sifts them for the table.
"""

from collections.abc import Sequence
from functools import lru_cache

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
    BB_SQUARES,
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

_NO_VALUES: Values = [[[0] * 64] * 7] * 2
_MOVES = [[(start, end) for end in chess.SQUARES] for start in chess.SQUARES]
_UCI = [[start + end for end in chess.SQUARE_NAMES] for start in chess.SQUARE_NAMES]
_STRAIGHT = [BB_RANK_ATTACKS[square][0] | BB_FILE_ATTACKS[square][0] for square in chess.SQUARES]
_DIAGONAL = [attacks[0] for attacks in BB_DIAG_ATTACKS]
_NEAR = [BB_KNIGHT_ATTACKS[square] | BB_KING_ATTACKS[square] for square in chess.SQUARES]
_OFF_FILE_A, _OFF_FILE_H = chess.BB_ALL ^ chess.BB_FILE_A, chess.BB_ALL ^ chess.BB_FILE_H
_SQUARES_OF = {
    _UCI[start][end]: _MOVES[start][end] for start in chess.SQUARES for end in chess.SQUARES
}
_PROMOTIONS = {"": QUEEN, "q": QUEEN, "r": ROOK, "b": BISHOP, "n": KNIGHT}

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
    def of(cls, board: chess.Board, values: Values = _NO_VALUES) -> "Position":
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

    def attackers(self, square: int, by: int, by_white: bool) -> int:
        """Those of the pieces `by` that attack a square."""
        _, pawns, knights, bishops, rooks, queens, kings = self.pieces
        found = 0
        # Often nothing stands near or in line, and asking that first is quicker.
        if near := by & _NEAR[square]:
            found = near & (
                BB_PAWN_ATTACKS[not by_white][square] & pawns
                | BB_KNIGHT_ATTACKS[square] & knights
                | BB_KING_ATTACKS[square] & kings
            )
        if lined := by & _DIAGONAL[square] & (bishops | queens):
            occupied = self.own | self.enemy
            found |= lined & BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied]
        if lined := by & _STRAIGHT[square] & (rooks | queens):
            occupied = self.own | self.enemy
            found |= lined & (
                BB_RANK_ATTACKS[square][BB_RANK_MASKS[square] & occupied]
                | BB_FILE_ATTACKS[square][BB_FILE_MASKS[square] & occupied]
            )
        return found

    def checkers(self) -> int:
        king = (self.pieces[KING] & self.own).bit_length() - 1
        return self.attackers(king, self.enemy, not self.white)

    def is_dead(self) -> bool:
        """Whether no mate is possible with one minor piece, or with bishops of one colour."""
        _, pawns, knights, bishops, rooks, queens, _ = self.pieces
        if pawns or rooks or queens:
            return False
        if knights:
            return (knights | bishops).bit_count() == 1
        return bishops & chess.BB_DARK_SQUARES in (0, bishops)

    def captures(self) -> list[Move]:
        """With the promotions."""
        own, enemy = self.own, self.enemy
        pawns = own & self.pieces[PAWN]
        movers = own ^ pawns | self._pawns_attacking(enemy | self.passed)
        found = self._attacks(movers, enemy, self.passed)
        if promoting := pawns & (chess.BB_RANK_7 if self.white else chess.BB_RANK_2):
            return self._pawn_steps(promoting) + found
        return found

    def quiet_moves(self) -> list[Move]:
        """All that `captures` leaves out."""
        own = self.own
        pawns = own & self.pieces[PAWN]
        found = self._pawn_steps(pawns & ~(chess.BB_RANK_7 if self.white else chess.BB_RANK_2))
        if self.castling & own:
            found += self._castles()
        return found + self._attacks(own ^ pawns, chess.BB_ALL ^ own ^ self.enemy)

    def legal_moves(self, checkers: int) -> list[Move]:
        """In python-chess's order, which clients see."""
        own, enemy, black = self.own, self.enemy, not self.white
        pawns, king_bit = own & self.pieces[PAWN], own & self.pieces[KING]
        king, free = king_bit.bit_length() - 1, chess.BB_ALL ^ own
        if checkers:
            cures, doubtful = checkers | chess.between(king, checkers.bit_length() - 1), own
            found = self._attacks(king_bit, free) + self._attacks(own ^ pawns ^ king_bit, cures)
        else:
            cures, doubtful = free, self._pinned(king)
            found = self._attacks(own ^ pawns, free)
            king_moves = _moves_from(king, BB_KING_ATTACKS[king] & free)
            if self.castling & own and (castles := self._castles()[::-1]):
                found += castles
                king_moves += tuple(castles)
            for move in king_moves:
                if self.attackers(move[1], enemy, black):
                    found.remove(move)
        if capturing := self._pawns_attacking(enemy & cures):
            found += self._attacks(capturing, enemy & cures)
        found += self._pawn_steps(pawns, cures)
        if self.passed and (capturing := self._pawns_attacking(self.passed)):
            found += self._attacks(capturing, self.passed)
            doubtful |= capturing
        if doubtful:
            return [
                move for move in found if not doubtful & BB_SQUARES[move[0]] or self.after(move)
            ]
        return found

    def as_uci(self, moves: list[Move]) -> list[str]:
        """A pawn's move to the last rank becomes four, one for each piece."""
        last_but_one = chess.BB_RANK_7 if self.white else chess.BB_RANK_2
        if promoting := self.own & self.pieces[PAWN] & last_but_one:
            return [
                _UCI[start][end] + piece
                for start, end in moves
                for piece in ("qrbn" if promoting >> start & 1 else [""])
            ]
        return [_UCI[start][end] for start, end in moves]

    def after_uci(self, uci: str, values: Values = _NO_VALUES) -> "Position":
        """The position that a legal move leaves."""
        after = self.after(_SQUARES_OF[uci[:4]], values, _PROMOTIONS[uci[4:]])
        assert after
        return after

    def after(
        self, move: Move, values: Values = _NO_VALUES, promotion: int = QUEEN
    ) -> "Position | None":
        """The position that a move leaves, or None if the mover's king could then be taken."""
        (start, end), white = move, self.white
        types, pieces, mine = self.types.copy(), self.pieces.copy(), values[white]
        left, reached = BB_SQUARES[start], BB_SQUARES[end]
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
        if after.attackers((pieces[KING] & own).bit_length() - 1, enemy, not white):
            return None
        return after

    def after_pass(self) -> "Position":
        own, enemy, white = self.enemy, self.own, not self.white
        return Position(self.types, self.pieces, own, enemy, white, self.castling, 0, -self.score)

    def _attacks(self, movers: int, targets: int, passed: int = 0) -> list[Move]:
        """The moves to `targets` along lines of attack. Pawns may also go to `passed`."""
        types, occupied = self.types, self.own | self.enemy
        found: list[Move] = []
        while movers:
            start = movers.bit_length() - 1
            movers ^= BB_SQUARES[start]
            kind = types[start]
            if kind == PAWN:
                ends = BB_PAWN_ATTACKS[self.white][start] & (targets | passed)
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
            if ends:
                found += _moves_from(start, ends)
        return found

    def _pawns_attacking(self, targets: int) -> int:
        beside = (targets & _OFF_FILE_A) >> 1 | (targets & _OFF_FILE_H) << 1
        return (beside >> 8 if self.white else beside << 8) & self.own & self.pieces[PAWN]

    def _pawn_steps(self, pawns: int, targets: int = chess.BB_ALL) -> list[Move]:
        empty = chess.BB_ALL ^ self.own ^ self.enemy
        if self.white:
            forward, single = 8, pawns << 8 & empty
            double = (single & chess.BB_RANK_3) << 8 & empty
        else:
            forward, single = -8, pawns >> 8 & empty
            double = (single & chess.BB_RANK_6) >> 8 & empty
        return [*_moves_by(forward, single & targets), *_moves_by(2 * forward, double & targets)]

    def _castles(self) -> list[Move]:
        rooks, occupied = self.castling & self.own, self.own | self.enemy
        return [
            (king, end)
            for corner, (king, end, crossed, between) in _CASTLES.items()
            if not between & occupied
            and rooks & BB_SQUARES[corner]
            and not self.attackers(crossed, self.enemy, not self.white)
            and not self.checkers()
        ]

    def _pinned(self, king: int) -> int:
        _, _, _, bishops, rooks, queens, _ = self.pieces
        aligned = (rooks | queens) & _STRAIGHT[king] | (bishops | queens) & _DIAGONAL[king]
        aligned, pinned = aligned & self.enemy, 0
        while aligned:
            square = aligned.bit_length() - 1
            aligned ^= 1 << square
            shield = chess.between(king, square) & (self.own | self.enemy)
            if shield.bit_count() == 1:
                pinned |= shield
        return pinned & self.own


# Most pieces can go just where they could a move ago, and a look-up costs less than a loop.
@lru_cache(maxsize=8192)
def _moves_from(start: int, ends: int) -> tuple[Move, ...]:
    moves, found = _MOVES[start], []
    while ends:
        end = ends.bit_length() - 1
        ends ^= BB_SQUARES[end]
        found.append(moves[end])
    return tuple(found)


@lru_cache(maxsize=4096)
def _moves_by(distance: int, ends: int) -> tuple[Move, ...]:
    found = []
    while ends:
        end = ends.bit_length() - 1
        ends ^= BB_SQUARES[end]
        found.append(_MOVES[end - distance][end])
    return tuple(found)
