"""The bot: an alpha-beta search that deepens until its budget of positions is spent."""

from contextlib import suppress
from random import Random

import chess

MATE = 100_000
MAX_DEPTH = 8
# A view has no history, so random noise on the first move keeps the bot from repeating positions.
ROOT_NOISE = 6

_CENTRE = (chess.BB_FILE_C | chess.BB_FILE_D | chess.BB_FILE_E | chess.BB_FILE_F) & (
    chess.BB_RANK_3 | chess.BB_RANK_4 | chess.BB_RANK_5 | chess.BB_RANK_6
)
_BACK_RANK = (chess.BB_RANK_8, chess.BB_RANK_1)
_HALF = chess.BB_RANK_1 | chess.BB_RANK_2 | chess.BB_RANK_3 | chess.BB_RANK_4
_FAR_HALF = (_HALF, chess.BB_ALL ^ _HALF)
_NEAR_PROMOTION = (chess.BB_RANK_2 | chess.BB_RANK_3, chess.BB_RANK_7 | chess.BB_RANK_6)
_FROM_CENTRE = tuple(
    min(
        chess.square_manhattan_distance(square, centre)
        for centre in chess.SquareSet(chess.BB_CENTER)
    )
    for square in chess.SQUARES
)


class _BudgetSpent(Exception):
    """The budget has run out."""


def choose(board: chess.Board, rng: Random, budget: int) -> chess.Move:
    """The best move found in `budget` positions. The search leaves `board` changed."""
    moves = list(board.generate_legal_moves())
    rng.shuffle(moves)
    moves = _biggest_captures_first(board, moves)
    noise = {move: rng.randrange(ROOT_NOISE) for move in moves}
    search, best = _Search(board, budget), moves[0]
    with suppress(_BudgetSpent):
        # The first pass only looks at each move. The next follows captures, and the rest go deeper.
        for depth in range(-1, MAX_DEPTH if len(moves) > 1 else -1):
            scores, highest = {}, -2 * MATE
            for move in moves:
                alpha = highest - noise[move]
                scores[move] = search.score(move, depth, alpha, 2 * MATE) + noise[move]
                if scores[move] > highest:
                    best, highest = move, scores[move]
            if highest > MATE // 2:
                break
            moves.sort(key=scores.__getitem__, reverse=True)
    return best


class _Search:
    def __init__(self, board: chess.Board, budget: int) -> None:
        self._board = board
        self._left = budget

    def score(self, move: chess.Move, depth: int, alpha: int, beta: int) -> int:
        """What a move is worth to its player, exactly if that is between the bounds."""
        if self._left <= 0:
            raise _BudgetSpent
        self._left -= 1
        self._board.push(move)
        score = -self._best(depth, -beta, -alpha)
        self._board.pop()
        return score

    def _best(self, depth: int, alpha: int, beta: int) -> int:
        board = self._board
        in_check = board.is_check()
        if not any(board.generate_legal_moves()):
            return ROOT_NOISE * len(board.move_stack) - MATE if in_check else 0
        if board.halfmove_clock >= 100 or (not board.pawns and board.is_insufficient_material()):
            return 0
        if depth < 0:
            return _evaluate(board)
        best, targets = -2 * MATE, chess.BB_ALL
        if not depth and not in_check:
            best, targets = _evaluate(board), board.occupied_co[not board.turn]
            if best >= beta:
                return best
        moves = list(board.generate_legal_moves(to_mask=targets))
        for move in _biggest_captures_first(board, moves):
            best = max(best, self.score(move, max(depth - 1, 0), max(alpha, best), beta))
            if best >= beta:
                break
        return best


def _biggest_captures_first(board: chess.Board, moves: list[chess.Move]) -> list[chess.Move]:
    def gain(move: chess.Move) -> int:
        taken = board.piece_type_at(move.to_square)
        return 8 * taken - (board.piece_type_at(move.from_square) or 0) if taken else 0

    return sorted(moves, key=gain, reverse=True)


def _evaluate(board: chess.Board) -> int:
    """Hundredths of a pawn, for the side to move."""
    lead = _side_value(board, board.turn) - _side_value(board, not board.turn)
    if abs(lead) < 300:
        return lead
    if lead > 0:
        return lead + _mating_bonus(board, not board.turn)
    return lead - _mating_bonus(board, board.turn)


def _side_value(board: chess.Board, side: chess.Color) -> int:
    own = board.occupied_co[side]
    pawns, minors = own & board.pawns, own & (board.knights | board.bishops)
    return (
        100 * pawns.bit_count()
        + 320 * minors.bit_count()
        + 500 * (own & board.rooks).bit_count()
        + 900 * (own & board.queens).bit_count()
        + 10 * ((pawns | minors) & _CENTRE).bit_count()
        + 10 * (pawns & (chess.BB_CENTER | _FAR_HALF[side])).bit_count()
        + 30 * (pawns & _NEAR_PROMOTION[side]).bit_count()
        - 12 * (minors & _BACK_RANK[side]).bit_count()
    )


def _mating_bonus(board: chess.Board, loser: chess.Color) -> int:
    """In a won endgame, reward driving the losing king to the edge and bringing ours near."""
    if board.occupied_co[loser].bit_count() > 6:
        return 0
    losing_king = chess.msb(board.kings & board.occupied_co[loser])
    winning_king = chess.msb(board.kings & board.occupied_co[not loser])
    return 20 * _FROM_CENTRE[losing_king] + 8 * (
        14 - chess.square_manhattan_distance(losing_king, winning_king)
    )
