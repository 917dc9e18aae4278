"""Chess tables for tests, played in UCI. White is position 1."""

import chess

from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.chess.game import Chess


def table_at(fen=chess.STARTING_FEN, **options):
    return Sandbox(Chess, arrange={"fen": fen}, **options)


def move(uci):
    promotion = {"promotion": uci[4:]} if uci[4:] else {}
    return {"type": "move", "from": uci[:2], "to": uci[2:4], **promotion}


def play(table, moves):
    for uci in moves.split():
        table.act(table.turn[0], move(uci))
    return table
