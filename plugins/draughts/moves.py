"""Finding the legal moves, and checking a path that a player sent."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from oyunhane.plugins.draughts.board import Path, Position, squares_of
from oyunhane.plugins.draughts.gait import Gait
from oyunhane.plugins.draughts.variant import Variant

Move = tuple[Path, int]  # one route, and the set of pieces that it takes
Meter = Callable[[int], object]
# Captures of equal length by one piece: by the lane reached and the foes left, the stops before.
# Those are bytes because tens of thousands of tuples would set off the garbage collector.
Chains = dict[int, dict[int, bytes]]


def legal_moves(variant: Variant, position: Position) -> list[Move]:
    """One route for each distinct start, end and set of taken pieces."""
    return captures(variant, position) or list(plain_moves(variant, position))


def plain_moves(variant: Variant, position: Position) -> Iterator[Move]:
    """The moves that take nothing, which are legal only when there is no capture."""
    occupied, kings, gaits = position.own | position.foes, position.kings, variant.gaits(position)
    for start in squares_of(position.own):
        for line in gaits[kings >> start & 1].slides[start]:
            for end in line:
                if occupied >> end & 1:
                    break
                yield (start, end), 0


def captures(variant: Variant, position: Position, meter: Meter | None = None) -> list[Move]:
    """The captures that take the most pieces.

    `meter` hears how many positions are about to be examined, and may raise to stop the search.
    """
    foes, kings, gaits = position.foes, position.kings, variant.gaits(position)
    most = 1
    longest: list[tuple[Gait, int, Chains]] = []
    for start in squares_of(position.own):
        gait = gaits[kings >> start & 1]
        if not gait.targets[start] & foes:
            continue
        obstacles = variant.obstacles(position, start)
        chains: Chains = {start: {foes: b""}}
        length = 0
        while longer := _extend(chains, gait, obstacles, meter):
            chains = longer
            length += 1
        if length > most:
            most, longest = length, []
        if length == most:
            longest.append((gait, obstacles, chains))
    return [move for found in longest for move in _finish(foes, *found)]


def _extend(chains: Chains, gait: Gait, obstacles: int, meter: Meter | None) -> Chains:
    """Every way to take one more piece. Routes that meet are merged, or they would multiply."""
    if meter:
        meter(sum(map(len, chains.values())))
    longer: Chains = defaultdict(dict)
    for lane, routes in chains.items():
        stops = gait.lanes[lane]
        for foes, route in routes.items():
            occupied = obstacles | foes
            for square, bit, sights in stops:
                if bit & occupied:
                    break
                for line, jumps in sights:
                    victim, behind = jumps[line & occupied]
                    if victim & foes:
                        longer[behind][foes ^ victim] = route + square
    return longer


def _finish(foes: int, gait: Gait, obstacles: int, chains: Chains) -> Iterator[Move]:
    ends = set()
    for lane, routes in chains.items():
        for left, route in routes.items():
            for square, bit, _ in gait.lanes[lane]:
                if bit & (obstacles | left):
                    break
                if (left, square) not in ends:
                    ends.add((left, square))
                    yield tuple(route + square), foes ^ left


def is_plain_move(variant: Variant, position: Position, path: Path) -> bool:
    return (path, 0) in plain_moves(variant, position)


def victims(variant: Variant, position: Position, path: Path) -> Path:
    """The squares of the pieces that a path takes, in order. Empty unless each leg is a jump.

    This walks the one path and searches nothing, so it does not know if a longer capture exists.
    """
    if not position.own >> path[0] & 1:
        return ()
    gait, obstacles = variant.gait(position, path[0]), variant.obstacles(position, path[0])
    foes, back = position.foes, None
    taken: list[int] = []
    for here, there in pairwise(path):
        way = next((way for way, line in gait.leaps[here].items() if there in line), None)
        if way is None or way == back:
            return ()
        line = gait.leaps[here][way]
        met = [
            square for square in line[: line.index(there) + 1] if (obstacles | foes) >> square & 1
        ]
        if len(met) != 1 or met[0] == there or not foes >> met[0] & 1:
            return ()
        taken += met
        foes ^= 1 << met[0]
        back = (-way[0], -way[1])
    return tuple(taken)
