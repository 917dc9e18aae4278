"""What a format knows: who is in, and what has been played.

An entrant is a number from 1, which is also their seed.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct


class Game(Struct, frozen=True, omit_defaults=True):
    """`places` and `scores` are by entrant, of those who came. `bots` has the bots' places."""

    places: dict[int, int]
    absent: tuple[int, ...] = ()
    bots: tuple[int, ...] = ()
    scores: dict[int, float] = {}
    by_hand: bool = False

    def points(self, entrant: int, sides: int) -> float:
        """First place is `sides - 1` and last is 0. Those who tie share the mean."""
        if entrant not in self.places:
            return 0
        own, places = self.places[entrant], [*self.places.values(), *self.bots]
        return sides - 1 - sum(place < own for place in places) - (places.count(own) - 1) / 2


class Meeting(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The entrants of one table, of whom the first moves first. One entrant alone has a bye.

    `board` counts from 0 in each round. In a knockout, `going_on` of them reach the next.
    """

    round: int
    board: int
    entrants: tuple[int, ...]
    going_on: int = 0
    games: tuple[Game, ...] = ()
    finished: bool = False

    @property
    def is_bye(self) -> bool:
        return len(self.entrants) == 1

    @property
    def was_played(self) -> bool:
        return any(len(game.places) > 1 for game in self.games)

    def points(self, entrant: int, sides: int = 2) -> float:
        return sum(game.points(entrant, sides) for game in self.games)

    def opponent(self, entrant: int) -> int:
        return sum(self.entrants) - entrant


class Field(Struct, frozen=True, kw_only=True):
    """A table has `sides` entrants. `round` is the latest that was paired, of `rounds`."""

    sides: int
    count: int
    withdrawn: frozenset[int] = frozenset()
    meetings: Sequence[Meeting] = ()
    round: int = 0
    rounds: int = 0
    best_of: int = 1

    @property
    def entrants(self) -> range:
        return range(1, self.count + 1)

    @property
    def active(self) -> list[int]:
        return [entrant for entrant in self.entrants if entrant not in self.withdrawn]

    def results(self) -> dict[int, list[Meeting]]:
        """Each entrant's finished meetings, in order."""
        results: dict[int, list[Meeting]] = {entrant: [] for entrant in self.entrants}
        for meeting in self.meetings:
            for entrant in meeting.entrants if meeting.finished else ():
                results[entrant].append(meeting)
        return results

    def next_round(self, tables: Iterable[Sequence[int]]) -> list[Meeting]:
        return [
            Meeting(round=self.round + 1, board=board, entrants=(*table,), finished=len(table) == 1)
            for board, table in enumerate(tables)
        ]

    def with_colours(self, tables: Iterable[Sequence[int]]) -> list[list[int]]:
        """Put first, at each table, whoever has been first the least for the games they played."""
        balance: Counter[int] = Counter()
        for meeting in self.meetings:
            if meeting.was_played:
                balance[meeting.entrants[0]] += len(meeting.entrants)
                balance.subtract(meeting.entrants)
        return [sorted(table, key=balance.__getitem__) for table in tables]


class Standing(NamedTuple):
    rank: int
    entrant: int
    points: float
    tiebreaks: tuple[float, ...]


def ranked(scores: Mapping[int, Sequence[float]], signs: Sequence[int] = ()) -> list[Standing]:
    """Order by points and then tie-breaks. More is better, unless that one's sign is -1."""
    keys = {
        entrant: [-value * (signs[at] if signs else 1) for at, value in enumerate(values)]
        for entrant, values in scores.items()
    }
    standings: list[Standing] = []
    for place, entrant in enumerate(sorted(keys, key=keys.__getitem__), 1):
        is_level = standings and keys[standings[-1].entrant] == keys[entrant]
        points, *tiebreaks = scores[entrant]
        rank = standings[-1].rank if is_level else place
        standings.append(Standing(rank, entrant, points, tuple(tiebreaks)))
    return standings
