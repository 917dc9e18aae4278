"""The easy bot: it grabs what it can, likes giving check, and overlooks threats."""

from random import Random

import chess

from oyunhane.plugins.chess.search.values import MATERIAL

NOTICED = 0.5  # the chance of seeing what a piece attacks, unless it has just moved
CHECK, ADVANCE, WHIM = 40, 6, 30


def choose(fen: str, last_move: str | None, rng: Random) -> str:
    """It looks no further than a capture in reply, and only by the pieces that it has noticed."""
    board = chess.Board(fen)
    enemies = chess.SquareSet(board.occupied_co[not board.turn])
    noticed = chess.SquareSet(square for square in enemies if rng.random() < NOTICED)
    if last_move:
        noticed.add(chess.Move.from_uci(last_move).to_square)
    moves = list(board.legal_moves)
    return max(moves, key=lambda move: _appeal(board, move, noticed) + rng.randrange(WHIM)).uci()


def _appeal(board: chess.Board, move: chess.Move, noticed: chess.SquareSet) -> float:
    appeal = MATERIAL[board.piece_type_at(move.to_square) or 0] + MATERIAL[move.promotion or 0]
    if board.piece_type_at(move.from_square) != chess.KING:
        king = chess.msb(board.pieces_mask(chess.KING, not board.turn))
        before, now = (chess.square_distance(king, at) for at in (move.from_square, move.to_square))
        appeal += ADVANCE * (before - now)
    board.push(move)
    try:
        if board.is_checkmate():
            return float("inf")
        replies = board.generate_legal_captures(from_mask=noticed.mask)
        loss = max((_loss(board, reply) for reply in replies), default=0)
        return appeal + CHECK * board.is_check() - loss
    finally:
        board.pop()


def _loss(board: chess.Board, capture: chess.Move) -> int:
    taken = MATERIAL[board.piece_type_at(capture.to_square) or chess.PAWN]
    if board.is_attacked_by(not board.turn, capture.to_square):
        return max(0, taken - MATERIAL[board.piece_type_at(capture.from_square) or 0])
    return taken
