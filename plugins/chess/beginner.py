"""The easy bot: it grabs what it can, likes giving check, and overlooks threats."""

from random import Random

import chess

from oyunhane.plugins.chess.position import Move, Position
from oyunhane.plugins.chess.search.values import MATERIAL
from oyunhane.plugins.chess.state import State, fresh_moves, play

NOTICED = 0.5  # the chance of seeing what a piece attacks, unless it has just moved
CHECK, ADVANCE, WHIM = 40, 6, 30


def choose(state: State, rng: Random) -> str:
    """It looks no further than a capture in reply, and only by the pieces that it has noticed."""
    position = state.position()
    noticed = {square for square in chess.scan_forward(position.enemy) if rng.random() < NOTICED}
    if state.last_move:
        noticed.add(chess.Move.from_uci(state.last_move).to_square)

    def appeal(uci: str) -> float:
        after = play(state, uci)
        if after.ending == "checkmate":
            return float("inf")
        gain = _gain(position, chess.Move.from_uci(uci)) + CHECK * after.in_check
        return gain - _worst_loss(after.position(), noticed)

    moves = fresh_moves(state) or state.legal.split()
    return max(moves, key=lambda uci: appeal(uci) + rng.randrange(WHIM))


def _gain(position: Position, move: chess.Move) -> int:
    gain = MATERIAL[position.types[move.to_square]] + MATERIAL[move.promotion or 0]
    if position.types[move.from_square] == chess.KING:
        return gain
    king = chess.msb(position.pieces[chess.KING] & position.enemy)
    before, now = (chess.square_distance(king, at) for at in (move.from_square, move.to_square))
    return gain + ADVANCE * (before - now)


def _worst_loss(position: Position, noticed: set[int]) -> int:
    replies = [move for move in position.captures() if move[0] in noticed and position.after(move)]
    return max((_loss(position, reply) for reply in replies), default=0)


def _loss(position: Position, reply: Move) -> int:
    start, end = reply
    # A reply to an empty square is a capture en passant, or else a promotion.
    taken = MATERIAL[position.types[end] or chess.PAWN * (position.passed >> end & 1)]
    if position.attackers(end, position.enemy, not position.white):
        return max(0, taken - MATERIAL[position.types[start]])
    return taken
