"""What a game's turns, results, sides and events must say about its positions."""

from collections.abc import Sequence
from itertools import chain

from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.tables.rules import Rules
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.testing.purity import ContractViolation


def check_sides(sides: Sequence[tuple[int, ...]], positions: tuple[int, ...]) -> None:
    if sides and sorted(chain.from_iterable(sides)) != sorted(positions):
        raise ContractViolation(f"sides() must have each of {positions} once: {sides}")


def check_change(before: Table, table: Table, rules: Rules) -> None:
    positions = rules.game.positions
    for event in table.events:
        if event.position not in (None, *positions):
            raise ContractViolation(f"an event names a position that does not play: {event}")
    if rules.elimination and before.play:
        was, now = (set(rules.elimination.out(each.state)) for each in (before, table))
        if back := was - now:
            raise ContractViolation(f"out() no longer has {sorted(back)}, but out is for good")
    if rules.scorer and table.play:
        standing = rules.scorer.standing(table.state)
        if not set(standing.totals) == set(standing.places) == set(positions):
            raise ContractViolation(f"standing() must give each of {positions} a total and a place")
    if table.result:
        _check_result(table.result, rules)
        return
    assert table.timing
    turn = table.timing.turn
    if not set(positions).issuperset(turn.positions):
        raise ContractViolation(f"turn() gives the turn to {turn.positions}, out of {positions}")
    if out := [p.position for p in table.players if p.out and p.position in turn.positions]:
        raise ContractViolation(f"turn() gives the turn to {out}, who went out")
    if before.timing and before.timing.turn.number == turn.number:
        was_on_turn = set(before.on_turn)
        gone = {p.position for p in table.players if p.out}
        if was_on_turn and was_on_turn <= gone:
            raise ContractViolation("the turn passed from a player who is out, but kept its number")


def check_shared_turn(before: Snapshot, position: int, after: Snapshot) -> None:
    """A new number is a fault if the others are still waited for, with the same choice to make."""
    was, now = before.table.timing, after.table.timing
    waiting = set(before.table.on_turn) - {position}
    if not (was and now and waiting) or waiting != set(after.table.on_turn):
        return
    is_renumbered = now.turn.number != was.turn.number
    if is_renumbered and all(before.actions(other) == after.actions(other) for other in waiting):
        raise ContractViolation(
            f"turn() went from number {was.turn.number} to {now.turn.number} when position "
            f"{position} acted, which restarts the clock of {sorted(waiting)}: "
            "a shared turn keeps its number until all of its players have acted"
        )


def _check_result(result: Result, rules: Rules) -> None:
    positions, winners = set(rules.game.positions), set(result.winners or ())
    if not positions.issuperset(winners):
        raise ContractViolation(f"result() names winners who do not play: {result.winners}")
    if result.places and set(result.places) != positions:
        raise ContractViolation(
            f"result() must give a place to every position or none: {result.places}"
        )
    for side in rules.sides:
        if winners.intersection(side) and not winners.issuperset(side):
            raise ContractViolation(
                f"result() names {result.winners} as winners, but the side {side} wins together"
            )
