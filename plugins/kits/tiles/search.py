"""The best way to split a rack into runs and groups."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from oyunhane.plugins.kits.tiles.faces import (
    COLOURS,
    HIGHEST,
    JOKER,
    Face,
    Faces,
    Tile,
    Tiles,
    face_of,
    number_of,
    without,
)

# Any longer run splits into runs of these lengths.
RUN_LENGTHS = (5, 4, 3)
# The positions that a bot examines even with no budget: enough for most racks.
MIN_BUDGET = 150


class Shape(NamedTuple):
    """A run, ascending, or a group. `mask` has a bit for each face."""

    mask: int
    worth: int
    faces: tuple[Face, ...]


class Plan(NamedTuple):
    worth: int
    melds: list[Tiles]

    @property
    def tiles(self) -> list[Tile]:
        return [tile for meld in self.melds for tile in meld]


class Shapes(NamedTuple):
    """Shapes by face, best first.

    `holding[face]` has all that hold the face. `by_highest[jokers][face]` has those that this
    many jokers could complete when the face is the highest one left.
    """

    holding: tuple[tuple[Shape, ...], ...]
    by_highest: tuple[tuple[tuple[Shape, ...], ...], ...]


# The faces held at least once and those held twice, as masks, and the number of jokers.
_Holding = tuple[int, int, int]
# The total worth, and each shape with the mask of the faces that jokers stand for.
_Split = tuple[int, tuple[tuple[Shape, int], ...]]
_NOTHING: _Split = (0, ())
_YELLOWS = sum(1 << face_of(0, number) for number in range(1, HIGHEST + 1))


def shapes_by_face(worth: Callable[[Sequence[int]], int], *, high_one: bool) -> Shapes:
    """Every shape. `worth` values a meld's numbers."""
    runs = [
        tuple(face_of(colour, number) for number in range(first, first + length))
        for colour in COLOURS
        for length in RUN_LENGTHS
        for first in range(1, HIGHEST + high_one - length + 2)
    ]
    groups = [
        tuple(face_of(colour, number) for colour in colours)
        for number in range(1, HIGHEST + 1)
        for size in (4, 3)
        for colours in combinations(COLOURS, size)
    ]
    shapes = [
        Shape(sum(1 << face for face in meld), worth([number_of(face) for face in meld]), meld)
        for meld in runs + groups
    ]
    shapes.sort(key=lambda shape: -shape.worth)
    holding = tuple(tuple(s for s in shapes if face in s.faces) for face in range(JOKER))
    by_highest = tuple(
        tuple(
            tuple(s for s in held if (s.mask >> face + 1).bit_count() <= jokers)
            for face, held in enumerate(holding)
        )
        for jokers in range(3)
    )
    return Shapes(holding, by_highest)


def _meldable(held: int) -> int:
    """The faces that lie in three of a kind or in a row, with a 1 either low or high.

    A mask has four bits for each number, so a shift by 4 is the next number in the same colour.
    """
    line = held | (held & 0b1111) << JOKER
    starts = line & line >> 4 & line >> 8
    runs = starts | starts << 4 | starts << 8
    blue, black, red = held >> 1, held >> 2, held >> 3
    groups = (held & blue & (black | red) | black & red & (held | blue)) & _YELLOWS
    return held & (runs | runs >> JOKER | groups * 0b1111)


