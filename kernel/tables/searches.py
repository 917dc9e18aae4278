"""The searches that bots have under way in the pool, one at most for each table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Protocol

import msgspec

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.contract.bots import BotTurn, WithBotLevels
from oyunhane.kernel.logs import log
from oyunhane.kernel.tables import levels
from oyunhane.kernel.tables.rows import Key
from oyunhane.kernel.tables.rules import Catalog
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.table import Table

MAX_SEARCH_MS = 6000
BANK_SHARE, TURN_SHARE = 15, 2  # a search may take one part in so many of the time that is left

Answer = dict[str, Any] | None
Answered = Callable[[Answer], object]


class BotPool(Protocol):
    def ask(self, game: WithBotLevels, turn: BotTurn, until: int, answered: Answered) -> bool:
        """Start a search, or return False if too many wait. It is wanted no later than `until`.

        `answered` is later given the action as JSON data, or None if the search failed.
        """


class InlinePool:
    """Searches on the clock's own timer, so that a server on a fake clock replays from its seed."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def ask(self, game: WithBotLevels, turn: BotTurn, until: int, answered: Answered) -> bool:
        self._clock.call_at(0, lambda: answered(msgspec.json.decode(search(game, turn))))
        return True


def search(game: WithBotLevels, turn: BotTurn) -> bytes:
    """The bot's action as JSON, or `null` if it failed."""
    try:
        return msgspec.json.encode(game.choose(turn))
    except Exception:
        log.exception("a bot failed level=%s", turn.level)
        return b"null"


@dataclass
class Search:
    """A search for one `moment` of a game. With no `action` in the end, the cheap move is made."""

    moment: object
    until: int
    running: bool = False
    action: Answer = None


def moment_of(table: Table) -> object:
    """Equal for two versions of a table if the same bot has the same decision before it."""
    return table.bot_at and (table.play, levels.bot_on_turn(table).position)


class Searches:
    """`wake` is called with a table's key when its search has ended."""

    def __init__(
        self, pool: BotPool, catalog: Catalog, rng: Random, wake: Callable[[Key], object]
    ) -> None:
        self._pool = pool
        self._engines = catalog.engines
        self._rng = rng
        self._wake = wake
        self._searches: dict[Key, Search] = {}

    def follow(self, key: Key, snapshot: Snapshot, now: int) -> Search:
        """The search of the bot on turn, which starts now if its level is a pooled one."""
        table, current = snapshot.table, self._searches.get(key)
        if current is None or current.moment != moment_of(table):
            assert table.timing
            share = BANK_SHARE if table.timing.on_banks else TURN_SHARE
            allowed = min(MAX_SEARCH_MS, (table.timing.deadline_at - now) // share)
            self._searches[key] = current = Search(moment_of(table), now + allowed)
            self._start(key, snapshot, current, self._engines.get(table.kind, ()))
        elif current.running and now >= current.until:
            current.running = False
            log.warning("a bot's search was too slow table=%s game=%s", table.id, table.kind)
        return current

    def drop(self, key: Key) -> None:
        if dropped := self._searches.pop(key, None):
            dropped.running = False

    def _start(self, key: Key, snapshot: Snapshot, search: Search, engine: levels.Command) -> None:
        table, player = snapshot.table, levels.bot_on_turn(snapshot.table)
        assert snapshot.rules
        try:
            level = levels.level_for(snapshot, player.position, player.level, engine)
            if level and levels.is_pooled(snapshot.rules, level):
                game, turn = levels.prepare_turn(
                    snapshot, player.position, level, self._rng, engine
                )
                answered = partial(self._finish, key, snapshot, search, bool(turn.engine))
                search.running = self._pool.ask(game, turn, search.until, answered)
        except Exception:
            log.exception("a bot's search could not start table=%s game=%s", table.id, table.kind)

    def _finish(
        self, key: Key, snapshot: Snapshot, search: Search, by_engine: bool, action: Answer
    ) -> None:
        if not search.running:
            return
        search.running, search.action = False, action
        if action is None:
            what, table = "an engine" if by_engine else "a bot's search", snapshot.table
            log.warning(
                "%s failed, so a weaker bot moves table=%s game=%s", what, table.id, table.kind
            )
            if by_engine:
                self._start(key, snapshot, search, engine=())
        self._wake(key)
