"""This process among its equals: its lease, its IDs, and the heartbeat that reveals downtime."""

from collections.abc import Callable, Collection
from random import Random
from threading import Lock

from msgspec import Struct

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import Unavailable
from oyunhane.kernel.logs import log
from oyunhane.kernel.store.models import Heartbeat, OutageRow
from oyunhane.kernel.store.seams import Storage
from oyunhane.kernel.tables.timing import Outage

EPOCH = 1_420_070_400_000
LEASE_MS = 15_000
GAP_MS = 3_000
BEAT_WAIT_SECONDS = 0.5
WORKERS = 1024


class Lease(Struct, frozen=True):
    worker: int
    until: int


Leases = dict[str, Lease]


class Node:
    """`on_outage`, `on_lapse` and `on_eviction` hold callbacks, each run in the background."""

    def __init__(self, storage: Storage, clock: Clock, rng: Random) -> None:
        self.id = f"{rng.getrandbits(32):08x}"
        self.outages: list[Outage] = []
        self.on_outage: list[Callable[[], object]] = []
        self.on_lapse: list[Callable[[], object]] = []
        self.on_eviction: list[Callable[[], object]] = []
        self._storage = storage
        self._clock = clock
        self._worker: int | None = None
        self._tick = 0
        self._fresh_until = 0
        self._emptied = False
        self._beating = Lock()

    def new_id(self) -> str:
        """A snowflake: milliseconds, this node's leased worker number, and a count."""
        assert self._worker is not None, "only a serving node makes IDs"
        self._tick = max(self._tick + 1, (self._clock.now() - EPOCH) << 12)
        return str((self._tick >> 12) << 22 | self._worker << 12 | self._tick & 0xFFF)

    def alive(self) -> Collection[str]:
        """The IDs of the nodes that hold a lease."""
        return self._storage.scratch.get("nodes", Leases) or {}

    def confirm(self, now: int) -> None:
        """Make sure that all downtime up to now is on record. Nothing may settle before that."""
        if now > self._fresh_until:
            self.beat(unless_fresh_at=now)

    def beat(self, unless_fresh_at: int | None = None) -> None:
        """One at a time, or a crowd of requests would record one outage many times."""
        if not self._beating.acquire(timeout=BEAT_WAIT_SECONDS):
            raise Unavailable("the heartbeat is late")
        try:
            if unless_fresh_at is None or unless_fresh_at > self._fresh_until:
                self._beat()
        finally:
            self._beating.release()

    def _beat(self) -> None:
        now = self._clock.now()
        try:
            # The lease comes first, so that unreachable scratch leaves a gap in the heartbeat.
            self._renew(now)
            outages = self._record(now)
        except Exception:
            self._fresh_until = 0
            raise
        if outages > len(self.outages):
            rows = OutageRow.select().order_by(OutageRow.number).tuples()
            self.outages = [Outage(*row) for row in rows.execute(self._storage.database)]
            self._notify(self.on_outage)
        self._fresh_until = now + GAP_MS

    def _renew(self, now: int) -> None:
        def renewed(leases: Leases | None) -> Leases:
            held = leases or {}
            if self.id in held and held[self.id].until - LEASE_MS + GAP_MS < now:
                # Scratch may have been out of everyone's reach, so give the others time to renew.
                held = {
                    node: Lease(lease.worker, max(lease.until, now + 2 * GAP_MS))
                    for node, lease in held.items()
                }
            others = {
                node: lease for node, lease in held.items() if lease.until > now and node != self.id
            }
            taken = {lease.worker for lease in others.values()}
            worker = next(n for n in (self._worker or 0, *range(WORKERS)) if n not in taken)
            return {**others, self.id: Lease(worker, now + LEASE_MS)}

        before, after = self._storage.scratch.update("nodes", Leases, renewed)
        assert after
        # Empty scratch means that every connection is lost, as at each start of a single process.
        self._emptied |= before is None
        if self._worker is not None and self.id not in (before or ()):
            log.warning("this node lost its lease, so its clients must reconnect node=%s", self.id)
            self._notify(self.on_eviction)
        if before and before.keys() - after.keys():
            self._notify(self.on_lapse)
        self._worker = after[self.id].worker

    def _record(self, now: int) -> int:
        """Refresh `alive_at`, and return how many outages there have been."""
        database = self._storage.database
        with database.atomic():
            query = Heartbeat.select(Heartbeat.alive_at, Heartbeat.outages).tuples()
            row = query.for_update(database.for_update).first(database)
            if row is None:
                Heartbeat.insert(id=1, alive_at=now, outages=0).on_conflict_ignore().execute(
                    database
                )
                row, self._emptied = (now, 0), False
            alive_at, outages = row
            if self._emptied:  # IDs keep rising through a restart, whatever the clock has done.
                self._tick = max(self._tick, (alive_at + 1 - EPOCH) << 12)
            if self._emptied or now - alive_at > GAP_MS:
                outages += 1
                OutageRow.insert(number=outages, began_at=alive_at, ended_at=now).execute(database)
                log.info("nobody is charged for downtime seconds=%.1f", (now - alive_at) / 1000)
            Heartbeat.update(alive_at=max(now, alive_at), outages=outages).execute(database)
        self._emptied = False
        return int(outages)

    def _notify(self, callbacks: list[Callable[[], object]]) -> None:
        for callback in callbacks:
            self._clock.call_at(0, callback)
