"""A 101 player, which sees only its own view."""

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

# What a tile of a pair is worth, as a prospect, by how many more pairs an opening needs.
WORTH_OF_A_PAIR = (400, 400, 150, 30)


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
        return found[0] if found else None

    def cost(option: Option) -> tuple[bool, int]:
        left = without(options.rack, option.tiles)
        return len(left) > 1, rack_value(left, options.faces)

    return min(found, key=cost, default=None)


def _least_useful(options: Options) -> Tile:
    faces, rack, view = options.faces, options.rack, options.view
    face_up = (*view.face_up, *chain(*(meld.tiles for meld in options.table)))
    spare = without(rack, options.search.cover(rack).tiles)
    hopes = prospects(options.search, rack, spare, face_up)
    if options.opened == "none":
        twins = pairs_in(rack, faces)
        short = options.settings.opening_pairs - len(twins)
        bonus = WORTH_OF_A_PAIR[short] if 0 <= short < len(WORTH_OF_A_PAIR) else 0
        paired = {tile for pair in twins if faces[pair[1]] != JOKER for tile in pair}
        keep = {t: hopes.get(t, 1000) + bonus * (t in paired) for t in rack}
    else:
        chance = view.pile_count // len(POSITIONS) / (len(TILES) - len(rack) - len(face_up))
        chance *= options.opened == "sets"
        keep = {t: hopes.get(t, 0) * chance / 3 - number_of(faces[t]) for t in rack}
    penalised = penalised_faces(options.table, faces)
    return min(rack, key=lambda tile: (faces[tile] in penalised, faces[tile] == JOKER, keep[tile]))
