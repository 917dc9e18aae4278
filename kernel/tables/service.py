"""Every change to a table: load it, settle what is due, run the step, commit and publish."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from time import perf_counter
from typing import Any, TypeVar

from oyunhane.kernel.clock import Clock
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
from oyunhane.kernel.logs import log
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.models import STORAGE_ERRORS
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.tables import transitions
from oyunhane.kernel.tables.commit import Commit, prepare
from oyunhane.kernel.tables.due import Due, Handler
from oyunhane.kernel.tables.groups import CommitGroups
from oyunhane.kernel.tables.publisher import Publisher
from oyunhane.kernel.tables.rows import Key, LostRace, TableRows
from oyunhane.kernel.tables.rules import TICK, Catalog
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Player, Status, Table
from oyunhane.kernel.tables.terms import rules_for
from oyunhane.kernel.tables.venue import Venue

T = TypeVar("T")

MAX_WRITE_ATTEMPTS = 20
MAX_DUE_PER_PASS = 100


class Tables:
    """There are no locks: a step never yields, and the writes that follow race on versions."""

    def __init__(
        self,
        storage: Storage,
        node: Node,
        catalog: Catalog,
        plugins: Plugins,
        clock: Clock,
        rng: Random,
    ) -> None:
        self.venues: dict[str, Venue] = {}
        self.rows = TableRows(storage, catalog, self.venues)
        self.publisher = Publisher(storage, node, self.rows, self.venues, plugins, clock)
        self.due = Due(storage, node, self.venues, clock)
        self._groups = CommitGroups(self.rows, clock)
        self._shared = storage.shared
        self._node = node
        self._catalog = catalog
        self._plugins = plugins
        self._clock = clock
        self._rng = rng

    def get(self, venue: str, location: str) -> Snapshot | None:
        snapshot = self.rows.read((venue, location))
        if snapshot and self.due.first(snapshot, self._clock.now(), moving=False):
            with suppress(GameFault):  # A reader gets the table as it stands, until it is ended.
                return self.settle((venue, location), moving=False)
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
    ) -> Snapshot:
        rules = rules_for(self._catalog, kind, terms, ranked)

        def attempt(found: Snapshot | None, now: int) -> Snapshot:
            old = self._settled(found, now, moving=False)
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
            )
            opened = self._step(Snapshot(draft, rules), handler, now, old.table if old else None)
            return _existing(opened)

        return self._retrying((venue, location), attempt)

    def change(self, venue: str, location: str, handler: Handler) -> Snapshot | None:
        def attempt(found: Snapshot | None, now: int) -> Snapshot | None:
            snapshot = _existing(self._settled(found, now, moving=False))
            handle = (
                partial(transitions.end_only, handler=handler) if snapshot.table.held else handler
            )
            return self._step(snapshot, handle, now, snapshot.table, may_wait=True)

        return self._retrying((venue, location), attempt, self.rows.guess((venue, location)))

    def act(
        self,
        venue: str,
        location: str,
        player_id: str,
        version: int | None,
        action: Mapping[str, Any],
        echo: Any = None,
        first: Callable[[Step, Player], None] | None = None,
    ) -> Snapshot:
        """`first` runs in the same step, before the action is judged."""

        def attempt(loaded: Snapshot | None, now: int) -> Snapshot:
            found = _existing(loaded)
            player = found.table.player(player_id)
            if player is None:
                raise TABLE_CONFLICT("You do not play at this table.")
            if found.unreadable:
                raise UNAVAILABLE("This game is held until the server can read it again.")
            decoded = transitions.decode(found, action)
            if action["type"] == TICK:
                return _existing(self._settled(found, now, moving=True, echo=echo))
            settled = _existing(self._settled(found, now, moving=True))
            if version is None or not transitions.accepts_version(found.table, version):
                raise TABLE_CONFLICT("The version is stale. Read the table again.")
            if settled is not found:
                raise transitions.too_late(settled.table, player.position)

            def judge(step: Step) -> None:
                if first:
                    first(step, player)
                transitions.judge(step, player.position, decoded)

            return _existing(self._step(found, judge, now, found.table, echo, may_wait=True))

        return self._retrying((venue, location), attempt, self.rows.guess((venue, location)))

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
        self.publisher.follow(venue, area)

    def unfollow(self, venue: str, area: str) -> None:
        self.publisher.unfollow(venue, area)

    def location_of(self, venue: str, player_id: str) -> str | None:
        return self.rows.location_of(venue, player_id)

    def locations(self, venue: str, statuses: Collection[Status], prefix: str = "") -> list[str]:
        return self.rows.locations(venue, statuses, prefix)

    def count(self) -> dict[tuple[str, str, Status], int]:
        return self.rows.count()

    def settle(self, key: Key, *, moving: bool = True) -> Snapshot | None:
        """Write whatever is due, as a tick does. Bots move only by their timer."""
        return self._retrying(key, partial(self._settled, moving=moving))

    def settle_from(self, found: Snapshot, *, moving: bool) -> Snapshot | None:
        """As `settle`, for a version that was just read. With nothing due, it is not read again."""
        now = self._clock.now()
        self._node.confirm(now)
        if self.due.first(found, now, moving=moving):
            return self.settle((found.table.venue, found.table.location), moving=moving)
        return found

    def force(self, key: Key, handler: Handler) -> Snapshot | None:
        """Change a table without settling it first, because settling is what fails."""
        return self._retrying(
            key, lambda found, now: found and self._step(found, handler, now, found.table)
        )

    def _retrying(
        self, key: Key, attempt: Callable[[Snapshot | None, int], T], guess: Snapshot | None = None
    ) -> T:
        """A write that loses the version race reloads, and is judged again.

        A `guess` at the stored version saves the first read, since a write checks it anyway. A
        refusal, or an attempt that writes nothing, stands only once a read has confirmed the guess.
        """
        found = guess or self.rows.read(key)
        for _ in range(MAX_WRITE_ATTEMPTS):
            now = self._clock.now()
            self._node.confirm(now)
            try:
                if guess and (not guess.rules or self.due.first(guess, now, moving=True)):
                    raise LostRace  # Settling would write before the attempt is judged.
                result = attempt(found, now)
                if not guess or result is not guess or (found := self.rows.read(key)) is guess:
                    return result
            except LostRace:
                found = self.rows.read(key)
            except (ApiError, RuleViolation, GameFault):
                if not guess or (found := self.rows.read(key)) is guess:
                    raise
            guess = None
        raise Unavailable("a table is changing too fast to write")

    def _settled(
        self, snapshot: Snapshot | None, now: int, *, moving: bool, echo: Any = None
    ) -> Snapshot | None:
        """The table once all that is due has been written, each thing as a version of its own."""
        for _ in range(MAX_DUE_PER_PASS):
            handler = self.due.first(snapshot, now, moving=moving) if snapshot else None
            if snapshot is None or handler is None:
                return snapshot
            snapshot = self._step(snapshot, handler, now, snapshot.table, echo)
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
    ) -> Snapshot | None:
        """Commit what a handler does, in place of `before`. None if it closed the table.

        If it `may_wait`, a move shares its commit with others. PostgreSQL groups commits by itself.
        """
        began, table = perf_counter(), self.due.credited(snapshot.table)
        venue = self.venues[table.venue]
        step = Step(table, snapshot.rules, venue, now, self._rng, self._node.new_id)
        try:
            handler(step)
            if (
                snapshot.table is before
                and not (step.closed or step.history or step.told)
                and step.table == table
            ):
                return snapshot
            commit = prepare(before, step)
        except (ApiError, RuleViolation, *STORAGE_ERRORS):
            raise
        except Exception as error:
            log.exception("a game failed table=%s game=%s", table.id, table.kind)
            self._plugins.hook.plugin_failed(name=table.kind)
            raise GameFault from error
        key, is_move = (
            (table.venue, table.location),
            bool(step.history and step.history[0].position),
        )
        announce = partial(self._announce, key, commit, echo)
        try:
            self._groups.commit(
                key, commit, announce, wait=may_wait and is_move and not self._shared
            )
        except STORAGE_ERRORS:
            self._node.write_failed()
            raise
        if is_move:
            self._plugins.hook.move_played(
                table=commit.snapshot.table, seconds=perf_counter() - began
            )
        return None if commit.closed else commit.snapshot

    def _announce(self, key: Key, commit: Commit, echo: Any) -> None:
        due_at = None if commit.closed else commit.snapshot.table.due_at
        self._plugins.hook.table_written(key=key, due_at=due_at)
        self.publisher.publish(commit, echo)


def _existing(snapshot: Snapshot | None) -> Snapshot:
    if snapshot is None:
        raise UNKNOWN_TABLE()
    return snapshot
