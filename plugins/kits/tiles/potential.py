"""Which of a rack's tiles are likely to be of use later."""

from collections import Counter
from collections.abc import Sequence

from oyunhane.plugins.kits.tiles.faces import JOKER, TILES, Face, Tile, Tiles, without
from oyunhane.plugins.kits.tiles.search import Search

# A near meld is one that lacks a tile. It counts for less if it would take a tile from a finished
# meld, or if it needs two more draws.
FROM_MELD_WEIGHT = 0.3
TWO_DRAWS_WEIGHT = 0.03
# The search looks one draw ahead. Near melds are added to it to account for later draws.
NEAR_MELD_WEIGHT = 0.5


def tile_potential(search: Search, rack: Tiles, spare: Tiles, face_up: Tiles) -> dict[Tile, float]:
    """For each spare tile, the worth that it may bring, summed over the tiles yet to be seen."""
    faces = search.faces
    unseen = without(tuple(TILES), rack + face_up)
    copies = Counter(faces[tile] for tile in unseen)
    support = dict.fromkeys((faces[tile] for tile in rack), FROM_MELD_WEIGHT)
    support |= dict.fromkeys((faces[tile] for tile in spare), 1.0)
    potential = {tile: _near_melds(search, faces[tile], support, copies) for tile in spare}
    for tile in spare:
        if sum(faces[other] == faces[tile] for other in spare) == 2:
            potential[tile] *= FROM_MELD_WEIGHT
    gains = _gains(search, rack, spare, unseen, copies)
    return {tile: NEAR_MELD_WEIGHT * potential[tile] + gains[tile] for tile in spare}


def _near_melds(
    search: Search, face: Face, support: dict[Face, float], copies: Counter[Face]
) -> float:
    potential = 0.0
    for shape in search.shapes.holding[face] if face != JOKER else ():
        if len(shape.faces) == 3:
            one, other = (partner for partner in shape.faces if partner != face)
            potential += shape.worth * (
                support.get(one, 0) * copies[other]
                + support.get(other, 0) * copies[one]
                + TWO_DRAWS_WEIGHT * copies[one] * copies[other]
            )
    return potential


def _gains(
    search: Search, rack: Tiles, spare: Tiles, unseen: Sequence[Tile], copies: Counter[Face]
) -> Counter[Tile]:
    """Try each draw, and credit what it gains to the spare tiles that it brings into melds."""
    faces, gains = search.faces, Counter[Tile]()
    worth = search.cover(rack).worth
    for face, draw in {faces[tile]: tile for tile in unseen}.items():
        if search.spent:
            # Counting only some of the draws would favour the tiles that they suit, so count none.
            return Counter()
        plan = search.cover((*rack, draw), using=draw)
        if plan.worth > worth:
            left = [faces[tile] for tile in without(rack, plan.tiles)]
            for tile in spare:
                if faces[tile] not in left:
                    gains[tile] += copies[face] * (plan.worth - worth)
    return gains
