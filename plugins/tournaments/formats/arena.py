"""An arena: whoever is free meets someone near in points."""

from collections.abc import Collection

from oyunhane.plugins.tournaments.formats.field import Field, Meeting, Standing, ranked


def rounds(field: Field) -> int:
    return 1


def pair(field: Field, free: Collection[int], busy: Collection[int]) -> list[Meeting]:
    """Two who have just met play again only if nobody else is `free`, or `busy` with a game."""
    last = {e: m.opponent(e) for m in field.meetings for e in m.entrants}
    scores = _scores(field)
    # Whoever has played least is served first, so that the same person is not always left over.
    waiting = sorted(free, key=lambda entrant: (scores[entrant][1], entrant))
    are_alone = len(free) == 2 and not busy
    tables = []
    while waiting:
        one = waiting.pop(0)
        others = [e for e in waiting if are_alone or (last.get(one) != e and last.get(e) != one)]
        if others:
            other = min(others, key=lambda e: abs(scores[e][0] - scores[one][0]))
            waiting.remove(other)
            tables.append([one, other])
    return [
        Meeting(round=1, board=board, entrants=tuple(table))
        for board, table in enumerate(field.with_colours(tables), len(field.meetings))
    ]


def standings(field: Field) -> list[Standing]:
    """Points, which are doubled, and then fewer games."""
    return ranked(_scores(field), (1, -1))


def _scores(field: Field) -> dict[int, tuple[float, int]]:
    return {
        entrant: (2 * sum(meeting.points(entrant) for meeting in meetings), len(meetings))
        for entrant, meetings in field.results().items()
    }
