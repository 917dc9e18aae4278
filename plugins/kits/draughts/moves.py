"""Finding the legal moves, and checking a path that a player sent."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from oyunhane.plugins.kits.draughts.board import Path, Position, squares_of
from oyunhane.plugins.kits.draughts.move_table import MoveTable
from oyunhane.plugins.kits.draughts.variant import Variant

Move = tuple[Path, int]  # one route, and the set of pieces that it takes
SearchCounter = Callable[[int], object]
# One piece's captures of equal length. `chains[landing][enemy pieces left]` is the route so far.
# Routes are bytes because tens of thousands of tuples would trigger the garbage collector.
Chains = dict[int, dict[int, bytes]]


def legal_moves(variant: Variant, position: Position) -> list[Move]:
    """One route for each distinct start, end and set of taken pieces."""
    if can_capture(variant, position):
        return captures(variant, position)
    return plain_moves(variant, position)


def plain_moves(variant: Variant, position: Position) -> list[Move]:
    """The moves that take nothing, which are legal only when there is no capture."""
    movers, kings, move_tables = position.own, position.kings, variant.move_tables(position)
    occupied = movers | position.enemy
    found: list[Move] = []
    while movers:
        start = movers.bit_length() - 1
        movers ^= 1 << start
        for line in move_tables[kings >> start & 1].step_rays[start]:
            for end in line:
                if occupied >> end & 1:
                    break
                found.append(((start, end), 0))
    return found


def can_capture(variant: Variant, position: Position) -> bool:
    """Much faster than listing the captures, since it tries all the men at once."""
    own, enemy = position.own, position.enemy
    occupied, kings = own | enemy, own & position.kings
    empty = ~occupied
    for step, starts in variant.men[position.white_moves].short_jumps:
        if step > 0:
            if ((own & starts) << step & enemy) << step & empty:
                return True
        elif ((own & starts) >> -step & enemy) >> -step & empty:
            return True
    while kings:
        square = kings.bit_length() - 1
        kings ^= 1 << square
        for line, jumps in variant.king.landings[square][0][2]:
            if jumps[line & occupied][0] & enemy:
                return True
    return False


def captures(
    variant: Variant, position: Position, count_positions: SearchCounter | None = None
) -> list[Move]:
    """The captures that take the most pieces.

    `count_positions` is given the number of positions that are about to be examined. It may raise
    to stop the search.
    """
    enemy, kings, move_tables = position.enemy, position.kings, variant.move_tables(position)
    most = 1
    longest: list[tuple[MoveTable, int, Chains]] = []
    for start in squares_of(position.own):
        move_table = move_tables[kings >> start & 1]
        if not move_table.targets[start] & enemy:
            continue
        obstacles = variant.obstacles(position, start)
        chains: Chains = {start: {enemy: b""}}
        length = 0
        while longer := _extend(chains, move_table, obstacles, count_positions):
            chains = longer
            length += 1
        if length > most:
            most, longest = length, []
        if length == most:
            longest.append((move_table, obstacles, chains))
    return [move for found in longest for move in _completed_moves(enemy, *found)]


def _extend(
    chains: Chains, move_table: MoveTable, obstacles: int, count_positions: SearchCounter | None
) -> Chains:
    """Every way to take one more piece. Routes that meet are merged, or they would multiply."""
    if count_positions:
        count_positions(sum(map(len, chains.values())))
    longer: Chains = defaultdict(dict)
    for landing, routes in chains.items():
        stops = move_table.landings[landing]
        for enemy, route in routes.items():
            occupied = obstacles | enemy
            for square, bit, lookups in stops:
                if bit & occupied:
                    break
                for line, jumps in lookups:
                    jumped, behind = jumps[line & occupied]
                    if jumped & enemy:
                        longer[behind][enemy ^ jumped] = route + square
    return longer


def _completed_moves(
    enemy: int, move_table: MoveTable, obstacles: int, chains: Chains
) -> Iterator[Move]:
    ends = set()
    for landing, routes in chains.items():
        for left, route in routes.items():
            for square, bit, _ in move_table.landings[landing]:
                if bit & (obstacles | left):
                    break
                if (left, square) not in ends:
                    ends.add((left, square))
                    yield tuple(route + square), enemy ^ left


def captured_squares(variant: Variant, position: Position, path: Path) -> Path:
    """The squares of the pieces that a path takes, in order. Empty unless each leg is a jump.

    This walks the one path and searches nothing, so it does not know if a longer capture exists.
    """
    if not position.own >> path[0] & 1:
        return ()
    move_table, obstacles = (
        variant.move_table(position, path[0]),
        variant.obstacles(position, path[0]),
    )
    enemy, back = position.enemy, None
    taken: list[int] = []
    for here, there in pairwise(path):
        direction = next(
            (direction for direction, line in move_table.jump_rays[here].items() if there in line),
            None,
        )
        if direction is None or direction == back:
            return ()
        line = move_table.jump_rays[here][direction]
        met = [
            square for square in line[: line.index(there) + 1] if (obstacles | enemy) >> square & 1
        ]
        if len(met) != 1 or met[0] == there or not enemy >> met[0] & 1:
            return ()
        taken += met
        enemy ^= 1 << met[0]
        back = (-direction[0], -direction[1])
    return tuple(taken)
