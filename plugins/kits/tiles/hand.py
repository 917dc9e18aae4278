"""One hand of either okey: the deal, and the round of drawing and discarding."""

from collections.abc import Callable, Collection, Sequence
from itertools import islice
from random import Random
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel import RuleViolation
from oyunhane.plugins.kits.tiles.faces import (
    JOKER,
    NUMBERED,
    TILES,
    Faces,
    Tile,
    Tiles,
    faces_under,
    without,
)

T = TypeVar("T")

POSITIONS = (1, 2, 3, 4)


def before(position: int) -> int:
    return POSITIONS[position - 2]


def put(by_position: tuple[T, ...], position: int, value: T) -> tuple[T, ...]:
    return (*by_position[: position - 1], value, *by_position[position:])


class Hand(Struct, frozen=True, omit_defaults=True):
    """Where every tile is. Racks and discards run from oldest to newest; the pile's top is first.

    Each game extends this with its own fields, all with defaults.
    """

    indicator: Tile
    pile: Tiles
    racks: tuple[Tiles, ...]
    discards: tuple[Tiles, ...]
    position: int
    drawn: bool
    turn: int = 0

    @classmethod
    def deal(cls, rack_size: int, rng: Random, starter: int | None = None) -> Self:
        """The starter, random unless given, gets one tile more in place of a first draw."""
        indicator, starter = rng.choice(NUMBERED), starter or rng.choice(POSITIONS)
        tiles = [tile for tile in TILES if tile != indicator]
        rng.shuffle(tiles)
        stock = iter(tiles)
        racks = tuple(tuple(islice(stock, rack_size + (p == starter))) for p in POSITIONS)
        return cls(indicator, tuple(stock), racks, ((),) * len(POSITIONS), starter, drawn=True)

    @property
    def faces(self) -> Faces:
        return faces_under(self.indicator)

    @property
    def rack(self) -> Tiles:
        """The rack of the position on turn."""
        return self.racks[self.position - 1]

    @property
    def offered(self) -> Tile:
        """The discard that may be taken in place of a draw."""
        return self.discards[before(self.position) - 1][-1]

    @property
    def exhausted(self) -> bool:
        """Whether a turn would begin with an empty pile."""
        return not self.pile and not self.drawn

    def require_phase(self, *, drawn: bool) -> None:
        if self.drawn != drawn:
            raise RuleViolation("wrong_phase")

    def require_held(self, tiles: Sequence[Tile]) -> None:
        """A tile named twice is not held the second time."""
        if len(set(tiles).intersection(self.rack)) != len(tiles):
            raise RuleViolation("tile_not_in_rack")

    def draw(self) -> Self:
        self.require_phase(drawn=False)
        return replace(self, pile=self.pile[1:], racks=self._racks_with(self.pile[0]), drawn=True)

    def take(self) -> Self:
        """Pick up the newest discard of the previous position."""
        self.require_phase(drawn=False)
        previous = before(self.position)
        discards = put(self.discards, previous, self.discards[previous - 1][:-1])
        return replace(self, discards=discards, racks=self._racks_with(self.offered), drawn=True)

    def discard(self, tile: Tile) -> Self:
        """Throw a tile and pass the turn."""
        self.require_phase(drawn=True)
        self.require_held([tile])
        position = self.position
        return replace(
            self,
            racks=put(self.racks, position, without(self.rack, [tile])),
            discards=put(self.discards, position, (*self.discards[position - 1], tile)),
            position=position % len(POSITIONS) + 1,
            drawn=False,
            turn=self.turn + 1,
        )

    def forced_discard(self, penalised: Callable[[Tile], bool] = lambda tile: False) -> Tile:
        """The newest tile, for a timeout. It avoids jokers first, and then penalised tiles."""
        faces = self.faces
        return min(reversed(self.rack), key=lambda tile: (faces[tile] == JOKER, penalised(tile)))

    def redeal(self, viewer: int | None, rng: Random, seen: Collection[Tile] = ()) -> Self:
        """Shuffle the pile together with every rack but the viewer's. The `seen` tiles stay."""
        kept = {*seen, *(self.racks[viewer - 1] if viewer else ())}
        hidden = [*self.pile, *(tile for rack in self.racks for tile in rack if tile not in kept)]
        rng.shuffle(hidden)
        stock = iter(hidden)
        racks = tuple(
            tuple(tile if tile in kept else next(stock) for tile in rack) for rack in self.racks
        )
        return replace(self, racks=racks, pile=tuple(stock))

    def _racks_with(self, tile: Tile) -> tuple[Tiles, ...]:
        return put(self.racks, self.position, (*self.rack, tile))
