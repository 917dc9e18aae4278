"""The searches that bots have under way in the pool, one at most for each table.

In a cluster, another node may also start a search that takes long. The first answer counts.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from oyunhane.kernel import Host, Job, Snapshot, hookimpl, pooled_decision
from oyunhane.plugins.bots.background import Background
from oyunhane.plugins.bots.pool import InlinePool, ProcessPool
from oyunhane.plugins.bots.process import Answer

log = logging.getLogger("oyunhane.bots")

MAX_SEARCH_MS = 6000
BANK_SHARE, TURN_SHARE = 15, 2  # a search may take one part in so many of the time that is left


@dataclass
class Search:
    """With no `action` in the end, the kernel makes a cheaper move."""

    snapshot: Snapshot
    until: int
    wake: Callable[[], object]
    running: bool = False
    action: Answer = None


class Searches:
    def __init__(
        self, host: Host, pool: InlinePool | ProcessPool, engines: Mapping[str, Sequence[str]]
    ) -> None:
        self._host = host
        self._pool = pool
        self._engines = engines
        self._searches: dict[str, Search] = {}

    @hookimpl
    def bot_move(self, snapshot: Snapshot, wake: Callable[[], object]) -> Answer | int:
        table, now = snapshot.table, self._host.clock.now()
        search = self._searches.get(table.id)
        if search is None or search.snapshot.table.bot_moment != table.bot_moment:
            assert table.timing
            share = BANK_SHARE if table.timing.on_banks else TURN_SHARE
            allowed = min(MAX_SEARCH_MS, (table.timing.deadline_at - now) // share)
            self._searches[table.id] = search = Search(snapshot, now + allowed, wake)
            self._start(search, self._engines.get(table.kind, ()))
        elif search.running and now >= search.until:
            search.running = False
            log.warning("a bot's search was too slow table=%s game=%s", table.id, table.kind)
        return search.until if search.running else search.action

    @hookimpl
    def services(self) -> dict[str, object]:
        available = self._host.config.bots.processes > 0
        return {"pool": Background(self._pool, self._engines, available)}

    @hookimpl
    def jobs(self) -> list[Job]:
        return [Job(60, self._forget_old)]

    def _forget_old(self) -> None:
        since = self._host.clock.now() - 60_000
        self._searches = {id_: each for id_, each in self._searches.items() if each.until > since}

    def _start(self, search: Search, engine: Sequence[str]) -> None:
        table = search.snapshot.table
        try:
            if decision := pooled_decision(search.snapshot, self._host.rng, engine):
                answered = partial(self._finish, search, bool(decision.turn.engine))
                search.running = self._pool.ask(decision, search.until, answered)
        except Exception:
            log.exception("a bot's search could not start table=%s game=%s", table.id, table.kind)

    def _finish(self, search: Search, by_engine: bool, action: Answer) -> None:
        table = search.snapshot.table
        if not search.running or self._searches.get(table.id) is not search:
            return
        search.running, search.action = False, action
        if action is None:
            what = "an engine" if by_engine else "a bot's search"
            log.warning(
                "%s failed, so a weaker bot moves table=%s game=%s", what, table.id, table.kind
            )
            if by_engine:
                self._start(search, engine=())
        search.wake()
