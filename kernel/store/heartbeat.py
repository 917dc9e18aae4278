"""The row that every node refreshes each second, and the outages that gaps in it reveal."""

import secrets

import peewee

from oyunhane.kernel.clock import Outage
from oyunhane.kernel.logs import log
from oyunhane.kernel.store.models import HeartbeatRow, HistoryRow, OutageRow

GAP_MS = 3_000
OUTAGES_KEPT_MS = 86_400_000
TRIAL_BYTES = 65_536


class Heartbeat:
    def __init__(self, database: peewee.Database) -> None:
        self.latest = Outage(0, 0, 0)
        self.store_id = ""
        self.store_is_new = False
        self.downtime_ms = 0
        self._database = database
        self._began: dict[int, int] = {}

    def downtime_after(self, number: int) -> Outage:
        """All the outages after the one with this number, as one.

        That is exact for a table that was last repaid then, since any use of it in between would
        have repaid it again. If the first has been pruned, it counts from the table's last change.
        """
        return Outage(self.latest.number, self._began.get(number + 1, 0), self.latest.ended_at)

    def refresh(self, now: int, *, restarted: bool) -> int:
        """Record an outage if there was a gap or a restart. Returns the time of the last beat."""
        database, beat = self._database, HeartbeatRow
        with database.atomic():
            query = beat.select(beat.alive_at, beat.outages, beat.downtime_ms, beat.store_id)
            query = query.tuples().for_update(database.for_update)
            row = found = query.first(database)
            if row is None:
                first = beat.insert(
                    id=1, alive_at=now, outages=0, downtime_ms=0, store_id=secrets.token_hex(6)
                )
                first.on_conflict_ignore().execute(database)
                found = query.clone().first(database)
            alive_at, outages, downtime_ms, self.store_id = found
            if row and (restarted or now - alive_at > GAP_MS):
                outages, downtime_ms = outages + 1, downtime_ms + max(0, now - alive_at)
                OutageRow.insert(number=outages, began_at=alive_at, ended_at=now).execute(database)
                log.info("nobody is charged for downtime seconds=%.1f", (now - alive_at) / 1000)
            values = {"alive_at": max(now, alive_at), "outages": outages}
            beat.update(**values, downtime_ms=downtime_ms).execute(database)
        self.downtime_ms = downtime_ms
        self.store_is_new |= row is None
        if outages > self.latest.number:
            rows = OutageRow.select().order_by(OutageRow.number).tuples().execute(database)
            known = [Outage(*row) for row in rows]
            self._began = {outage.number: outage.began_at for outage in known}
            self.latest = known[-1]
        return int(alive_at) if row else 0

    def try_a_move(self, node_id: str) -> None:
        """Raises unless there is room for a move. A full disk can still take a heartbeat."""
        trial = f"trial {node_id}"
        row = HistoryRow.insert(game_id=trial, number=0, at=0, view=" " * TRIAL_BYTES)
        row.on_conflict_ignore().execute(self._database)
        HistoryRow.delete().where(HistoryRow.game_id == trial).execute(self._database)

    def prune(self, now: int) -> None:
        """The latest outage always stays."""
        old = OutageRow.ended_at < now - OUTAGES_KEPT_MS, OutageRow.number < self.latest.number
        OutageRow.delete().where(*old).execute(self._database)
