"""Normal dama: Brazilian draughts, along the diagonals of the dark squares."""

from pathlib import Path

from oyunhane.kernel import hookimpl
from oyunhane.plugins.draughts import DIAGONAL, Draughts, Variant

STATIC = Path(__file__).with_name("static")
FILES = ("game.js", "variant.js", "emblem.svg")


class DamaNormal(Draughts):
    kind = "dama_normal"
    board = (*(STATIC / name for name in FILES), *Draughts.board)
    variant = Variant(
        setup="""
            . b . b . b . b
            b . b . b . b .
            . b . b . b . b
            . . . . . . . .
            . . . . . . . .
            w . w . w . w .
            . w . w . w . w
            w . w . w . w .
        """,
        lines=DIAGONAL,
        dark_squares_only=True,
        men_capture_backward=True,
        taken_pieces_block=True,
        lone_kings_draw=False,
        pdn_game_type=26,
    )


@hookimpl
def games() -> list[type[DamaNormal]]:
    return [DamaNormal]
