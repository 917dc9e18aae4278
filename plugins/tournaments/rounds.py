"""Moving a tournament on: its start, its rounds, its calls and its end. Each changes a draft."""

from collections.abc import Callable, Collection
from itertools import count
from typing import Any, NamedTuple

from msgspec.structs import asdict

from oyunhane.plugins.tournaments import results
from oyunhane.plugins.tournaments.formats import arena, swiss
from oyunhane.plugins.tournaments.formats.field import Meeting
from oyunhane.plugins.tournaments.tournament import FORMATS, Call, Pairing, Tournament

ARENA_MINUTES = 60
DAY_MS = 86_400_000


class Outside(NamedTuple):
    """What the rounds need of the server. `at_hand` picks the accounts that could sit down now."""

    now: Callable[[], int]
    new_id: Callable[[], str]
    at_hand: Callable[[Collection[str]], Collection[str]]
    engine: swiss.Engine


def start(draft: Tournament, now: int) -> None:
    """The entrants have been seeded."""
    rules = draft.rules
    rounds = rules.rounds or FORMATS[rules.format].rounds(draft.as_field())
    draft.set(status="running", rounds=rounds, next_at=now)
    if rules.format == "arena":
        draft.set(round=1, next_at=now + 60_000 * (rules.minutes or ARENA_MINUTES))


def end(draft: Tournament, now: int, **changes: Any) -> None:
    for pairing, _ in draft.called():
        results.recall(draft, pairing.id)
    draft.set(ended_at=now, next_at=None, **changes)


def advance(draft: Tournament, outside: Outside) -> None:
    if draft.rules.format == "arena":
        _advance_arena(draft, outside)
    else:
        _advance_rounds(draft, outside)
    _call_tables(draft, outside)


def _advance_rounds(draft: Tournament, outside: Outside) -> None:
    head, rules, now = draft.head, draft.rules, outside.now()
    is_due = head.next_at is not None and head.next_at <= now
    if rules.round_days and is_due:
        for pairing in draft.unfinished():
            if not (pairing.call or pairing.stuck):
                only = pairing.were_ready if len(pairing.were_ready) == 1 else ()
                results.forfeit(draft, pairing, only)
    if _is_undecided(draft, now):
        return
    if not _may_go_on(draft):
        _finish(draft, now)
    elif is_due or (head.next_at is None and not rules.break_seconds):
        _pair_round(draft, outside)
    elif head.next_at is None:
        draft.set(next_at=now + 1000 * rules.break_seconds)


def _is_undecided(draft: Tournament, now: int) -> bool:
    return any(not each.finished or each.doubted_until > now for each in draft.pairings.values())


def _may_go_on(draft: Tournament) -> bool:
    if draft.rules.format == "knockout":
        return bool(FORMATS["knockout"].pair(draft.as_field()))
    active = sum(not entrant.withdrawn for entrant in draft.entrants.values())
    return draft.head.round < draft.head.rounds and active >= 2


def _pair_round(draft: Tournament, outside: Outside) -> None:
    rules, field = draft.rules, draft.as_field()
    if rules.format == "swiss":
        meetings = swiss.pair(field, outside.engine)
    else:
        meetings = FORMATS[rules.format].pair(field)
    if not meetings:
        _finish(draft, outside.now())
        return
    _add(draft, meetings, outside)
    next_at = outside.now() + rules.round_days * DAY_MS if rules.round_days else None
    draft.set(round=field.round + 1, rounds=max(field.rounds, field.round + 1), next_at=next_at)


def _advance_arena(draft: Tournament, outside: Outside) -> None:
    now, unfinished = outside.now(), draft.unfinished()
    if (draft.head.next_at or 0) <= now:
        if not _is_undecided(draft, now):
            _finish(draft, now)
        return
    resting = [pairing for pairing in draft.pairings.values() if pairing.due_at > now]
    busy = {number for pairing in (*unfinished, *resting) for number in pairing.entrants}
    idle = [n for n, entrant in draft.entrants.items() if not (entrant.withdrawn or n in busy)]
    free = _at_hand(draft, idle, outside) if len(idle) > 1 else []
    if len(free) > 1:
        field = draft.as_field()
        _add(draft, arena.pair(field, free, busy - field.withdrawn), outside)


def _at_hand(draft: Tournament, numbers: Collection[int], outside: Outside) -> list[int]:
    sides = {number: draft.entrants[number].user_ids for number in numbers}
    here = set(outside.at_hand([user_id for side in sides.values() for user_id in side]))
    return [number for number, side in sides.items() if here.issuperset(side)]


def _add(draft: Tournament, meetings: list[Meeting], outside: Outside) -> None:
    for meeting in meetings:
        pairing = Pairing(id=outside.new_id(), **asdict(meeting))
        draft.pairings[pairing.id] = pairing


def _finish(draft: Tournament, now: int) -> None:
    end(draft, now, status="finished", rounds=draft.head.round)
    results.crown(draft)


def _call_tables(draft: Tournament, outside: Outside) -> None:
    """A table that has just ended keeps its place for a moment, while its players read it."""
    now, sides = outside.now(), draft.head.sides
    waiting = [p for p in draft.unfinished() if not (p.call or p.stuck or p.due_at > now)]
    if not waiting:
        return
    taken = {call.place for _, call in draft.called()}
    taken.update(p.left or 0 for p in draft.pairings.values() if p.due_at > now)
    places = (place for place in count() if place not in taken)
    for pairing in sorted(waiting, key=lambda each: each.board):
        staying = [n for n in results.playing(draft, pairing) if not draft.entrants[n].withdrawn]
        if len(staying) < (2 if len(sides) == 2 else 1):
            results.forfeit(draft, pairing, staying)
        elif not draft.rules.round_days or len(_at_hand(draft, pairing.ready, outside)) == 2:
            seats = {
                position: (user_id, number)
                for side, number in zip(sides, staying, strict=False)
                for position, user_id in zip(side, draft.entrants[number].user_ids, strict=True)
            }
            draft.set(calls=draft.head.calls + 1)
            draft.set_pairing(pairing.id, call=Call(draft.head.calls, next(places), now, seats))
