"""Every change to a table: load it, settle what is due, run the step, commit and publish."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from time import perf_counter
from typing import Any

from msgspec import Struct

from oyunhane.kernel.clock import Clock, Loop
from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.contract.options import NO_TERMS, Terms
from oyunhane.kernel.contract.results import Result, RuleViolation
from oyunhane.kernel.errors import (
    TABLE_CONFLICT,
    UNAVAILABLE,
    UNKNOWN_TABLE,
    ApiError,
    GameFault,
    Unavailable,
)
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.logs import log
from oyunhane.kernel.signals import Signal
from oyunhane.kernel.store.models import STORAGE_ERRORS
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.tables import transitions
from oyunhane.kernel.tables.commit import Commit, prepare
from oyunhane.kernel.tables.delivery import Key, Relay
from oyunhane.kernel.tables.due import Due, Handler
from oyunhane.kernel.tables.groups import CommitGroups
from oyunhane.kernel.tables.rows import LostRace, TableRows
from oyunhane.kernel.tables.rules import TICK, Catalog
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Status, Table
from oyunhane.kernel.tables.terms import rules_for
from oyunhane.kernel.tables.venue import Update

MAX_WRITE_ATTEMPTS = 20
MAX_DUE_PER_PASS = 100


class Outcome(Struct, frozen=True):
    """There is no `snapshot` once the table is closed. `reply` is what its delivery returned."""

    snapshot: Snapshot | None
    written: bool = False
    reply: Any = None


Attempt = Callable[[Snapshot | None, int], Outcome]


class Tables:
    """There are no locks: a step never yields, and the writes that follow race on versions.

    `written` has each commit's table and the time when that next changes by itself. `recorded`
    follows a commit that ended a game.
    """

    def __init__(
        self,
        rows: TableRows,
        due: Due,
        relay: Relay,
        node: Node,
        catalog: Catalog,
        hooks: Hooks,
        clock: Clock,
        loop: Loop,
        rng: Random,
    ) -> None:
        self.rows, self.due, self.relay, self.venues = rows, due, relay, relay.venues
        self.written: Signal[[Key, int | None]] = Signal()
        self.recorded: Signal[[]] = Signal()
        self._groups = CommitGroups(rows, loop)
        self._node = node
        self._catalog = catalog
        self._hooks, self._hook = hooks, hooks.hook
        self._clock = clock
        self._rng = rng

    def act(
        self, key: Key, player_id: str, version: int | None, action: Mapping[str, Any], echo: Any
    ) -> Outcome:
        """A player's action, from the checks to the news of it."""

        def attempt(found: Snapshot | None, now: int) -> Outcome:
            if found is None:
                raise UNKNOWN_TABLE()
            player = found.table.player(player_id)
            if player is None:
                raise TABLE_CONFLICT("You do not play at this table.")
            if found.unreadable:
                raise UNAVAILABLE("This game is held until the server can read it again.")
            decoded = transitions.decode(found, action)
            if action["type"] == TICK:
                return self._settle(found, now, moving=True, echo=echo)
            settled = self._settle(found, now, moving=True)
            if settled.snapshot is None:
                raise UNKNOWN_TABLE()
            if version is None or not transitions.accepts_version(found.table, version):
                raise TABLE_CONFLICT("The version is stale. Read the table again.")
            if settled.written:
                raise transitions.too_late(settled.snapshot.table, player.position)
            judge = partial(transitions.judge, position=player.position, action=decoded)
            return self._step(found, judge, now, found.table, echo, may_wait=True)

        return self._on_last_seen(key, attempt)

    def get(self, venue: str, location: str) -> Snapshot | None:
        snapshot = self.rows.read((venue, location))
        if snapshot and self.due.first(snapshot, self._clock.now(), moving=False):
            with suppress(GameFault):  # A reader gets the table as it stands, until it is ended.
                return self.settled(snapshot, moving=False)
            return self.rows.read((venue, location))
        return snapshot

    def open(
        self,
        venue: str,
        location: str,
        kind: str,
        speed: Speed,
        handler: Handler,
        *,
        venue_data: Any = None,
        ranked: bool = False,
        terms: Terms = NO_TERMS,
        labels: Mapping[str, str] | None = None,
    ) -> Snapshot:
        rules = rules_for(self._catalog, kind, terms, ranked)

        def attempt(found: Snapshot | None, now: int) -> Outcome:
            old = self._settle(found, now, moving=False).snapshot
            if old and (old.table.status != "ended" or self.venues[venue].members(old.table)):
                raise TABLE_CONFLICT("There is an open table here already.")
            draft = Table(
                venue=venue,
                location=location,
                id=self._node.new_id(),
                version=old.table.version if old else -1,
                kind=kind,
                speed=speed,
                ranked=ranked,
                settings=rules.settings,
                terms=terms,
                options=rules.options,
                state_format=rules.game.state_format,
                venue_data=venue_data,
                changed_at=now,
                outage=self._node.heartbeat.latest.number,
                labels=dict(labels or {}),
                awaited=tuple((terms.reserved or {}).values()),
            )
            return self._step(Snapshot(draft, rules), handler, now, old.table if old else None)

        opened = self._on_stored((venue, location), attempt).snapshot
        if opened is None:
            raise UNKNOWN_TABLE()
        return opened

    def change(self, venue: str, location: str, handler: Handler) -> Snapshot | None:
        def attempt(found: Snapshot | None, now: int) -> Outcome:
            current = self._settle(found, now, moving=False).snapshot
            if current is None:
                raise UNKNOWN_TABLE()
            handle = (
                partial(transitions.end_only, handler=handler) if current.table.held else handler
            )
            return self._step(current, handle, now, current.table, may_wait=True)

        return self._on_last_seen((venue, location), attempt).snapshot

    def end(self, table: Table, result: Result) -> None:
        def end_if_same(step: Step) -> None:
            if step.table.id == table.id:
                step.end(result)

        try:
            self.change(table.venue, table.location, end_if_same)
        except GameFault:
            self.force((table.venue, table.location), end_if_same)
        except ApiError:
            return  # It has gone.

    def forget(self, player_id: str) -> None:
        """Keep a deleted account's running games from being listed under its ID when they end."""
        for key in self.rows.naming(player_id):
            self.get(*key)  # Repays downtime first, and refuses on a node that cannot run the game.
            self.force(key, partial(transitions.forget, player_id=player_id))

    def follow(self, venue: str, area: str) -> None:
        self.relay.follow(venue, area)

    def unfollow(self, venue: str, area: str) -> None:
        self.relay.unfollow(venue, area)

    def location_of(self, venue: str, player_id: str) -> str | None:
        return self.rows.location_of(venue, player_id)

    def locations(self, venue: str, statuses: Collection[Status], prefix: str = "") -> list[str]:
        return self.rows.locations(venue, statuses, prefix)

    def count(self) -> dict[tuple[str, str, Status], int]:
        return self.rows.count()

    def settled(self, found: Snapshot | None, *, moving: bool) -> Snapshot | None:
        """A table that was just read, once all that is due is written. No bot moves by this."""
        if found is None or not self.due.first(found, self._now(), moving=moving):
            return found
        key = found.table.venue, found.table.location
        return self._on_stored(key, partial(self._settle, moving=moving)).snapshot

    def force(self, key: Key, handler: Handler) -> None:
        """Change a table without settling it first, because settling is what fails."""
        self._on_stored(
            key,
            lambda found, now: (
                self._step(found, handler, now, found.table) if found else Outcome(None)
            ),
        )

    def _now(self) -> int:
        """The time, with all downtime up to then on record."""
        self._node.confirm(now := self._clock.now())
        return now

    def _on_last_seen(self, key: Key, attempt: Attempt) -> Outcome:
        """Spare a shared store the first read, since the write checks the version anyway.

        An attempt that writes nothing stands only if the guess turns out to be the stored version.
        """
        guess = self.rows.guess(key)
        if guess and guess.rules and not self.due.first(guess, now := self._now(), moving=True):
            try:
                outcome = attempt(guess, now)
                if outcome.written or self._is_stored(key, guess.table):
                    return outcome
            except (ApiError, RuleViolation, GameFault):
                if self._is_stored(key, guess.table):
                    raise
            except LostRace:
                pass
        return self._on_stored(key, attempt)

    def _is_stored(self, key: Key, table: Table) -> bool:
        stored = self.rows.read(key)
        return bool(stored and (stored.table.id, stored.table.version) == (table.id, table.version))

    def _on_stored(self, key: Key, attempt: Attempt) -> Outcome:
        """A write that loses the version race reloads, and is judged again."""
        for _ in range(MAX_WRITE_ATTEMPTS):
            try:
                return attempt(self.rows.read(key), self._now())
            except LostRace:
                continue
        raise Unavailable("a table is changing too fast to write")

    def _settle(
        self, found: Snapshot | None, now: int, *, moving: bool, echo: Any = None
    ) -> Outcome:
        """Write all that is due, each thing as a version of its own."""
        outcome = Outcome(found)
        for _ in range(MAX_DUE_PER_PASS):
            snapshot = outcome.snapshot
            handler = self.due.first(snapshot, now, moving=moving) if snapshot else None
            if snapshot is None or handler is None:
                return outcome
            made = self._step(
                snapshot, handler, now, snapshot.table, None if outcome.reply else echo
            )
            outcome = Outcome(
                made.snapshot, outcome.written or made.written, outcome.reply or made.reply
            )
        raise GameFault("a table's deadlines never stop falling due")

    def _step(
        self,
        snapshot: Snapshot,
        handler: Handler,
        now: int,
        before: Table | None,
        echo: Any = None,
        *,
        may_wait: bool = False,
    ) -> Outcome:
        """Commit what a handler does, in place of `before`. Moves that `may_wait` share one."""
        began, table = perf_counter(), self.due.credited(snapshot.table)
        step = Step(
            table, snapshot.rules, self.venues[table.venue], now, self._rng, self._node.new_id
        )
        try:
            handler(step)
            is_same = not (step.history or step.closed or step.told) and step.table == table
            if is_same and before and before.id == table.id:
                return Outcome(snapshot)
            commit = prepare(before, step)
        except (ApiError, RuleViolation, *STORAGE_ERRORS):
            raise
        except Exception as error:
            log.exception("a game failed table=%s game=%s", table.id, table.kind)
            self._hook.plugin_failed(name=table.kind)
            raise GameFault from error
        key = table.venue, table.location
        is_move = bool(step.history and step.history[0].position)
        try:
            announce = partial(self._announce, key, commit, echo)
            reply = self._groups.commit(key, commit, announce, wait=may_wait and is_move)
        except STORAGE_ERRORS:
            self._node.write_failed()
            raise
        if is_move:
            seconds = perf_counter() - began
            self._hooks.call("move_played", table=commit.snapshot.table, seconds=seconds)
        return Outcome(None if commit.closed else commit.snapshot, True, reply)

    def _announce(self, key: Key, commit: Commit, echo: Any) -> Any:
        """The commit is durable by now, so a fault here is logged and fails nothing."""
        table, before, reply = commit.snapshot.table, commit.before, None
        self.written(key, commit.due_at)
        if before is None or before.status != table.status:
            _log_status(table)
        try:
            self.venues[table.venue].committed(before, table)
        except Exception as error:
            _log_unannounced(key, error)
        try:
            update = Update(
                commit.snapshot, tuple(sorted(commit.left)), commit.closed, echo, before
            )
            reply = self.relay.publish(update, commit.data)
        except Exception as error:
            _log_unannounced(key, error)
        if _is_new_turn(before, table):
            self._hooks.call("turn_began", table=table)
        for record in commit.records:
            self.recorded()
            if record.started:
                self._hook.game_finished(record=record)
        return reply


def _is_new_turn(before: Table | None, after: Table) -> bool:
    if not (after.timing and after.status == "playing" and after.timing.turn.positions):
        return False
    if not (before and before.timing and before.status == "playing"):
        return True
    return before.timing.turn.number != after.timing.turn.number


def _log_unannounced(key: Key, error: Exception) -> None:
    if isinstance(error, STORAGE_ERRORS):
        log.warning("a committed change waits for storage to be announced place=%s/%s", *key)
    else:
        log.error("a committed change was not announced place=%s/%s", *key, exc_info=error)


def _log_status(table: Table) -> None:
    reason = f" result={table.result.kind} reason={table.result.reason}" if table.result else ""
    log.info(
        "table status=%s table=%s place=%s/%s game=%s version=%d%s",
        *(table.status, table.id, table.venue, table.location, table.kind, table.version, reason),
    )
