"""The action and the view, as clients know them."""

from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import Action, matching

MAX_CAPTURED = 16
MAX_LISTED_MOVES = 1024

Square = Annotated[str, matching("[a-h][1-8]")]


class DamaMove(Action, tag="dama_move", frozen=True):
    """A whole move: the start square, then every square that the piece stops on."""

    path: Annotated[tuple[Square, ...], Meta(min_length=2, max_length=MAX_CAPTURED + 1)]

    @classmethod
    def listed(cls, move: str) -> "DamaMove":
        """From an entry of `legal_moves`."""
        return cls(tuple(move.split("-")))


class DamaClocks(Struct, frozen=True):
    """The milliseconds that each side had as the turn began."""

    white: int
    black: int


class DamaView(Struct, frozen=True):
    """The same for everyone, except that only the player to move gets `legal_moves`.

    `board` is 64 letters, rank 8 first: `w` and `b` for men, `W` and `B` for kings, and `.` for an
    empty square. `white` is a position. `legal_moves` has up to 1,024 paths such as `e2-e4-c4`,
    with one of the routes that share their ends and their captures. Any legal path is accepted.
    """

    game: str
    board: str
    white: int
    turn: int | None
    clocks_ms: DamaClocks
    turn_started_at: str | None
    last_move: tuple[str, ...] | None
    last_captured: tuple[str, ...]
    legal_moves: tuple[str, ...] | None
