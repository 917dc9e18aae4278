"""The rules in which the damas differ."""

from collections.abc import Sequence

from oyunhane.plugins.kits.draughts.board import Direction, Position, mask_of
from oyunhane.plugins.kits.draughts.move_table import MoveTable


class Variant:
    """A rule set. Kings fly along `lines`, and men step along those that do not lead backward."""

    def __init__(
        self,
        *,
        setup: str,
        lines: Sequence[Direction],
        dark_squares_only: bool,
        men_capture_backward: bool,
        taken_pieces_block: bool,
        lone_kings_draw: bool,
        pdn_game_type: int,
    ) -> None:
        self.setup = "".join(setup.split())
        self.taken_pieces_block = taken_pieces_block
        self.lone_kings_draw = lone_kings_draw
        self.pdn_game_type = pdn_game_type
        self.squares = mask_of(
            square for square in range(64) if not dark_squares_only or sum(divmod(square, 8)) % 2
        )

        def man(forward: int) -> MoveTable:
            steps = [(right, up) for right, up in lines if up != -forward]
            return MoveTable(steps, lines if men_capture_backward else steps, long_range=False)

        self.men = (man(-1), man(1))
        self.king = MoveTable(lines, lines, long_range=True)

    def move_tables(self, position: Position) -> tuple[MoveTable, MoveTable]:
        """The tables for the side to move: that of its men, then that of its kings."""
        return self.men[position.white_moves], self.king

    def move_table(self, position: Position, square: int) -> MoveTable:
        return self.move_tables(position)[position.kings >> square & 1]

    def obstacles(self, position: Position, start: int) -> int:
        """The squares that stay filled all through a capture from `start`."""
        others = position.own ^ 1 << start
        return others | position.enemy if self.taken_pieces_block else others
