"""Chess tables for tests, played in UCI. White is position 1."""

import chess

from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.chess.game import Chess

CASTLES_AND_PINS = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def table_at(fen=chess.STARTING_FEN, **options):
    return Sandbox(Chess, arrange={"fen": fen}, **options)


def move(uci):
    promotion = {"promotion": uci[4:]} if uci[4:] else {}
    return {"type": "move", "from": uci[:2], "to": uci[2:4], **promotion}


def play(table, moves):
    for uci in moves.split():
        table.act(table.turn[0], move(uci))
    return table
