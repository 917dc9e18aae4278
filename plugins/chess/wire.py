"""What clients send and receive."""

from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType, field

from oyunhane.kernel import Action, matching

Square = Annotated[str, matching("[a-h][1-8]")]
Promotion = Literal["q", "r", "b", "n"]

_PROMOTIONS: dict[str, Promotion] = {"q": "q", "r": "r", "b": "b", "n": "n"}


class Move(Action, frozen=True, tag="move"):
    origin: Square = field(name="from")
    to: Square
    promotion: Promotion | UnsetType = UNSET

    @classmethod
    def from_uci(cls, uci: str) -> "Move":
        return cls(uci[:2], uci[2:4], _PROMOTIONS.get(uci[4:], UNSET))

    def uci(self) -> str:
        return f"{self.origin}{self.to}{self.promotion or ''}"


class Clocks(Struct, frozen=True):
    white: int
    black: int


class ChessView(Struct, frozen=True, tag_field="game", tag="chess"):
    """`white` is the position that plays white. Moves are in UCI, such as `e7e8q`.

    `clocks_ms` is what each side had as this turn began, and only the player to move gets
    `legal_moves`. `fen` names an en passant square only when that capture is legal.
    """

    fen: str
    white: int
    clocks_ms: Clocks
    turn_started_at: str | None
    last_move: str | None
    legal_moves: list[str] | None
    in_check: bool
