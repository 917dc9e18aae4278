"""Türk daması: draughts along ranks and files, on all 64 squares."""

from oyunhane.kernel import hookimpl
from oyunhane.plugins.kits.draughts import ORTHOGONAL, Draughts, Variant
from oyunhane.plugins.kits.static_files import static_files


class Dama(Draughts):
    kind = "dama"
    board = (*static_files(__file__), *Draughts.board)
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
