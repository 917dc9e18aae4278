"""Clock arithmetic. Every function is given the time."""

from msgspec.structs import replace

from oyunhane.kernel.clock import Outage
from oyunhane.kernel.contract.clocks import Turn
from oyunhane.kernel.tables.table import Table, Timing

OUTAGE_ALLOWANCE_MS = 10_000


def begin(turn: Turn, turn_ms: int, banks: dict[int, int], now: int, version: int) -> Timing:
    """Start a turn, on its players' banks if there are any."""
    if banks:
        allowed = min([banks[position] for position in turn.positions], default=0)
    else:
        allowed = turn_ms if turn.seconds is None else round(turn.seconds * 1000)
    return Timing(turn, now, now + allowed, banks, version if len(turn.positions) > 1 else None)


def charge(timing: Timing, now: int) -> dict[int, int]:
    """The banks, less what the running turn has used."""
    banks = timing.banks.copy()
    if banks:
        used = max(0, now - timing.started_at)
        for position in timing.turn.positions:
            banks[position] = max(0, banks[position] - used)
    return banks


def stopped_at(table: Table, down_since: int) -> int:
    """When its clocks stopped. A table can change between the last heartbeat and a crash."""
    return max(down_since, table.changed_at) if table.held_at is None else table.held_at


def resume_clocks(table: Table, outage: Outage) -> Table:
    """Resume every clock with what it had left, plus an allowance for coming back."""
    began = min(stopped_at(table, outage.began_at), outage.ended_at)

    def resumed(at: int, allowance: int = OUTAGE_ALLOWANCE_MS) -> int:
        return outage.ended_at + max(0, at - began) + allowance

    timing = table.timing
    if timing and table.status == "playing":
        allowance = OUTAGE_ALLOWANCE_MS
        if timing.banks:
            used = min(began, timing.deadline_at) - timing.started_at
            allowance = max(0, min(allowance, used))
        shift = resumed(timing.deadline_at, allowance) - timing.deadline_at
        timing = replace(
            timing, started_at=timing.started_at + shift, deadline_at=timing.deadline_at + shift
        )
    deadlines = {name: resumed(at) for name, at in table.deadlines.items()}
    return replace(table, timing=timing, deadlines=deadlines, outage=outage.number, held_at=None)
