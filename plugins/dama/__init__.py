"""Türk daması: draughts along ranks and files, on all 64 squares."""

from pathlib import Path

from oyunhane.kernel import hookimpl
from oyunhane.plugins.draughts import ORTHOGONAL, Draughts, Variant

STATIC = Path(__file__).with_name("static")
FILES = ("game.js", "variant.js", "plain.css", "emblem.svg")


class Dama(Draughts):
    kind = "dama"
    board = (*(STATIC / name for name in FILES), *Draughts.board)
    variant = Variant(
        setup="""
            . . . . . . . .
            b b b b b b b b
            b b b b b b b b
            . . . . . . . .
            . . . . . . . .
            w w w w w w w w
            w w w w w w w w
            . . . . . . . .
        """,
        lines=ORTHOGONAL,
        dark_squares_only=False,
        men_capture_backward=False,
        taken_pieces_block=False,
        lone_kings_draw=True,
        pdn_game_type=30,
    )


@hookimpl
def games() -> list[type[Dama]]:
    return [Dama]
