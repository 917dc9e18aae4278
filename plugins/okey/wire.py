"""Classic Okey's actions and view."""

from typing import Annotated, Literal

from msgspec import Meta

from oyunhane.kernel import Action
from oyunhane.plugins.kits.tiles.faces import Token
from oyunhane.plugins.kits.tiles.wire import Discard, Draw, HandView, MeldTokens

RACK_SIZE = 14


class Finish(Action, frozen=True, tag="finish"):
    tile: Token
    sets: Annotated[tuple[MeldTokens, ...], Meta(min_length=1, max_length=7)]


OkeyAction = Draw | Discard | Finish


class OkeyView(HandView, frozen=True):
    game: Literal["okey"]
    phase: Literal["draw", "discard"]
