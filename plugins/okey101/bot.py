"""A 101 player, which sees only its own view."""

from collections import Counter
from itertools import chain

from oyunhane.plugins.okey101.melds import penalised_faces
from oyunhane.plugins.okey101.options import Option, Options
from oyunhane.plugins.okey101.scoring import rack_value
from oyunhane.plugins.okey101.state import Settings
from oyunhane.plugins.okey101.wire import Lay, Okey101Action, Okey101View, TakeDiscard
from oyunhane.plugins.tiles.faces import JOKER, TILES, TOKENS, Tile, number_of, without
from oyunhane.plugins.tiles.hand import POSITIONS
from oyunhane.plugins.tiles.melds import pairs_in
from oyunhane.plugins.tiles.prospects import prospects
from oyunhane.plugins.tiles.search import GLANCE
from oyunhane.plugins.tiles.wire import Discard, Draw

# The weights were tuned in games against random players. They are in the units of `prospects`.
# A tile that has its twin, by how many more pairs an opening needs:
WORTH_OF_A_TWIN = (150, 150, 60, 15)
# A tile of a finished meld, and each point that would stay in the rack after an opening:
WORTH_OF_A_MELDED_TILE = 1000
COST_OF_A_POINT = 4
# Prospects count one draw several times over, once for each meld that it might make.
OVERCOUNT = 3
POINTS_FROM_A_DRAW = 12


def choose(view: Okey101View, settings: Settings, budget: int) -> Okey101Action:
    options = Options(view, settings, max(budget, GLANCE))
    if view.phase == "draw":
        take = _best(options, options.takes())
        return take.action(TakeDiscard) if take else Draw("pile")
    if lay := _best(options, options.lays()):
        return lay.action(Lay)
    return Discard(TOKENS[_least_useful(options)])


def _best(options: Options, found: list[Option]) -> Option | None:
    """Sets are the better opening, since pairs double what is left."""
    if options.opened == "none":
        if not found or (len(found[0].melds[0]) == 2 and _holds_out_for_sets(options)):
            return None
        return found[0]

    def cost(option: Option) -> tuple[bool, int]:
        left = without(options.rack, option.tiles)
        value = rack_value(left, options.faces)
        # The last tile costs nothing, and doubles the score if it is a joker.
        return (True, value) if len(left) > 1 else (False, -value)

    return min(found, key=cost, default=None)


def _holds_out_for_sets(options: Options) -> bool:
    """Whether the draws to come are likely to make up the points."""
    short = options.settings.opening_points - options.search.cover(options.rack).worth
    return short <= POINTS_FROM_A_DRAW * _draws_left(options.view)


def _draws_left(view: Okey101View) -> int:
    """The player's own draws after this turn, if nobody takes a discard."""
    return (view.pile_count - (view.phase == "draw")) // len(POSITIONS)


def _least_useful(options: Options) -> Tile:
    faces, rack, view = options.faces, options.rack, options.view
    face_up = (*view.face_up, *chain(*(meld.tiles for meld in options.table)))
    spare = without(rack, options.search.cover(rack).tiles)
    hopes = {} if options.opened == "pairs" else prospects(options.search, rack, spare, face_up)
    if options.opened == "none":
        worth = _worth_for_opening(options, hopes)
    else:
        chance = _draws_left(view) / (len(TILES) - len(rack) - len(face_up)) / OVERCOUNT
        worth = {tile: hopes.get(tile, 0) * chance - number_of(faces[tile]) for tile in rack}
    penalised = penalised_faces(options.table, faces)
    return min(rack, key=lambda tile: (faces[tile] in penalised, faces[tile] == JOKER, worth[tile]))


def _worth_for_opening(options: Options, hopes: dict[Tile, float]) -> dict[Tile, float]:
    faces, rack = options.faces, options.rack
    short = max(0, options.settings.opening_pairs - len(pairs_in(rack, faces)))
    twin = WORTH_OF_A_TWIN[short] if short < len(WORTH_OF_A_TWIN) else 0
    held = Counter(faces[tile] for tile in rack)
    return {
        tile: hopes.get(tile, WORTH_OF_A_MELDED_TILE)
        + twin * (held[faces[tile]] == 2)
        - COST_OF_A_POINT * number_of(faces[tile])
        for tile in rack
    }
