"""Choosing who plays together and where they sit, among those who asked for the same terms.

All of it is pure.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from heapq import merge
from itertools import chain
from random import Random

from oyunhane.kernel import TablePlan
from oyunhane.plugins.lobby.entries import Entry

# A newcomer is rated 25, with a standard deviation of about 8.
FIRST_RATING_GAP = 3.0
RATING_GAP_PER_SECOND = 0.5

Avoided = Callable[[str], Collection[str]]
# One person, or two who name each other.
Party = tuple[Entry, ...]


def groups(
    entries: Sequence[Entry], seats: int, now: int, avoided: Avoided
) -> Iterator[list[Entry]]:
    """Each party in turn, longest wait first, takes the best of the others that are left.

    A group is smaller than `seats` only if all in it have agreed to bots, or if the bots of one
    are due, and then it has only those who would play with bots.
    """
    parties = [each for each in _parties(entries) if not _clash(each[:1], each[1:], avoided)]
    left = dict.fromkeys(parties)
    by_rating = sorted(parties, key=_rating)
    for first in parties:
        if first not in left:
            continue
        others = left if first[0].rating is None else _closest(first, by_rating, now)
        group = _fill(first, (each for each in others if each in left), seats, avoided)
        if _size(group) < seats and not all(entry.accepts_bots for entry in chain(*group)):
            is_due = any(entry.bots_at is not None and entry.bots_at <= now for entry in first)
            if not (is_due and _would_play_bots(first)):
                continue
            group = _fill(first, filter(_would_play_bots, left), seats, avoided)
        for party in group:
            del left[party]
        yield list(chain(*group))


def seating(group: Sequence[Entry], plan: TablePlan, rng: Random) -> dict[int, str]:
    """Positions are drawn, so that nobody can choose a colour, or a partner who did not agree.

    A pair takes a side. Among rated singles, the strongest gets the weakest as a partner.
    """
    parties = _parties(group)
    singles = [party for party in parties if len(party) == 1]
    pairs = [party for party in parties if len(party) == 2]
    if has_pairs(plan) and group[0].rating is not None:
        rng.shuffle(singles)  # So that equal ratings are drawn too.
        singles.sort(key=_rating)
        while len(singles) > 1:
            pairs.append(singles.pop() + singles.pop(0))
    seats: dict[int, str] = {}
    for pair, side in zip(pairs, rng.sample(plan.sides, len(pairs)), strict=True):
        seats.update(zip(rng.sample(side, 2), (entry.user_id for entry in pair), strict=True))
    free = [position for position in plan.positions if position not in seats]
    rng.shuffle(free)
    seats.update(zip(free, (entry.user_id for entry in chain(*singles)), strict=False))
    return dict(sorted(seats.items()))


def has_pairs(plan: TablePlan) -> bool:
    """Whether everyone at the table has one partner."""
    return [len(side) for side in plan.sides] == [2] * -(-len(plan.positions) // 2)


def _parties(entries: Sequence[Entry]) -> list[Party]:
    """A pair stands where the first of them does. Whoever is not named in return is left out."""
    left = {entry.user_id: entry for entry in entries}
    parties: list[Party] = []
    for entry in entries:
        if entry.partner_id is None:
            parties.append((entry,))
        elif (partner := left.get(entry.partner_id)) and partner.partner_id == entry.user_id:
            parties.append((left.pop(entry.user_id), partner))
    return parties


def _fill(first: Party, others: Iterable[Party], seats: int, avoided: Avoided) -> list[Party]:
    group = [first]
    for party in others:
        if _size(group) == seats:
            break
        kept = group
        if _size(group) + len(party) > seats:
            # A pair that finds one seat takes that of the last single too, and fills the table.
            last = next((each for each in reversed(group[1:]) if len(each) == 1), None)
            kept = [each for each in group if each is not last]
        fits = party is not first and _size(kept) + len(party) <= seats
        if fits and not _clash(party, list(chain(*kept)), avoided):
            group = [*kept, party]
    return group


def _clash(some: Sequence[Entry], others: Sequence[Entry], avoided: Avoided) -> bool:
    return any(
        one.user_id in avoided(other.user_id) or other.user_id in avoided(one.user_id)
        for one in some
        for other in others
    )


def _closest(first: Party, by_rating: Sequence[Party], now: int) -> Iterator[Party]:
    """The parties within the gap that this one's wait allows, nearest first."""
    own, since = _rating(first), max(entry.since for entry in first)
    gap = FIRST_RATING_GAP + RATING_GAP_PER_SECOND * max(0, now - since) / 1000
    middle = bisect_left(by_rating, own, key=_rating)
    below = range(middle - 1, bisect_left(by_rating, own - gap, key=_rating) - 1, -1)
    above = range(middle, bisect_right(by_rating, own + gap, key=_rating))
    sides = (map(by_rating.__getitem__, side) for side in (above, below))
    return iter(merge(*sides, key=lambda party: abs(_rating(party) - own)))


def _would_play_bots(party: Party) -> bool:
    return all(entry.accepts_bots or entry.bots_at is not None for entry in party)


def _size(group: Iterable[Party]) -> int:
    return sum(map(len, group))


def _rating(party: Party) -> float:
    return ((party[0].rating or 0.0) + (party[-1].rating or 0.0)) / 2
