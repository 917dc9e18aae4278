from functools import cache
from itertools import combinations
from random import Random

import pytest

from oyunhane.plugins.kits.tiles.faces import JOKER, TILES, faces_under, number_of, tiles_of
from oyunhane.plugins.kits.tiles.melds import is_group, is_run
from oyunhane.plugins.kits.tiles.search import Search, shapes_by_face
from tests.plugins.kits.tiles.notation import INDICATOR, tiles

FACES = faces_under(*tiles_of([INDICATOR]))
SHAPES = shapes_by_face(len, high_one=True)
# Few numbers, so that melds overlap, and on both sides of the high 1.
CROWDED = [t for t in TILES if FACES[t] == JOKER or number_of(FACES[t]) in (11, 12, 13, 1, 2)]


def is_meld(meld):
    shown = [FACES[tile] for tile in meld]
    return is_group(shown) or is_run(shown, high_one=True)


def most_tiles_melded(rack):
    """By trying every subset."""
    found = [set(m) for size in range(3, 8) for m in combinations(rack, size) if is_meld(m)]

    @cache
    def best(left):
        return max((len(meld) + best(left - meld) for meld in found if meld <= left), default=0)

    return best(frozenset(rack))


@pytest.mark.parametrize("jokers", ["", "J", "J J'"])
def test_the_search_melds_as_many_tiles_as_brute_force(jokers):
    rng = Random(jokers)
    for _ in range(25):
        rack = tuple({*tiles_of(tiles(jokers)), *rng.sample(CROWDED, 8)})
        assert Search(FACES, SHAPES).cover(rack).worth == most_tiles_melded(rack)


@pytest.mark.parametrize("budget", [0, 10, 10_000])
def test_a_plan_is_legal_on_any_budget_and_leaves_a_tile(budget):
    rng = Random(budget)
    for _ in range(30):
        rack = tuple(rng.sample(CROWDED, 15))
        plan = Search(FACES, SHAPES, budget).plan(rack, using=rack[0])
        assert all(map(is_meld, plan.melds))
        assert len(set(plan.tiles)) == len(plan.tiles) == plan.worth
        assert set(plan.tiles) < set(rack)
        assert rack[0] in plan.tiles or not plan.melds


def test_a_joker_that_must_be_used_replaces_a_tile_of_a_full_group():
    rack = tiles_of(tiles("Y9 B9 K9 R9 J"))
    assert rack[-1] in Search(FACES, SHAPES).plan(rack, using=rack[-1]).tiles
