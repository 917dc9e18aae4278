"""Clock arithmetic. Every function is given the time."""

from msgspec.structs import replace

from oyunhane.kernel.contract.clocks import Turn
from oyunhane.kernel.tables.rules import Rules
from oyunhane.kernel.tables.table import Player, Table, Timing

OUTAGE_ALLOWANCE_MS = 10_000


def follow(table: Table, turn: Turn, rules: Rules, now: int) -> tuple[Timing, tuple[Player, ...]]:
    """The clock and the players' counts of turns, once the game has reached this turn."""
    timing, players, version = table.timing, table.players, table.version + 1
    allowed = rules.allowed_ms(table.speed, table.terms.minutes)
    if timing is None:
        banks = dict.fromkeys(rules.game.positions, allowed) if rules.banked else {}
        return begin(turn, allowed, banks, now, version), players
    if turn == timing.turn:
        return timing, players
    was, same = timing.turn, turn.number == timing.turn.number
    banks = charge(timing, now)
    if was.counts:
        done = [p for p in was.positions if not (same and p in turn.positions)]
        players = tuple(
            [replace(p, turns=p.turns + 1) if p.position in done else p for p in players]
        )
        if increment := table.terms.increment:
            banks.update({position: banks[position] + 1000 * increment for position in done})
    if not same:
        return begin(turn, allowed, banks, now, version), players
    if timing.on_banks:  # Whoever has acted in a shared turn stops paying for it.
        begun = begin(turn, allowed, banks, now, version)
        return replace(begun, shared_since=timing.shared_since), players
    return replace(timing, turn=turn), players


def begin(turn: Turn, turn_ms: int, banks: dict[int, int], now: int, version: int) -> Timing:
    """Start a turn, on its players' banks if there are any."""
    if banks and turn.positions and not turn.intermission:
        allowed = min([banks[position] for position in turn.positions])
    elif turn.seconds is not None:
        allowed = round(turn.seconds * 1000)
    else:
        allowed = 0 if banks else turn_ms
    return Timing(turn, now, now + allowed, banks, version if len(turn.positions) > 1 else None)


def charge(timing: Timing, now: int) -> dict[int, int]:
    """The banks, less what the running turn has used."""
    banks = timing.banks.copy()
    if timing.on_banks:
        used = max(0, now - timing.started_at)
        for position in timing.turn.positions:
            banks[position] = max(0, banks[position] - used)
    return banks


def resumed(table: Table, lost_ms: int, stopped_at: int | None = None) -> Table:
    """With its clock and its deadlines given back the time for which they stood still.

    That is how a stall, a pause, a hold and an outage all end. If everyone was cut off since
    `stopped_at`, each also gets an allowance for coming back, though no bank grows by it.
    """

    def shift(at: int, allowance: int = OUTAGE_ALLOWANCE_MS) -> int:
        return lost_ms if stopped_at is None else lost_ms + max(0, stopped_at - at) + allowance

    timing = table.timing
    if timing and table.status == "playing" and table.paused_at is None:
        allowance = OUTAGE_ALLOWANCE_MS
        if timing.on_banks and stopped_at is not None:
            used = min(stopped_at, timing.deadline_at) - timing.started_at
            allowance = max(0, min(allowance, used))
        by = shift(timing.deadline_at, allowance)
        timing = replace(
            timing, started_at=timing.started_at + by, deadline_at=timing.deadline_at + by
        )
    deadlines = {name: at + shift(at) for name, at in table.deadlines.items()}
    return replace(table, timing=timing, deadlines=deadlines)
