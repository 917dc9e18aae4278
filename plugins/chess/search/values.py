"""What each piece is worth on each square, in hundredths of a pawn.

The values are worked out once for the board in hand, from its pawns, kings and material. A search
then keeps its score up to date with two look-ups for a move.
"""

import chess
from chess import square_distance, square_file, square_manhattan_distance, square_rank

from oyunhane.plugins.chess.position import Values

MATERIAL = (0, 100, 320, 330, 500, 950, 0)
OPENING_MATERIAL = 6500  # of both sides, without pawns

_PASSED_PAWN = (0, 5, 10, 20, 40, 70, 110, 0)
_CENTRAL_PAWN = (0, -8, 4, 18, 22, 22, 22, 0)
_SHELTERED_KING = (15, 30, 20, -10, 0, -5, 35, 20)


def piece_values(board: chess.Board) -> Values:
    sides = _Side(board, chess.BLACK), _Side(board, chess.WHITE)
    return [
        [
            [round(MATERIAL[kind] + side.placement(kind, square)) for square in chess.SQUARES]
            for kind in range(len(MATERIAL))
        ]
        for side in sides
    ]


class _Side:
    def __init__(self, board: chess.Board, colour: chess.Color) -> None:
        own, enemy = _material(board, colour), _material(board, not colour)
        self._colour = colour
        self._opening = min(1, max(0, (own + enemy - 1500) / (OPENING_MATERIAL - 2000)))
        self._mating = own - enemy >= 400 and enemy <= 500
        self._being_mated = enemy - own >= 400 and own <= 500
        self._pawns = board.pieces_mask(chess.PAWN, colour)
        self._enemy_pawns = board.pieces_mask(chess.PAWN, not colour)
        self._king = chess.msb(board.pieces_mask(chess.KING, colour))
        self._enemy_king = chess.msb(board.pieces_mask(chess.KING, not colour))

    def placement(self, kind: int, square: chess.Square) -> float:
        file, rank = square_file(square), square_rank(square)
        advance = rank if self._colour else 7 - rank
        central = min(file, 7 - file) + min(rank, 7 - rank) - 3
        near_king = 4 - square_distance(square, self._enemy_king)
        undeveloped = self._opening * (advance == 0)
        match kind:
            case chess.PAWN:
                return self._pawn(file, rank, advance)
            case chess.KNIGHT:
                return 9 * central + 2 * near_king - 10 * undeveloped
            case chess.BISHOP:
                return 4 * central - 18 * undeveloped
            case chess.ROOK:
                own_file = chess.BB_FILES[file]
                is_open = (
                    0 if own_file & self._pawns else 10 + 8 * (not own_file & self._enemy_pawns)
                )
                return is_open + 15 * (advance == 6) + 6 * (file in (3, 4))
            case chess.QUEEN:
                return 2 * central + 3 * near_king - 15 * self._opening**4 * (advance > 2)
            case chess.KING if self._being_mated:
                return 25 * central
            case chess.KING if self._mating:
                return 3 * central - 10 * square_manhattan_distance(square, self._enemy_king)
            case chess.KING:
                shelter = _SHELTERED_KING[file] - 30 * advance
                return self._opening * shelter + (1 - self._opening) * 10 * central
        return 0

    def _pawn(self, file: int, rank: int, advance: int) -> float:
        files = sum(chess.BB_FILES[max(0, file - 1) : file + 2])
        ahead = sum(chess.BB_RANKS[rank + 1 :] if self._colour else chess.BB_RANKS[:rank])
        value = (1 - self._opening) * (10 + 4 * advance)
        if not files & ahead & self._enemy_pawns:
            value += _PASSED_PAWN[advance] * (1 - self._opening / 2)
        if not files & ~chess.BB_FILES[file] & self._pawns:
            value -= 10
        if file in (3, 4):
            value += self._opening * _CENTRAL_PAWN[advance]
        elif abs(file - square_file(self._king)) <= 2:
            value += self._opening * (12, 12, 4, 0, 0, 0, 0, 0)[advance]
        return value


def _material(board: chess.Board, colour: chess.Color) -> int:
    return sum(
        MATERIAL[kind] * board.pieces_mask(kind, colour).bit_count()
        for kind in range(chess.KNIGHT, chess.KING)
    )
