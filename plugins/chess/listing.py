"""The legal moves of a position, in UCI and joined by spaces.

python-chess makes an object for each move, inside three generators, which comes to a tenth of a
move's whole cost. So an ordinary position is listed here from its attack tables. Checks, pins,
promotions, en passant and castling are left to it, and the order is always its own.
"""

import chess
from chess import BB_SQUARES, Board

_UCI = tuple(tuple(start + end for end in chess.SQUARE_NAMES) for start in chess.SQUARE_NAMES)
_STRAIGHT = tuple(
    chess.BB_RANKS[square >> 3] | chess.BB_FILES[square & 7] for square in chess.SQUARES
)
_BESIDE_KING = (chess.BB_D8 | chess.BB_F8, chess.BB_D1 | chess.BB_F1)
_DIAGONAL = tuple(attacks[0] for attacks in chess.BB_DIAG_ATTACKS)


def legal_moves(board: Board, in_check: bool) -> str:
    side = board.turn
    own = board.occupied_co[side]
    king, pawns = (board.kings & own).bit_length() - 1, board.pawns & own
    promoting = pawns & (chess.BB_RANK_7 if side else chess.BB_RANK_2)
    passing = board.ep_square and pawns & chess.BB_PAWN_ATTACKS[not side][board.ep_square]
    if in_check or promoting or passing or _has_pin(board, king):
        return " ".join(
            [
                move.uci() if move.promotion else _UCI[move.from_square][move.to_square]
                for move in board.generate_legal_moves()
            ]
        )
    moves, free = [], ~own
    for origin in _squares(own ^ pawns):
        targets, names = board.attacks_mask(origin) & free, _UCI[origin]
        while targets:
            targets ^= BB_SQUARES[target := targets.bit_length() - 1]
            if origin != king or not board.attackers_mask(not side, target):
                moves.append(names[target])
    if board.castling_rights & own and _BESIDE_KING[side] & ~board.occupied:
        moves += [move.uci() for move in board.generate_castling_moves()]
    return " ".join(moves + _pawn_moves(board, pawns))


def _has_pin(board: Board, king: int) -> bool:
    straight, diagonal = board.rooks | board.queens, board.bishops | board.queens
    aligned = straight & _STRAIGHT[king] | diagonal & _DIAGONAL[king]
    for square in _squares(aligned & board.occupied_co[not board.turn]):
        shield = chess.between(king, square) & board.occupied
        if shield.bit_count() == 1 and shield & board.occupied_co[board.turn]:
            return True
    return False


def _pawn_moves(board: Board, pawns: int) -> list[str]:
    """Captures, then single steps, then double steps."""
    side, empty = board.turn, ~board.occupied
    attacks, enemies = chess.BB_PAWN_ATTACKS[side], board.occupied_co[not side]
    ahead, home = (8, chess.BB_RANK_2) if side else (-8, chess.BB_RANK_7)
    captures, steps, leaps = [], [], []
    while pawns:
        pawn = BB_SQUARES[origin := pawns.bit_length() - 1]
        pawns, names = pawns ^ pawn, _UCI[origin]
        if taken := attacks[origin] & enemies:
            captures += [names[target] for target in _squares(taken)]
        if BB_SQUARES[origin + ahead] & empty:
            steps.append(names[origin + ahead])
            if pawn & home and BB_SQUARES[origin + 2 * ahead] & empty:
                leaps.append(names[origin + 2 * ahead])
    return captures + steps + leaps


def _squares(mask: int) -> list[int]:
    """From h8 down to a1."""
    found = []
    while mask:
        found.append(square := mask.bit_length() - 1)
        mask ^= BB_SQUARES[square]
    return found
