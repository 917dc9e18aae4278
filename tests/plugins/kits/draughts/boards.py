"""Dama positions and moves, written so that a person can read them."""

import pytest

from oyunhane.kernel import RuleViolation
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.dama import Dama
from oyunhane.plugins.dama_normal import DamaNormal

GAMES = {game.kind: game for game in (Dama, DamaNormal)}
SQUARES = [file + rank for rank in "87654321" for file in "abcdefgh"]

# Türk daması, white to move: 1,215 distinct captures.
OVERFULL = """
    W W W . . . . .
    . . . B . . . .
    B B B W B B B B
    . . . B . . . .
    . . . B . . . .
    . . B . . . . .
    B B W . B B W W
    W W W W . W B .
"""


def board(white, black):
    """`board("a2 Kh1", "c7")` has white's man on a2 and king on h1, and black's man on c7."""
    letters = {
        piece[-2:]: side.upper() if piece[0] == "K" else side
        for side, pieces in (("w", white), ("b", black))
        for piece in pieces.split()
    }
    return "".join(letters.get(square, ".") for square in SQUARES)


def arranged(kind, white, black, turn="white", **more):
    return Sandbox(GAMES[kind], arrange={"board": board(white, black), "turn": turn, **more})


def at_vector(kind, vector):
    return Sandbox(GAMES[kind], arrange={"board": vector["board"], "turn": vector["turn"]})


def move(path):
    return {"type": "dama_move", "path": path.split("-")}


def play(table, paths):
    for path in paths.split():
        table.act(table.turn[0], move(path))


def listed(table):
    return table.view(table.turn[0])["legal_moves"]


def assert_illegal(table, path):
    [position] = table.turn
    before = table.view(position)
    with pytest.raises(RuleViolation, match="illegal_move"):
        table.act(position, move(path))
    assert table.view(position) == before
