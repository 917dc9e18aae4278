"""What the rules of both games do in the same way."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from oyunhane.kernel import Event, Turn, WithEvents, WithSides
from oyunhane.plugins.kits.matches import WithMatches
from oyunhane.plugins.kits.tiles.faces import TOKENS, Tile
from oyunhane.plugins.kits.tiles.hand import Hand
from oyunhane.plugins.kits.tiles.partners import SIDES
from oyunhane.plugins.kits.tiles.wire import Discard, Draw


class TileGame(WithMatches, WithSides, WithEvents):
    """The part of a `Game` that both okeys share. Its options must have `partners`."""

    apply: Callable[..., Any]

    @abstractmethod
    def timeout_discard(self, state: Any) -> Tile:
        """The tile to throw for a player who has drawn and run out of time."""

    def sides(self) -> Sequence[tuple[int, ...]]:
        return SIDES if self.options.partners else ()

    def turn(self, state: Hand) -> Turn:
        return Turn(state.turn, (state.position,))

    def expire(self, state: Any, rng: Random) -> Any:
        if not state.drawn:
            state = self.apply(state, state.position, Draw("pile"), rng)
        return self.apply(state, state.position, Discard(TOKENS[self.timeout_discard(state)]), rng)


def tile_event(key: str, before: Hand, **values: Any) -> Event:
    """A move that names tiles. It has the indicator too, so that a log alone can tell a joker."""
    return Event(key, before.position, {**values, "indicator": TOKENS[before.indicator]})


def took(before: Hand) -> Event:
    """The position on turn took the discard on offer, which everyone has seen."""
    return tile_event("took", before, tile=TOKENS[before.offered])
