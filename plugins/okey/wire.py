"""Classic Okey's actions and view."""

from typing import Annotated, ClassVar, Literal

from msgspec import UNSET, Meta, UnsetType

from oyunhane.kernel import Action
from oyunhane.plugins.kits.tiles.faces import Token, tiles_of, twin_of
from oyunhane.plugins.kits.tiles.wire import Discard, Draw, HandView, MeldTokens

RACK_SIZE = 14


class Finish(Action, frozen=True, tag="finish"):
    tile: Token
    sets: Annotated[tuple[MeldTokens, ...], Meta(min_length=1, max_length=7)]


class ShowIndicator(Action, frozen=True, tag="show_indicator"):
    """In a match, on a player's first turn: show the indicator's twin."""


OkeyAction = Draw | Discard | Finish | ShowIndicator


class OkeyView(HandView, frozen=True):
    """`finish_sets` is there with the option `show_finish`, and `shown` in a match.

    Lists of four begin with position 1. `discards` are oldest first, and `rack` is in the order
    received, or null for a spectator. `shown` is the position that showed the indicator's twin.
    """

    game: Literal["okey"]
    phase: Literal["draw", "discard"]
    finish_sets: tuple[tuple[str, ...], ...] | UnsetType | None = UNSET
    shown: int | UnsetType | None = UNSET

    in_time_to_show: ClassVar[bool] = False

    @property
    def can_show_indicator(self) -> bool:
        return self.in_time_to_show and twin_of(*tiles_of([self.indicator])) in self.held


class FirstTurnView(OkeyView, frozen=True):
    """The view in a match while the player on turn has yet to act in this hand.

    Everyone knows that and legal actions depend on it, but the API has no field for it.
    """

    in_time_to_show: ClassVar[bool] = True
