"""A knockout: a fixed bracket for two sides, and for more, tables whose top half goes on."""

from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from oyunhane.plugins.tournaments.formats.field import Field, Meeting, Standing, ranked

REPLAYS = 2


class Verdict(NamedTuple):
    """Who is `through`, and who has still to play for the places that are left."""

    through: list[int]
    playing: list[int]


def rounds(field: Field) -> int:
    return len(_sizes(field.sides, field.count)) + 1


def pair(field: Field) -> list[Meeting]:
    """The next round, or nothing once the title is decided."""
    last = [meeting for meeting in field.meetings if meeting.round == field.round]
    if _is_over(field, last):
        return []
    left = {
        meeting.board: [e for e in verdict(meeting, field).through if e not in field.withdrawn]
        for meeting in last
    }
    if field.sides == 2:
        tables, going_on = _bracket(field, left), 1
    else:
        alive = sorted(e for through in left.values() for e in through) if last else field.active
        tables = _tables(field.sides, alive)
        going_on = field.sides // 2 if len(tables) > 1 else 1
    meetings = field.next_round(field.with_colours(tables))
    return [replace(meeting, going_on=going_on) for meeting in meetings if meeting.entrants]


def verdict(meeting: Meeting, field: Field) -> Verdict:
    """Those who tie at the cut play again. After the third tie, the higher seeds go on."""
    if field.sides == 2 and not any(game.absent or game.by_hand for game in meeting.games):
        return _match(meeting, field.best_of)
    through, playing = list[int](), list(meeting.entrants)
    for game in meeting.games[-1:] if field.sides == 2 else meeting.games:
        order = sorted(game.places, key=game.places.__getitem__)
        free = meeting.going_on - len(through)
        if len(order) <= free or game.places[order[free - 1]] < game.places[order[free]]:
            return Verdict(through + order[:free], [])
        cut = game.places[order[free]]
        through += [entrant for entrant in order if game.places[entrant] < cut]
        playing = [entrant for entrant in playing if game.places.get(entrant) == cut]
    if meeting.is_bye or len(meeting.games) > REPLAYS:
        return Verdict(through + sorted(playing)[: meeting.going_on - len(through)], [])
    return Verdict(through, playing)


def standings(field: Field) -> list[Standing]:
    """A point for each round that was survived, and then the round reached."""
    scores = {entrant: [0, 0] for entrant in field.entrants}
    for meeting in field.meetings:
        for entrant in meeting.entrants:
            scores[entrant][1] = meeting.round
        for entrant in verdict(meeting, field).through if meeting.finished else ():
            scores[entrant][0] += 1
    order = ranked(scores)
    last = [meeting for meeting in field.meetings if meeting.round == field.round]
    if last and all(meeting.finished for meeting in last) and not pair(field):
        winners = verdict(last[0], field).through if _is_over(field, last) else []
        return [s if s.entrant in winners else s._replace(rank=max(s.rank, 2)) for s in order]
    return order


def _is_over(field: Field, last: list[Meeting]) -> bool:
    return field.round >= rounds(field) if field.sides == 2 else len(last) == 1


def _match(meeting: Meeting, best_of: int) -> Verdict:
    leader, *others = sorted(meeting.entrants, key=lambda e: (-meeting.points(e), e))
    played = len(meeting.games)
    if not others or meeting.points(leader) > max(best_of, played) / 2:
        return Verdict([leader], [])
    if played >= best_of + REPLAYS:
        return Verdict([leader], [])
    return Verdict([], list(meeting.entrants))


def _bracket(field: Field, left: dict[int, list[int]]) -> list[list[int]]:
    """Seeds 1 and 2 can meet only in the final. A board that nobody reaches stays empty."""
    boards = range(2 ** (rounds(field) - field.round - 1))
    if field.round:
        return [sorted(left.get(2 * b, []) + left.get(2 * b + 1, [])) for b in boards]
    seeds, active = [1], set(field.active)
    while len(seeds) < field.count:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return [[seed for seed in seeds[2 * b : 2 * b + 2] if seed in active] for b in boards]


def _sizes(sides: int, count: int) -> list[int]:
    """The fields below `count` that come down to one table with no more byes."""
    sizes, size = [], sides
    while size < count:
        sizes.append(size)
        size = size // (sides // 2) * sides
    return sizes


def _tables(sides: int, alive: list[int]) -> list[list[int]]:
    """The top seeds have byes, and the others are dealt to the tables back and forth."""
    if len(alive) <= sides:
        return [alive]
    going_on, going_out = sides // 2, len(alive) - _sizes(sides, len(alive))[-1]
    count = ceil(going_out / (sides - going_on))
    byes = len(alive) - going_out - count * going_on
    tables: list[list[int]] = [[] for _ in range(count)]
    for index, entrant in enumerate(alive[byes:]):
        lap, table = divmod(index, count)
        tables[~table if lap % 2 else table].append(entrant)
    return [[entrant] for entrant in alive[:byes]] + tables
