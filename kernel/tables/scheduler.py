"""What makes tables change by themselves: exact timers, bots, and the sweeps behind them."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.contract.results import Result, RuleViolation
from oyunhane.kernel.errors import ApiError, GameFault, Unavailable
from oyunhane.kernel.logs import log
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.tables import transitions
from oyunhane.kernel.tables.delivery import Key
from oyunhane.kernel.tables.service import Tables
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step

TIMER_SLACK_MS = 500
FAULTS_TO_ABANDON = 3
MAX_BOT_WAIT_MS = 250
BOT_REST_RATIO = 3


@dataclass(slots=True)
class Timer:
    """It fires `at` a time. `due_at` is the table's own, as this node last wrote or found it."""

    at: int
    due_at: int | None
    cancel: Callable[[], None]


class Scheduler:
    def __init__(self, tables: Tables, node: Node, plugins: Plugins, clock: Clock) -> None:
        self._tables = tables
        self._node = node
        self._nodes_seen: set[str] = set()
        self._plugins = plugins
        self._clock = clock
        self._timers: dict[Key, Timer] = {}
        self._faults: Counter[Key] = Counter()
        self._bots_rested_at = 0

    def sweep(self) -> None:
        """Pick up what no timer did: the tables of a lost node, and steps that failed."""
        now = self._clock.now()
        for key in self._tables.rows.claim(now - TIMER_SLACK_MS, now):
            with suppress(Unavailable):  # Its venue cannot read it. The others must go on.
                self._take_over(key)
            self._clock.pause()

    def review(self) -> None:
        """Visit every table after a start or an outage, to correct its clocks and set its timer."""
        self._nodes_seen = set(self._node.alive())
        for key in self._tables.rows.all_keys():
            self._wake(key)
            self._clock.pause()

    def node_lost(self) -> None:
        self._nodes_seen = set()
        self.check_presence()

    def check_presence(self) -> None:
        """Have every venue compare its tables with who is really there.

        The nodes share that out. After one has come or gone each visits every table, because a
        table is held only once all of them have failed to read it.
        """
        all_keys, alive = self._tables.rows.all_keys, set(self._node.alive())
        keys = self._node.share_of(all_keys) if alive == self._nodes_seen else all_keys()
        self._nodes_seen = alive
        for key in keys:
            self._clock.pause()
            # It may be gone since the listing, or logged, or another node's to check.
            with suppress(ApiError, GameFault, Unavailable):
                self._tables.change(*key, self._tables.venues[key[0]].on_presence)

    def table_written(self, key: Key, due_at: int | None) -> None:
        self._arm(key, due_at, due_at)
        if timer := self._timers.get(key):
            timer.due_at = due_at

    def _take_over(self, key: Key) -> None:
        found = self._tables.rows.read(key)
        woken = self._wake(key)
        if found and woken and woken.table.version == found.table.version:
            self._tables.rows.release(woken.table)
        elif found and found.rules is None:
            self._tables.rows.release(found.table)  # For a node that can read it.

    def _arm(self, key: Key, at: int | None, due_at: int | None) -> None:
        """A timer is only ever brought forward, so most moves leave it alone."""
        armed = self._timers.get(key)
        if armed and (at is None or at < armed.at):
            self._timers.pop(key).cancel()
            due_at = armed.due_at  # It may be of a later write than the caller has seen.
        elif armed:
            return
        if at is not None:
            self._timers[key] = Timer(at, due_at, self._clock.call_at(at, partial(self._fire, key)))

    def _fire(self, key: Key) -> None:
        if timer := self._timers.pop(key, None):
            self._plugins.hook.timer_fired(late_seconds=(self._clock.now() - timer.at) / 1000)
        self._wake(key, timer)

    def _wake(self, key: Key, timer: Timer | None = None) -> Snapshot | None:
        """Do what is due at a table. None if it is gone, or that could not be done.

        A timer lapses if another node has changed the table since, for that node has its own.
        """
        try:
            snapshot = self._tables.rows.read(key)
            due_at, now = snapshot.table.due_at if snapshot else None, self._clock.now()
            if snapshot and timer and timer.due_at != due_at:
                return snapshot
            snapshot = self._tables.settled(snapshot, moving=due_at is not None and due_at <= now)
            bot_at = snapshot.table.bot_at if snapshot and snapshot.rules else None
            if snapshot and bot_at is not None and bot_at <= now:
                answer = self._plugins.hook.bot_move(
                    snapshot=snapshot, wake=partial(self._wake, key)
                )
                if wait := self._bot_waits_until(answer, bot_at, now):
                    at = min(wait, snapshot.table.deadline_at or wait)
                    self._arm(key, at, snapshot.table.due_at)
                    return snapshot
                snapshot = self._tables.change(
                    *key, partial(self._move_bot, snapshot.table.bot_moment, answer)
                )
        except Unavailable:
            return None
        except (GameFault, RuleViolation, ApiError) as error:
            self._count_fault(key, error)
            return None
        self._faults.pop(key, None)
        if snapshot:
            self._arm(key, self._tables.due.credited(snapshot.table).due_at, snapshot.table.due_at)
        else:
            self._arm(key, None, None)
        return snapshot

    def _bot_waits_until(self, answer: Any, bot_at: int, now: int) -> int | None:
        """A bot waits for its search in the pool, or briefly for the loop's bots to have rested."""
        if isinstance(answer, int):
            return answer
        resting = now < self._bots_rested_at <= bot_at + MAX_BOT_WAIT_MS
        return self._bots_rested_at if resting and answer is None else None

    def _move_bot(self, moment: object, answer: Any, step: Step) -> None:
        """After thinking on the loop, bots play their cheapest move for three times as long."""
        table = step.table
        if table.bot_moment != moment:
            return  # It has changed since, and its timer is set again.
        if answer is not None:
            if transitions.move_bot_as_searched(step, answer):
                return
            log.warning("a bot's answer was refused table=%s game=%s", table.id, table.kind)
        began = self._clock.now()
        think = began >= self._bots_rested_at
        transitions.move_bot(step, think)
        if think:
            ended = self._clock.now()
            self._bots_rested_at = ended + BOT_REST_RATIO * (ended - began)

    def _count_fault(self, key: Key, error: Exception) -> None:
        """The sweep tries again. A table that keeps failing ends, so that its players are free."""
        if not isinstance(error, GameFault):
            log.error("a move by the clock or a bot was refused place=%s/%s", *key, exc_info=error)
        self._faults[key] += 1
        if self._faults[key] >= FAULTS_TO_ABANDON:
            del self._faults[key]
            with suppress(GameFault):  # Even the venue fails. The other tables must go on.
                self._tables.force(key, _abandon)


def _abandon(step: Step) -> None:
    if step.table.status == "ended":
        step.close()
    step.end(Result.canceled("abandoned"))
