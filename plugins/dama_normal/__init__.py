"""Normal dama: Brazilian draughts, along the diagonals of the dark squares."""

from oyunhane.kernel import hookimpl
from oyunhane.plugins.kits.draughts import DIAGONAL, Draughts, Variant
from oyunhane.plugins.kits.static_files import static_files


class DamaNormal(Draughts):
    kind = "dama_normal"
    board = (*static_files(__file__), *Draughts.board)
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
