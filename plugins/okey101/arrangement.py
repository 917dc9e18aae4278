"""A hand of 101 from a written position."""

from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from oyunhane.plugins.kits.tiles.arrangement import ONE_FOR_EACH_POSITION, Arrangement
from oyunhane.plugins.kits.tiles.faces import Faces, tiles_of
from oyunhane.plugins.kits.tiles.hand import POSITIONS
from oyunhane.plugins.kits.tiles.wire import MeldTokens
from oyunhane.plugins.okey101.melds import Meld, opening_worth, read
from oyunhane.plugins.okey101.scoring import scores
from oyunhane.plugins.okey101.state import RACK_SIZE, Opened, Options, State


class WrittenMeld(Struct, frozen=True, forbid_unknown_fields=True):
    owner: Literal[1, 2, 3, 4]
    tiles: MeldTokens

    def laid(self, faces: Faces) -> Meld:
        meld = read(self.owner, tiles_of(self.tiles), faces)
        if meld is None:
            raise ValueError(f"{' '.join(self.tiles)} is not a meld")
        return meld


class Arrangement101(Arrangement, frozen=True):
    melds: tuple[WrittenMeld, ...] = ()
    opened: Annotated[tuple[Opened, ...], ONE_FOR_EACH_POSITION] = ("none",) * 4
    penalties: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], ONE_FOR_EACH_POSITION] = (0,) * 4

    def named(self) -> list[str]:
        return [*super().named(), *(token for meld in self.melds for token in meld.tiles)]

    def state(self, options: Options, rng: Random) -> State:
        state = self.deal(State, range(1, RACK_SIZE + 1), rng)
        melds = tuple(meld.laid(state.faces) for meld in self.melds)
        state = replace(state, melds=melds, opened=self.opened, penalties=self.penalties)
        if options.folding:
            state = replace(state, openings=tuple(_opening_of(p, state) for p in POSITIONS))
        return replace(state, scores=scores(state, options.partners)) if state.exhausted else state


def _opening_of(position: int, state: State) -> int:
    """A position's written melds count as its opening, if they are of the kind that it opened."""
    pairs = state.opened[position - 1] == "pairs"
    own = [meld for meld in state.melds if meld.owner == position]
    return opening_worth((meld for meld in own if (meld.kind == "pair") == pairs), state.faces)
