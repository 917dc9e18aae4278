"""This process as a node: its lease, the IDs that it makes, and its heartbeat."""

from collections.abc import Callable, Collection, Iterable
from random import Random
from threading import Lock
from typing import TypeVar
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import Unavailable
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.logs import log
from oyunhane.kernel.signals import Signal
from oyunhane.kernel.store.addresses import Addresses
from oyunhane.kernel.store.heartbeat import GAP_MS, Heartbeat
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.store.stalls import Stalls

T = TypeVar("T")

EPOCH = 1_420_070_400_000
LEASE_MS = 15_000
BEAT_WAIT_SECONDS = 0.5
# Nodes lease the worker numbers below this one.
COMMAND_WORKER = 1023


def first_id_at(at: int) -> str:
    """The lowest ID of that millisecond. IDs of 19 digits compare as text."""
    return f"{max(0, at - EPOCH) << 22:019}"


class Lease(Struct, frozen=True):
    """`failing` says that the node could not write a table, and has not seen a write work since.

    An `idle` node has no sessions and follows no tables.
    """

    worker: int
    until: int
    failing: bool = False
    idle: bool = False


Leases = dict[str, Lease]


class Node:
    """Its signals are sent in the background: when it starts or learns of an outage, when another
    node's lease runs out, and when the others have taken this one for lost.
    """

    def __init__(self, storage: Storage, hooks: Hooks, clock: Clock, rng: Random) -> None:
        self.id = f"{rng.getrandbits(32):08x}"
        self.heartbeat = Heartbeat(storage.database)
        self.addresses = Addresses(storage.fanout)
        self.stalls = Stalls(hooks, clock)
        self.outage_ended: Signal[[]] = Signal()
        self.node_lost: Signal[[]] = Signal()
        self.lease_lost: Signal[[]] = Signal()
        self._storage = storage
        self._clock = clock
        self._worker: int | None = None
        self._tick = 0
        self._fresh_until = 0
        self._emptied = False
        self._failing = False
        self._beating = Lock()

    def new_id(self) -> str:
        """A snowflake: milliseconds, this node's leased worker number, and a count."""
        assert self._worker is not None, "only a serving node makes IDs"
        self._tick = max(self._tick + 1, (self._clock.now() - EPOCH) << 12)
        return str((self._tick >> 12) << 22 | self._worker << 12 | self._tick & 0xFFF)

    def run_for_command(self) -> None:
        """Make IDs with no lease. A clash needs two commands that do so in one millisecond."""
        self._worker = COMMAND_WORKER

    def alive(self) -> Collection[str]:
        """The IDs of the nodes that hold a lease."""
        return self._storage.scratch.get("nodes", Leases) or {}

    def share_of(self, listing: Callable[[], Iterable[T]]) -> list[T]:
        """What of a listing is this node's to look after. Idle nodes get none, unless all are idle.

        As nodes come and go, an item can briefly have two nodes or none.
        """
        leases = self._storage.scratch.get("nodes", Leases) or {}
        nodes = sorted([id_ for id_, lease in leases.items() if not lease.idle] or leases)
        if self.id not in nodes:
            return []
        return [x for x in listing() if nodes[crc32(str(x).encode()) % len(nodes)] == self.id]

    def confirm(self, now: int) -> None:
        """Make sure that all downtime up to now is on record. Nothing may settle before that."""
        self.stalls.notice(now)
        if now > self._fresh_until:
            self.beat(unless_fresh_at=now)

    def uptime(self) -> int:
        """The time, less all of the store's downtime. Use it for what expires when unused."""
        self.confirm(now := self._clock.now())
        return now - self.heartbeat.downtime_ms

    def write_failed(self) -> None:
        """Stop every node's heartbeat, and so the clocks, until the store has room for a move."""
        self._failing, self._fresh_until = True, 0

    def prune_outages(self) -> None:
        self.heartbeat.prune(self._clock.now())

    def beat(self, unless_fresh_at: int | None = None) -> None:
        """Runs one at a time, or many waiting requests would each record the same outage."""
        if not self._beating.acquire(timeout=BEAT_WAIT_SECONDS):
            raise Unavailable("the heartbeat is late")
        try:
            if unless_fresh_at is None or unless_fresh_at > self._fresh_until:
                self._beat()
        finally:
            self._beating.release()

    def _beat(self) -> None:
        now, known, starting = self._clock.now(), self.heartbeat.latest, self._worker is None
        try:
            # The lease comes first, so that unreachable scratch leaves a gap in the heartbeat.
            if any(lease.failing for lease in self._renew(now).values()):
                self.heartbeat.try_a_move(self.id)
                self._failing = False
            alive_at = self.heartbeat.refresh(now, restarted=self._emptied)
        except Exception:
            self._fresh_until = 0
            raise
        if self._emptied:  # IDs keep rising through a restart, whatever the clock has done.
            self._tick = max(self._tick, (alive_at + 1 - EPOCH) << 12)
        self._emptied = False
        if starting or self.heartbeat.latest != known:
            self._clock.call_at(0, self.outage_ended)
        self._fresh_until = now + GAP_MS

    def _renew(self, now: int) -> Leases:
        def renewed(leases: Leases | None) -> Leases:
            held = leases or {}
            if self.id in held and held[self.id].until - LEASE_MS + GAP_MS < now:
                # Scratch may have been out of everyone's reach, so give the others time to renew.
                held = {
                    node: replace(lease, until=max(lease.until, now + 2 * GAP_MS))
                    for node, lease in held.items()
                }
            others = {
                node: lease for node, lease in held.items() if lease.until > now and node != self.id
            }
            taken = {lease.worker for lease in others.values()}
            worker = next(n for n in (self._worker or 0, *range(COMMAND_WORKER)) if n not in taken)
            idle = not self.addresses.any_held()
            return {**others, self.id: Lease(worker, now + LEASE_MS, self._failing, idle)}

        before, after = self._storage.scratch.update("nodes", Leases, renewed)
        assert after
        # Empty scratch means that every connection is lost, as at each start of a single process.
        self._emptied |= before is None
        if self._worker is not None and self.id not in (before or ()):
            log.warning("this node lost its lease, so its clients must reconnect node=%s", self.id)
            self._clock.call_at(0, self.lease_lost)
        if before and before.keys() - after.keys():
            self._clock.call_at(0, self.node_lost)
        self._worker = after[self.id].worker
        return after
