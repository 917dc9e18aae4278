"""How near a rack is to a finish, measured by counting the finishes that it could grow into.

A finish counts for the product of its 14 tiles' weights. A tile that is held weighs `HELD`, and one
that is missing weighs as many as there are copies of it to draw. The sum therefore rises with fewer
missing tiles, with more ways to complete each set, and with tiles that serve several plans.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import prod

from oyunhane.plugins.kits.tiles.faces import JOKER, Face
from oyunhane.plugins.okey.wire import RACK_SIZE

HELD = 40
MAX_MISSING_FROM_A_SET = 2
# One integer holds a count for each number of tiles, at this many bits for each. Multiplying two
# such integers adds their numbers of tiles and multiplies their counts, all in one operation.
BITS = 128
UP_TO_A_RACK = (1 << BITS * (RACK_SIZE + 1)) - 1

# The faces held at least once and those held twice, as masks, and the number of jokers.
Holding = tuple[int, int, int]
# The start of a set: the mask of its held faces and its jokers, with the ways to complete it.
Start = tuple[int, int, int]


class OutOfBudget(Exception):
    """The count needs more positions than its budget allows."""


class FinishCounter:
    """Counts for `rack` and its parts. `sets` are the faces of each set that a finish may have."""

    def __init__(
        self, rack: list[Face], sets: Iterable[tuple[Face, ...]], copies: Counter[Face], budget: int
    ) -> None:
        self._budget = budget
        self._known: dict[Holding, int] = {}
        missing = defaultdict[tuple[int, int], set[tuple[Face, ...]]](set)
        for held, jokers, to_draw in _starts(set(rack), rack.count(JOKER), sets):
            missing[held, jokers].add(to_draw)
        self._by_highest = defaultdict[Face, list[Start]](list)
        for (held, jokers), choices in missing.items():
            size = held.bit_count() + jokers
            ways = sum(
                prod(map(copies.__getitem__, to_draw)) << BITS * (size + len(to_draw))
                for to_draw in choices
            )
            if ways:
                self._by_highest[held.bit_length() - 1].append((held, jokers, ways * HELD**size))

    def count(self, rack: Iterable[Face]) -> int:
        """Raises `OutOfBudget` once this counter has examined too many positions."""
        once = twice = jokers = 0
        for face in rack:
            if face == JOKER:
                jokers += 1
            else:
                twice |= once & 1 << face
                once |= 1 << face
        return self._ways(once, twice, jokers) >> BITS * RACK_SIZE

    def _ways(self, once: int, twice: int, jokers: int) -> int:
        """Either the highest face is left over, or it lies in one of the sets that it starts."""
        if not once:
            return 1
        ways = self._known.get((once, twice, jokers))
        if ways is None:
            if len(self._known) >= self._budget:
                raise OutOfBudget
            face = once.bit_length() - 1
            ways = self._ways(once ^ 1 << face, twice & ~(1 << face), jokers)
            for held, wild, completions in self._by_highest[face]:
                if held & once == held and wild <= jokers:
                    rest = self._ways(once & ~held | twice & held, twice & ~held, jokers - wild)
                    ways += completions * rest
            self._known[once, twice, jokers] = ways = ways & UP_TO_A_RACK
        return ways


def _starts(
    rack: set[Face], jokers: int, sets: Iterable[tuple[Face, ...]]
) -> Iterator[tuple[int, int, tuple[Face, ...]]]:
    """Each way to begin each set: the mask of the faces used, the jokers, and the faces to draw."""
    for faces in sets:
        held = [face for face in faces if face in rack]
        for size in range(max(1, len(faces) - jokers - MAX_MISSING_FROM_A_SET), len(held) + 1):
            for used in combinations(held, size):
                mask = sum(1 << face for face in used)
                absent = sorted(face for face in faces if face not in used)
                for wild in range(min(jokers, len(absent)) + 1):
                    if len(absent) - wild <= MAX_MISSING_FROM_A_SET:
                        for to_draw in combinations(absent, len(absent) - wild):
                            yield mask, wild, to_draw
