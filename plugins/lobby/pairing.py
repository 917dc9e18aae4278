"""Choosing who plays together, among those who asked for the same terms. All of it is pure."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from heapq import merge
from typing import NamedTuple

# A newcomer is rated 25, with a standard deviation of about 8.
FIRST_RATING_GAP = 3.0
RATING_GAP_PER_SECOND = 0.5


class Entry(NamedTuple):
    """Only a ranked entry has a `rating`, and only one that accepts bots a `bots_at`."""

    user_id: str
    ticket: str
    since: int
    bots_at: int | None
    rating: float | None
    request: str


Avoided = Callable[[str], Collection[str]]


def groups(
    entries: Sequence[Entry], seats: int, now: int, avoided: Avoided
) -> Iterator[list[Entry]]:
    """Each entry in turn, longest wait first, takes the best of the others that are left.

    A group is smaller than `seats` only if bots are due, and then all in it accept bots.
    """
    left = {entry.user_id: entry for entry in entries}
    by_rating = sorted(entries, key=_rating)
    for first in entries:
        if first.user_id not in left:
            continue
        others = left.values() if first.rating is None else _closest(first, by_rating, now)
        group = _fill(first, (each for each in others if each.user_id in left), seats, avoided)
        if len(group) < seats:
            if first.bots_at is None or first.bots_at > now:
                continue
            willing = (each for each in left.values() if each.bots_at is not None)
            group = _fill(first, willing, seats, avoided)
        for entry in group:
            del left[entry.user_id]
        yield group


def _fill(first: Entry, others: Iterable[Entry], seats: int, avoided: Avoided) -> list[Entry]:
    group = [first]
    for entry in others:
        if len(group) == seats:
            break
        if entry is not first and not any(
            entry.user_id in avoided(member.user_id) or member.user_id in avoided(entry.user_id)
            for member in group
        ):
            group.append(entry)
    return group


def _closest(first: Entry, by_rating: Sequence[Entry], now: int) -> Iterator[Entry]:
    """The entries within the gap that this one's wait allows, nearest first."""
    own = _rating(first)
    gap = FIRST_RATING_GAP + RATING_GAP_PER_SECOND * max(0, now - first.since) / 1000
    middle = bisect_left(by_rating, own, key=_rating)
    below = range(middle - 1, bisect_left(by_rating, own - gap, key=_rating) - 1, -1)
    above = range(middle, bisect_right(by_rating, own + gap, key=_rating))
    sides = (map(by_rating.__getitem__, side) for side in (above, below))
    return iter(merge(*sides, key=lambda entry: abs(_rating(entry) - own)))


def _rating(entry: Entry) -> float:
    return entry.rating or 0.0
