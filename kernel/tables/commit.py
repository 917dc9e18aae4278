"""Everything that a step has to write and tell, worked out before any of it is."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from oyunhane.kernel.logs import log
from oyunhane.kernel.tables.records import GameRecord, record_of
from oyunhane.kernel.tables.rules import Rules
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.tables.transitions import next_version

# The game, the entry's number, its time, the position, the action, the public view and events.
History = tuple[str, int, int, int | None, str | None, str, str | None]


class Commit(Struct, frozen=True):
    """`before` is the row that it replaces. `arrived` and `left` are changes of members."""

    before: Table | None
    snapshot: Snapshot
    data: str
    closed: bool
    arrived: Collection[str]
    left: Collection[str]
    history: list[History]
    records: list[GameRecord]


def _viewed(table: Table, rules: Rules | None) -> Snapshot:
    snapshot = Snapshot(table, rules, unreadable=table.held)
    for player in table.players:
        if not player.bot:
            snapshot.json(player.position)
    snapshot.json(None)
    return snapshot


def prepare(before: Table | None, step: Step) -> Commit:
    """Calls every view that will be sent, so that a game which raises changes nothing."""
    table = next_version(step)
    try:
        snapshot = _viewed(table, step.rules)
    except Exception:
        if table.status != "ended" or before is None or table.state is not before.state:
            raise
        # No move ended it, so it must be able to end even though the game's view raises.
        log.exception("a table ends with no view table=%s game=%s", table.id, table.kind)
        table = replace(table, timing=None)
        snapshot = Snapshot(table, step.rules)

    history: list[History] = []
    records = []
    for entry in step.history:
        then = entry.table
        assert then.play
        if step.venue.keeps_history:
            seen = snapshot if then.play is table.play else Snapshot(then, step.rules)
            action = encode(entry.action).decode() if entry.action else None
            game, view = then.play, seen.json(None).decode()
            events = encode(entry.events).decode() if entry.events else None
            history.append((game.id, game.entries, step.now, entry.position, action, view, events))
        if then.result:
            records.append(record_of(entry, step))

    were = set(step.venue.members(before)) if before else set()
    are = set() if step.closed else set(step.venue.members(table))
    data = encode(table).decode()
    return Commit(before, snapshot, data, step.closed, are - were, were - are, history, records)
