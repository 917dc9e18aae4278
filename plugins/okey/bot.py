"""A Classic Okey player, which sees only its own view.

It finds the split that melds the most tiles, and plays for pairs when those are nearer a finish. It
throws the loose tile that the unseen tiles are least likely to help. Its discards reach only an
opponent, so it plays the same with a partner.
"""

from collections import Counter

from oyunhane.plugins.kits.tiles.faces import JOKER, TOKENS, Tile, Tiles, tokens_of, without
from oyunhane.plugins.kits.tiles.melds import pairs_in
from oyunhane.plugins.kits.tiles.potential import tile_potential
from oyunhane.plugins.kits.tiles.search import MIN_BUDGET, Plan, Search, shapes_by_face
from oyunhane.plugins.kits.tiles.wire import Discard, Draw
from oyunhane.plugins.okey.wire import RACK_SIZE, Finish, OkeyAction, OkeyView, ShowIndicator

SHAPES = shapes_by_face(len, high_one=True)
# For each number of pairs, the number of tiles in runs and groups that is as close to a finish.
WORTH_OF_PAIRS = (0, 0, 0, 0, 0, 7, 12, RACK_SIZE)


def choose(view: OkeyView, budget: int) -> OkeyAction:
    if view.can_show_indicator:
        return ShowIndicator()
    search, rack = Search(view.faces, SHAPES, max(budget, MIN_BUDGET)), view.held
    if view.phase == "draw":
        return Draw("discard" if _wants(search, rack, view.offered) else "pile")
    plan = best_plan(search, rack)
    return finish_with(rack, plan) or Discard(TOKENS[_least_useful(search, view, plan)])


def find_finish(view: OkeyView) -> Finish | None:
    """A finish, whenever the rack allows one."""
    return finish_with(view.held, best_plan(Search(view.faces, SHAPES), view.held))


def best_plan(search: Search, rack: Tiles) -> Plan:
    """Runs and groups, or pairs where those are nearer to a finish."""
    melds = search.plan(rack) if len(rack) > RACK_SIZE else search.cover(rack)
    pairs = pairs_in(rack, search.faces)
    worth = WORTH_OF_PAIRS[len(pairs)]
    return Plan(worth, pairs) if worth > melds.worth else melds


def is_for_pairs(plan: Plan) -> bool:
    return bool(plan.melds) and len(plan.melds[0]) == 2


def finish_with(rack: Tiles, plan: Plan) -> Finish | None:
    if plan.worth < RACK_SIZE:
        return None
    (thrown,) = without(rack, plan.tiles)
    return Finish(TOKENS[thrown], tuple(map(tokens_of, plan.melds)))


def _wants(search: Search, rack: Tiles, offered: Tile) -> bool:
    if search.faces[offered] == JOKER:
        return True
    return best_plan(search, rack).worth < best_plan(search, (*rack, offered)).worth


def _least_useful(search: Search, view: OkeyView, plan: Plan) -> Tile:
    faces, rack = search.faces, view.held
    spare = without(rack, plan.tiles)
    if is_for_pairs(plan):
        gone = Counter(faces[tile] for tile in view.face_up)
        return max(spare, key=lambda tile: gone[faces[tile]])
    potential = tile_potential(search, rack, spare, view.face_up)
    return min(spare, key=lambda tile: (faces[tile] == JOKER, potential[tile]))
