"""How likely the next player is to have a use for a discard."""

from collections import Counter

from oyunhane.plugins.kits.tiles.faces import Face, tiles_of
from oyunhane.plugins.kits.tiles.hand import POSITIONS
from oyunhane.plugins.kits.tiles.search import Shapes
from oyunhane.plugins.kits.tiles.wire import HandView

# A player seldom holds, or wants, a face that they have thrown away.
THROWN_WEIGHT = 0.25
# A face lies in six melds of three, and each has two copies of two other faces.
MOST_WAYS = 6 * 2 * 2


def risk(face: Face, view: HandView, shapes: Shapes, unseen: Counter[Face]) -> float:
    """From 0 to 1, by the pairs of unseen tiles with which this face would make a meld."""
    assert view.turn
    faces = view.faces
    thrown = {faces[tile] for tile in tiles_of(view.discards[view.turn % len(POSITIONS)])}
    ways = 0.0
    for shape in shapes.holding[face]:
        if len(shape.faces) == 3:
            one, other = (partner for partner in shape.faces if partner != face)
            ways += unseen[one] * unseen[other] * THROWN_WEIGHT ** len(thrown & {*shape.faces})
    return ways / MOST_WAYS
