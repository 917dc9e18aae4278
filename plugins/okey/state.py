"""A hand of Classic Okey, and the options that it is played under."""

from typing import Annotated, Literal

from msgspec import Meta

from oyunhane.kernel import TableOptions
from oyunhane.plugins.kits.tiles.faces import Tiles
from oyunhane.plugins.kits.tiles.hand import Hand


class Options(TableOptions, frozen=True):
    points: Annotated[
        int, Meta(ge=0, le=40, description="Play a match down from this many. 0 is one hand")
    ] = 0
    partners: Annotated[bool, Meta(description="Positions 1 and 3 play against 2 and 4")] = False
    show_finish: Annotated[
        bool, Meta(description="Show everyone the winner's sets. In a match the default is true")
    ] = False


class State(Hand, frozen=True):
    """`may_show` holds the positions that are still in time to show the indicator's twin.

    It is empty outside a match, and `finish_sets` is kept only where they are shown.
    """

    finish: Literal["normal", "pairs", "okey"] | None = None
    finish_sets: tuple[Tiles, ...] = ()
    may_show: tuple[int, ...] = ()
    shown: int | None = None
