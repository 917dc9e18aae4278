"""Counting the games of a given length, to compare with other engines."""

import json

from oyunhane.kernel.plugins import find_game
from oyunhane.plugins.kits.draughts.board import Position
from oyunhane.plugins.kits.draughts.moves import legal_moves
from tests.support.vectors import VECTORS


def published(kind):
    """The counts for depths 1 and up."""
    return json.loads((VECTORS / "perft.json").read_text())[kind]["by_move"]


def perft(kind, depth):
    variant = find_game(kind).variant

    def count(position, depth):
        moves = legal_moves(variant, position)
        if depth == 1:
            return len(moves)
        return sum(count(position.after(*move), depth - 1) for move in moves)

    return count(Position.read(variant.setup, white_moves=True), depth)
