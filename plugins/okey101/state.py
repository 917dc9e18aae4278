"""A hand of 101, and the settings and options that it is played under."""

from typing import Annotated, Literal

from msgspec import Meta

from oyunhane.kernel import GameSettings, TableOptions
from oyunhane.plugins.kits.tiles.hand import Hand
from oyunhane.plugins.okey101.melds import Meld

RACK_SIZE = 21

Opened = Literal["none", "sets", "pairs"]
Finish = Literal["normal", "hand", "okey"]


class Settings(GameSettings, frozen=True, kw_only=True):
    opening_points: Annotated[int, Meta(ge=1)] = 101
    opening_pairs: Annotated[int, Meta(ge=1, le=RACK_SIZE // 2)] = 5
    add_on_opening_turn: bool = False


class Options(TableOptions, frozen=True):
    hands: Annotated[int, Meta(ge=1, le=11, description="Two or more make a match")] = 1
    partners: Annotated[bool, Meta(description="Positions 1 and 3 play against 2 and 4")] = False
    folding: Annotated[bool, Meta(description="An opening must beat the opponents' best")] = False
    swap_joker: Annotated[
        bool, Meta(description="A laid joker may be taken for the tile that it stands for")
    ] = False


class State(Hand, frozen=True):
    """A meld's ID is its index. `just_opened` says that the position on turn opened in it.

    `openings` is kept only with folding. It has the points or the pairs that each opened with.
    """

    melds: tuple[Meld, ...] = ()
    opened: tuple[Opened, ...] = ("none",) * 4
    just_opened: bool = False
    penalties: tuple[int, ...] = (0,) * 4
    scores: tuple[int, ...] | None = None
    finish: Finish | None = None
    openings: tuple[int, ...] = (0,) * 4
