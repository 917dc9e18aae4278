"""Checks that events tell nothing that a spectator's view hides.

An event may name what a move uncovers, such as the card that was played. So two changes are
compared only if they leave a spectator the same view, and then their events must be the same too.
"""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

import msgspec

from oyunhane.kernel.testing.checked_table import CheckedTable, CheckFailed
from oyunhane.kernel.testing.leaks import difference


def check_told(table: CheckedTable, rng: Random) -> None:
    """The latest events must not depend on the secrets of the state that they led to."""
    for method, (*earlier, after), events in table.narrations:
        other = _reshuffled(table, after, None, rng)
        retold = None if other is None else table.retold(method, *earlier, other)
        if retold is None or retold == events:
            continue
        # Events that compare the two states are left to `check_move`, which keeps them in step.
        before = _reshuffled(table, earlier[0], None, rng) if earlier else None
        if before is None or table.retold(method, before, *earlier[1:], after) == events:
            raise _leak(table, f"{method}() leaks: after redeal()", events, retold)


def check_move(
    before: CheckedTable, move: Callable[[CheckedTable], None], after: CheckedTable, rng: Random
) -> None:
    """Make the same move after a reshuffle: of all the secrets, and of all but the mover's."""
    if not after.narrations:
        return
    check_told(after, rng)
    for viewer in (None, *before.turn[:1]):
        if (state := _reshuffled(before, before.state, viewer, rng)) is not None:
            twin = before.fork_at(state)
            try:
                move(twin)
            except CheckFailed:
                continue  # The move needs what was shuffled away.
            _compare(after, twin, "the events leak: with redeal() before the last change")


def check_choices(table: CheckedTable, listed: Mapping[int, list[Any]], rng: Random) -> None:
    """Two actions between which a spectator's view cannot tell are a secret choice."""
    choosing = [position for position, actions in listed.items() if len(actions) > 1]
    if not (table.narrates and choosing):
        return
    position = rng.choice(choosing)
    first, second = rng.sample(listed[position], 2)
    one = table.fork()
    one.play(position, first)
    if _reshuffled(one, one.state, None, rng) is None:
        return
    other = table.fork()
    other.play(position, second)
    if one.state != other.state:
        _compare(one, other, f"the events leak a secret choice: with {second} in its place")


def _reshuffled(table: CheckedTable, state: Any, viewer: int | None, rng: Random) -> Any:
    """None if the state hides nothing from this viewer."""
    other = table.redealt(state, viewer, rng)
    return None if other == state else other


def _compare(table: CheckedTable, other: CheckedTable, problem: str) -> None:
    if table.events == other.events or table.result != other.result:
        return
    if table.encoded(None, table.state) == other.encoded(None, other.state):
        raise _leak(table, problem, table.events, other.events)


def _leak(table: CheckedTable, problem: str, events: Any, others: Any) -> CheckFailed:
    told, retold = (dict(enumerate(msgspec.to_builtins(each))) for each in (events, others))
    return table.fail(f"{problem}, {difference(told, retold, 'events')}", "table.events")
