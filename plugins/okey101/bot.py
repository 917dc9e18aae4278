"""A 101 player, which sees only its own view.

It opens with sets as soon as it can, and with pairs once its remaining draws are unlikely to make
up the points. Afterwards it lays whatever leaves the least in its rack, and sheds high tiles.
"""

from collections import Counter
from collections.abc import Mapping
from functools import partial

from oyunhane.plugins.kits.tiles.faces import JOKER, TILES, TOKENS, Tile, number_of, without
from oyunhane.plugins.kits.tiles.hand import POSITIONS
from oyunhane.plugins.kits.tiles.melds import pairs_in
from oyunhane.plugins.kits.tiles.potential import tile_potential
from oyunhane.plugins.kits.tiles.search import MIN_BUDGET
from oyunhane.plugins.kits.tiles.wire import Discard, Draw
from oyunhane.plugins.okey101.lay_finder import LayChoice, LayFinder
from oyunhane.plugins.okey101.melds import penalised_faces
from oyunhane.plugins.okey101.scoring import rack_value
from oyunhane.plugins.okey101.state import Options, Settings
from oyunhane.plugins.okey101.wire import Lay, Okey101Action, Okey101View, Swap, TakeDiscard

# The weights were tuned in games against random players. They are in the units of `tile_potential`.
# A tile that has its twin, by how many more pairs an opening needs:
WORTH_OF_A_TWIN = (150, 150, 60, 15)
# A tile of a finished meld, and each point that would stay in the rack after an opening:
WORTH_OF_A_MELDED_TILE = 1000
COST_OF_A_POINT = 4
# A tile's potential counts one draw several times, once for each meld that it might make.
OVERCOUNT = 3
POINTS_FROM_A_DRAW = 12


def choose(view: Okey101View, settings: Settings, options: Options, budget: int) -> Okey101Action:
    finder = LayFinder(view, settings, max(budget, MIN_BUDGET))
    return draw_or_lay(finder, options) or least_worth(finder, worth_of_tiles(finder))


def draw_or_lay(finder: LayFinder, options: Options) -> Okey101Action | None:
    """The next action of the turn, or None once only the discard is left."""
    if finder.view.phase == "draw":
        take = _best(finder, finder.takes())
        return take.action(TakeDiscard) if take else Draw("pile")
    if options.swap_joker and (swap := _good_swap(finder)):
        return swap
    lay = _best(finder, finder.lays())
    return lay.action(Lay) if lay else None


def least_worth(finder: LayFinder, worth: Mapping[Tile, float]) -> Discard:
    """Discard the tile that is worth least, among those with no penalty if there are any."""
    faces = finder.faces
    penalised = penalised_faces(finder.table, faces)
    tile = min(finder.rack, key=lambda t: (faces[t] in penalised, faces[t] == JOKER, worth[t]))
    return Discard(TOKENS[tile])


def _best(finder: LayFinder, found: list[LayChoice]) -> LayChoice | None:
    """Sets are the better opening, since pairs double what is left."""
    if finder.opened == "none":
        if not found or (len(found[0].melds[0]) == 2 and _should_wait_for_sets(finder)):
            return None
        return found[0]
    return min(found, key=partial(_cost, finder), default=None)


def _cost(finder: LayFinder, choice: LayChoice) -> tuple[bool, int]:
    left = without(finder.rack, choice.tiles)
    value = rack_value(left, finder.faces)
    # The last tile costs nothing, and doubles the score if it is a joker.
    return (True, value) if len(left) > 1 else (False, -value)


def _good_swap(finder: LayFinder) -> Swap | None:
    """A swap that leaves no more in the rack, so never one whose joker would be stuck there."""

    def least_cost(each: LayFinder) -> tuple[bool, int]:
        return min(_cost(each, choice) for choice in (LayChoice([], []), *each.lays()))

    good = (swap for swap, after in finder.swaps() if least_cost(after) <= least_cost(finder))
    return next(good, None)


def _should_wait_for_sets(finder: LayFinder) -> bool:
    """Whether the draws to come are likely to make up the points."""
    short = finder.minimum.points - finder.search.cover(finder.rack).worth
    return short <= POINTS_FROM_A_DRAW * draws_left(finder.view)


def draws_left(view: Okey101View) -> int:
    """The player's own draws after this turn, if nobody takes a discard."""
    return (view.pile_count - (view.phase == "draw")) // len(POSITIONS)


def worth_of_tiles(finder: LayFinder) -> dict[Tile, float]:
    faces, rack, view = finder.faces, finder.rack, finder.view
    face_up = view.face_up
    spare = without(rack, finder.search.cover(rack).tiles)
    potential = (
        {} if finder.opened == "pairs" else tile_potential(finder.search, rack, spare, face_up)
    )
    if finder.opened == "none":
        return _worth_for_opening(finder, potential)
    chance = draws_left(view) / (len(TILES) - len(rack) - len(face_up)) / OVERCOUNT
    return {tile: potential.get(tile, 0) * chance - number_of(faces[tile]) for tile in rack}


def _worth_for_opening(finder: LayFinder, potential: dict[Tile, float]) -> dict[Tile, float]:
    faces, rack = finder.faces, finder.rack
    short = max(0, finder.minimum.pairs - len(pairs_in(rack, faces)))
    twin = WORTH_OF_A_TWIN[short] if short < len(WORTH_OF_A_TWIN) else 0
    held = Counter(faces[tile] for tile in rack)
    return {
        tile: potential.get(tile, WORTH_OF_A_MELDED_TILE)
        + twin * (held[faces[tile]] == 2)
        - COST_OF_A_POINT * number_of(faces[tile])
        for tile in rack
    }
