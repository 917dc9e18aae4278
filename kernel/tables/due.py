"""What has fallen due at a table: a hold, downtime to repay, a cancellation or a deadline."""

from collections.abc import Callable, Mapping
from functools import partial

from oyunhane.kernel.clock import Clock, Outage
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.errors import Unavailable
from oyunhane.kernel.store.node import LEASE_MS, Node
from oyunhane.kernel.store.protocols import Scratch
from oyunhane.kernel.tables import transitions
from oyunhane.kernel.tables.rows import TableRows
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.tables.timing import resumed
from oyunhane.kernel.tables.venue import Venue

Handler = Callable[[Step], object]

UNREADABLE_NOTED_MS = 300_000


class Due:
    def __init__(
        self,
        scratch: Scratch,
        node: Node,
        rows: TableRows,
        venues: Mapping[str, Venue],
        clock: Clock,
    ) -> None:
        self._patience_ms = rows.patience_ms
        self._scratch = scratch
        self._node = node
        self._venues = venues
        self._clock = clock

    def first(self, snapshot: Snapshot, now: int, *, moving: bool) -> Handler | None:
        """The first thing that must happen to a table before anything else can."""
        table, heartbeat = snapshot.table, self._node.heartbeat
        venue, deadline, latest = self._venues[table.venue], table.deadline_at, heartbeat.latest
        is_open = table.status != "ended"
        if snapshot.unreadable:
            return None if table.held else partial(transitions.hold, since=self._held_since(table))
        if is_open and snapshot.rules is None:
            waited_from = max(table.held_at or table.due_at or now, latest.ended_at)
            if self._patience_ms and now < waited_from + self._patience_ms:
                raise Unavailable(f"this node cannot run {table.kind}")
            return lambda step: step.end(Result.canceled("disabled"))
        if table.held_at is not None:
            return partial(transitions.recover, outage=Outage(latest.number, table.held_at, now))
        if table.outage < latest.number and (is_open or venue.members(table)):
            return partial(transitions.recover, outage=heartbeat.downtime_after(table.outage))
        due = deadline is not None and deadline <= now
        due = due and (self.credited(table).deadline_at or 0) <= now
        if is_open and (moving or due) and (reason := venue.cancellation(table)):
            return lambda step: step.end(Result.canceled(reason))
        return transitions.settle_deadline if due else None

    def credited(self, table: Table) -> Table:
        """With the time given back that this node's stalls have taken since its last change.

        That is written with the next change. A version of its own would make stale the very move
        that waited through the stall.
        """
        node = self._node
        if node.stalls.last_ended_at <= table.changed_at or table.held:
            return table
        since = max(table.changed_at, node.heartbeat.latest.ended_at)  # An outage is repaid apart.
        return resumed(table, node.stalls.lost_since(since))

    def _held_since(self, table: Table) -> int:
        """When a table that this node cannot read became unplayable. Raises while others can."""
        node = self._node
        if table.outage < node.heartbeat.latest.number:  # No node has read it since the outage.
            return node.heartbeat.downtime_after(table.outage).began_at
        _, tried = self._scratch.update(
            f"unreadable:{table.id}",
            frozenset[str],
            lambda nodes: frozenset([node.id, *(nodes or ())]),
            UNREADABLE_NOTED_MS,
        )
        if not (tried and tried.issuperset(node.alive())):
            raise Unavailable(f"this node cannot read a table of {table.kind}")
        return self._clock.now() - LEASE_MS  # The last node that could may have gone that long ago.