class Search:
    """Plans for racks under one indicator. Similar racks share their work.

    Plans are the best possible until `budget` positions have been examined, and greedy after that.
    """

    def __init__(self, faces: Faces, shapes: Shapes, budget: float = inf) -> None:
        self.faces = faces
        self.shapes = shapes
        self._budget = budget
        self._known: dict[_Holding, _Split] = {}

    @property
    def spent(self) -> bool:
        return self._budget <= 0

    def plan(self, rack: Tiles, using: Tile | None = None, enough: int = 0) -> Plan:
        """The best melds that leave a tile to discard. With `using`, they hold it or are none.

        The search stops early at melds that leave exactly one tile and are worth `enough`.
        """
        plan = self.cover(rack, using)
        if len(plan.tiles) < len(rack):
            return plan
        # Try keeping a joker first, as finishing on one scores most. Next try the ends of long
        # melds, which stay melds without them.
        jokers = [tile for tile in rack if self.faces[tile] == JOKER][:1]
        ends = [tile for meld in plan.melds if len(meld) > 3 for tile in (meld[0], meld[-1])]
        plans: list[Plan] = []
        for kept in dict.fromkeys([*jokers, *ends, *rack]):
            if kept == using:
                continue
            plans.append(plan := self.cover(without(rack, [kept]), using))
            if len(plan.tiles) == len(rack) - 1 and plan.worth >= enough:
                return plan
            if self.spent and len(plans) > 1:
                break
        return max(plans, key=lambda plan: plan.worth)

    def cover(self, rack: Tiles, using: Tile | None = None) -> Plan:
        """As `plan`, but the melds may take the whole rack."""
        once = twice = jokers = 0
        for tile in rack:
            if (face := self.faces[tile]) == JOKER:
                jokers += 1
            else:
                twice |= once & 1 << face
                once |= 1 << face
        if using is not None and self.faces[using] != JOKER:
            shapes = self.shapes.holding[self.faces[using]]
            worth, split = self._meld(shapes, once, twice, jokers, _NOTHING)
        else:
            worth, split = self._best(once, twice, jokers)
        return Plan(worth, self._fill(split, rack, using))

    def _best(self, once: int, twice: int, jokers: int) -> _Split:
        """Either the highest face is left over, or it lies in one of its shapes."""
        if not jokers:
            # Dropping the faces that cannot be melded lets many racks share one cache entry.
            once = _meldable(once)
            twice &= once
        if not once:
            return _NOTHING
        best = self._known.get((once, twice, jokers))
        if best is None:
            face = once.bit_length() - 1
            others = ~(1 << face)
            if self._budget > 0:
                self._budget -= 1
                best = self._best(once & others, twice & others, jokers)
                best = self._meld(self.shapes.by_highest[jokers][face], once, twice, jokers, best)
            else:
                best = self._greedy(face, once, twice, jokers)
            self._known[once, twice, jokers] = best
        return best

    def _meld(
        self, shapes: Sequence[Shape], once: int, twice: int, jokers: int, best: _Split
    ) -> _Split:
        """Improve on `best` with a split that has one of these shapes.

        A joker is tried only for a missing face. Using it for a held face gains nothing, since the
        joker and that tile could be swapped.
        """
        absent = ~once
        for shape in shapes:
            mask = shape[0]
            needed = (mask & absent).bit_count()
            if needed <= jokers:
                worth, rest = self._best(
                    once & ~mask | twice & mask, twice & ~mask, jokers - needed
                )
                if worth + shape[1] > best[0]:
                    best = (worth + shape[1], ((shape, mask & absent), *rest))
        return best

    def _greedy(self, face: Face, once: int, twice: int, jokers: int) -> _Split:
        """Take the first whole shape, and look at nothing else."""
        for shape in self.shapes.by_highest[0][face]:
            if (mask := shape[0]) & once == mask:
                worth, rest = self._best(once & ~mask | twice & mask, twice & ~mask, jokers)
                return worth + shape.worth, ((shape, 0), *rest)
        return self._best(once ^ 1 << face, twice & ~(1 << face), jokers)

    def _fill(
        self, split: Sequence[tuple[Shape, int]], rack: Tiles, using: Tile | None
    ) -> list[Tiles]:
        """Give each shape its tiles, with `using` ahead of its twin."""
        stock: dict[Face, list[Tile]] = {}
        for tile in sorted(rack, key=lambda tile: tile == using):
            stock.setdefault(self.faces[tile], []).append(tile)
        melds = [
            tuple([stock[JOKER if wild >> face & 1 else face].pop() for face in shape.faces])
            for shape, wild in split
        ]
        if melds and using is not None and using in stock[self.faces[using]]:
            # A joker that no meld needs can still replace a tile.
            melds[0] = (*melds[0][:-1], using)
        return melds
