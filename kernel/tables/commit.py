"""Everything that a step has to write and tell, worked out before any of it is."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from oyunhane.kernel.logs import log
from oyunhane.kernel.tables.records import GameRecord, record_of
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Table

# The game, the entry's number, its time, the position, the action, the public view and events.
History = tuple[str, int, int, int | None, str | None, str, str | None]


class Commit(Struct, frozen=True):
    """`before` is the row that it replaces. `arrived` and `left` are changes of members.

    It is `plain` if it writes nothing but the table's row and its history, as a move does.
    """

    before: Table | None
    snapshot: Snapshot
    data: str
    due_at: int | None
    closed: bool
    arrived: Collection[str]
    left: Collection[str]
    history: list[History]
    records: list[GameRecord]
    plain: bool


def prepare(before: Table | None, step: Step) -> Commit:
    """Calls every view that will be sent, so that a game which raises changes nothing."""
    table, venue = step.freeze(), step.venue
    snapshot = Snapshot(table, step.rules, unreadable=table.held_at is not None)
    try:
        for player in table.players:
            if not player.bot:
                snapshot.json(player.position)
        snapshot.json(None)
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
        if venue.keeps_history:
            seen = snapshot if then.play is table.play else Snapshot(then, step.rules)
            action = encode(entry.action).decode() if entry.action else None
            game, view = then.play, seen.json(None).decode()
            events = encode(entry.events).decode() if entry.events else None
            history.append((game.id, game.entries, step.now, entry.position, action, view, events))
        if then.result:
            records.append(record_of(then, entry.ended_by, step))
    if table.labels and table.result and not table.play and not (before and before.result):
        records.append(record_of(table, None, step))

    were = venue.members(before) if before else ()
    are = () if step.closed else venue.members(table)
    arrived, left = ((), ()) if were == are else (set(are) - set(were), set(were) - set(are))
    plain = not (before is None or step.closed or arrived or left or records)
    data, due_at = encode(table).decode(), None if step.closed else table.due_at
    return Commit(
        before, snapshot, data, due_at, step.closed, arrived, left, history, records, plain
    )
