"""Tavla tables for tests, played in the notation of `legal_moves`. White is position 1."""

from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.tavla.game import Tavla

WHITE_START = {24: 2, 13: 5, 8: 3, 6: 5}
BLACK_START = {1: 2, 12: 5, 17: 3, 19: 5}


def table_with(dice, white=WHITE_START, black=BLACK_START, turn="white", **options):
    """Each side is its checkers by point or "bar". The rest of its 15 are borne off."""
    sides = {"white": white, "black": black}
    written = {
        "points": [white.get(point, 0) - black.get(point, 0) for point in range(1, 25)],
        "bar": {side: held.get("bar", 0) for side, held in sides.items()},
        "off": {side: 15 - sum(held.values()) for side, held in sides.items()},
        "turn": turn,
        "dice": dice,
    }
    return Sandbox(Tavla, arrange=written, **options)


def move(text):
    def place(name):
        return int(name) if name.isdigit() else name

    steps = [step.split("/") for step in text.split()]
    return {"type": "tavla_move", "moves": [{"from": place(a), "to": place(b)} for a, b in steps]}


def play(table, text):
    table.act(table.turn[0], move(text))
    return table


def legal(table):
    return table.view(table.turn[0])["legal_moves"]
