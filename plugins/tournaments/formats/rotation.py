"""A rotation: new tables each round, with as few repeated meetings as can be found."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations
from math import ceil
from random import Random

from oyunhane.plugins.tournaments.formats.field import Field, Meeting, Standing, ranked

Tables = list[list[int]]
Met = dict[int, Counter[int]]

USUAL_ROUNDS = 4
SWAPS_TRIED = 6_000
# For each power of two, the polynomial that makes the numbers below it a finite field.
POLYNOMIALS = {4: 0x7, 8: 0xB, 16: 0x13, 32: 0x25, 64: 0x43, 128: 0x83, 256: 0x11B}


def rounds(field: Field) -> int:
    return USUAL_ROUNDS


def pair(field: Field) -> list[Meeting]:
    """The tables differ in size by one at most."""
    if field.round >= field.rounds:
        return []
    met: Met = defaultdict(Counter)
    for meeting in field.meetings:
        for one, other in permutations(meeting.entrants, 2):
            met[one][other] += 1
    tables = min(
        _designs(field.active, field.sides, field.round),
        key=lambda design: sum(_repeats(met, table) for table in design),
    )
    _improve(tables, met, Random(field.round))
    return field.next_round(field.with_colours(tables))


def standings(field: Field) -> list[Standing]:
    """Points, the game's own totals, and first places."""
    scores: dict[int, list[float]] = {entrant: [0, 0, 0] for entrant in field.entrants}
    agreement = 0
    for game in (game for meeting in field.meetings for game in meeting.games):
        for entrant, place in game.places.items():
            score = scores[entrant]
            score[0] += game.points(entrant, field.sides)
            score[1] = round(score[1] + game.scores.get(entrant, 0), 6)
            score[2] += place == 1
        for one, other in permutations(game.scores, 2):
            if game.scores[one] > game.scores[other]:
                ahead = game.places[other] - game.places[one]
                agreement += (ahead > 0) - (ahead < 0)
    return ranked(scores, (1, -1 if agreement < 0 else 1, 1))


def _designs(entrants: list[int], sides: int, turn: int) -> Iterator[Tables]:
    """The entrants stand in columns, and each column moves along the tables at its own pace.

    In a finite field, two who have met then never meet again. Those of one column never meet at
    all, so the second design seats them together.
    """
    count = ceil(len(entrants) / sides)
    tables: Tables = [[] for _ in range(count)]
    for index, entrant in enumerate(entrants):
        column, row = divmod(index, count)
        tables[_moved(row, column % count, turn % count, count)].append(entrant)
    yield tables
    edges = [len(entrants) * table // count for table in range(count + 1)]
    yield [entrants[edges[table] : edges[table + 1]] for table in range(count)]


def _moved(row: int, pace: int, turns: int, count: int) -> int:
    """`row + pace * turns`, in the finite field of that size if it is a power of two."""
    if count not in POLYNOMIALS:
        return (row + pace * turns) % count
    while turns:
        row ^= pace * (turns & 1)
        pace, turns = pace << 1, turns >> 1
        pace ^= POLYNOMIALS[count] * (pace >= count)
    return row


def _repeats(met: Met, table: list[int]) -> int:
    """A third meeting is worse than two second ones."""
    return sum(met[one].get(other, 0) ** 2 for one, other in combinations(table, 2))


def _improve(tables: Tables, met: Met, rng: Random) -> None:
    """Swap people away from tables that have a repeat, whenever that is no worse."""
    costs = [_repeats(met, table) for table in tables]
    flawed = [index for index, cost in enumerate(costs) if cost]
    for _ in range(SWAPS_TRIED if len(tables) > 1 else 0):
        if not flawed:
            return
        a, b = rng.choice(flawed), rng.randrange(len(tables))
        one, other = tables[a][:], tables[b][:]
        i, j = rng.randrange(len(one)), rng.randrange(len(other))
        one[i], other[j] = other[j], one[i]
        after = _repeats(met, one), _repeats(met, other)
        if a != b and sum(after) <= costs[a] + costs[b]:
            tables[a], tables[b], (costs[a], costs[b]) = one, other, after
            flawed = [index for index in dict.fromkeys((*flawed, b)) if costs[index]]
