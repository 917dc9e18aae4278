"""The actions and view of 101."""

from typing import Annotated, ClassVar, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from oyunhane.kernel import Action
from oyunhane.plugins.kits.tiles.faces import Tiles, Token, tiles_of
from oyunhane.plugins.kits.tiles.wire import Discard, Draw, HandView, MeldTokens
from oyunhane.plugins.okey101.melds import End, Kind, Meld
from oyunhane.plugins.okey101.state import Opened

MAX_LIST_LENGTH = 12

MeldId = Annotated[int, Meta(ge=0, le=255)]


class Addition(Struct, frozen=True):
    """Tiles join one end as written, so 3 4 goes at the `start` of 5-6-7. A pair takes nothing."""

    meld_id: MeldId
    tiles: Annotated[tuple[Token, ...], Meta(min_length=1, max_length=MAX_LIST_LENGTH)]
    at: End


class Laying(Action, frozen=True):
    open: Annotated[tuple[MeldTokens, ...], Meta(max_length=MAX_LIST_LENGTH)] = ()
    add: Annotated[tuple[Addition, ...], Meta(max_length=MAX_LIST_LENGTH)] = ()


class Lay(Laying, frozen=True, tag="meld"):
    """New melds go down first, and then the additions in order."""


class TakeDiscard(Laying, frozen=True, tag="take_discard"):
    pass


class Swap(Action, frozen=True, tag="swap"):
    """With the option `swap_joker`: take a laid joker for the tile that it stands for."""

    meld_id: MeldId
    tile: Token


Okey101Action = Draw | TakeDiscard | Lay | Discard | Swap


class OpeningMinimum(Struct, frozen=True):
    points: int
    pairs: int


class MeldView(Struct, frozen=True):
    id: int
    owner: int
    kind: Kind
    tiles: tuple[str, ...]


class Okey101View(HandView, frozen=True):
    """`opening_minimum` is there with the option `folding`.

    Lists of four begin with position 1. `scores` include `penalties`, and are null until the hand
    is played out. A run's tiles are ascending.
    """

    game: Literal["okey101"]
    phase: Literal["draw", "play"]
    melds: tuple[MeldView, ...]
    opened: tuple[Opened, ...]
    penalties: tuple[int, ...]
    scores: tuple[int, ...] | None
    opening_minimum: tuple[OpeningMinimum, ...] | UnsetType = UNSET

    just_opened: ClassVar[bool] = False

    @property
    def laid(self) -> list[Meld]:
        return [Meld(meld.owner, meld.kind, tiles_of(meld.tiles)) for meld in self.melds]

    @property
    def face_up(self) -> Tiles:
        return super().face_up + tiles_of(token for meld in self.melds for token in meld.tiles)


class OpeningTurnView(Okey101View, frozen=True):
    """The view for the rest of a turn in which the player opened.

    Everyone saw that happen and legal actions depend on it, but the API has no field for it.
    """

    just_opened: ClassVar[bool] = True
