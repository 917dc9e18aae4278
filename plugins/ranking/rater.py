"""Finding the finished games that the ledger lacks, and rating each of them once."""

import logging
from collections.abc import Callable

from peewee import InterfaceError, OperationalError

from oyunhane.kernel import GameRecord, Host, Unavailable
from oyunhane.plugins.ranking.ledger import Ledger
from oyunhane.plugins.ranking.models import EntryRow, locked, read_state, write_state
from oyunhane.plugins.ranking.periods import HOUR_MS, Periods
from oyunhane.plugins.ranking.policy import Entry, make_entries
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.stats_store import StatsStore

log = logging.getLogger("oyunhane.ranking")

# Games are not committed quite in the order of their ends, and the clocks of nodes differ.
LOOK_BACK_MS = 60_000
RETRY_MS = 60_000
GAMES_PER_QUERY = 50
ENTRIES_PER_SWEEP = 1000
END_OF_TIME = 2**62


class Rater:
    """`pause` is called between transactions, to let other work run."""

    def __init__(self, host: Host, settings: Settings, pause: Callable[[], object]) -> None:
        self._host = host
        self._database = host.database
        self._settings = settings
        self._pause = pause
        self._ledger = Ledger(host.database)
        self._stats = StatsStore(host, settings)
        self._catching_up = False

    def catch_up(self) -> None:
        """Rate the games that ended after, or shortly before, the ledger's latest game."""
        if self._catching_up:
            return
        self._catching_up = True
        try:
            latest = min(self._ledger.last_ended_at(), self._host.clock.now())
            self._rate_span(latest - LOOK_BACK_MS, END_OF_TIME)
        finally:
            self._catching_up = False

    def sweep(self) -> None:
        """Check the next batch of history for games that `catch_up` missed, and wrap around."""
        since = int(read_state(self._database, "games") or 0)
        reached = self.sweep_batch(since) or 0
        if reached != since:
            write_state(self._database, "games", str(reached))

    def sweep_batch(self, since: int) -> int | None:
        """Rate one batch of missing games. Returns the time that it reached, or None at the end."""
        until = self._ledger.ended_at_after(since, ENTRIES_PER_SWEEP)
        self._rate_span(since, until or END_OF_TIME)
        return until

    def _rate_span(self, since: int, until: int) -> None:
        missing_from = self._host.archive.ranked_missing_from
        # A game that fails to rate is still missing, so each query starts at the last end time
        # found. `tried` has the games with that end time, which the query will return again.
        tried: set[str] = set()
        while True:
            found = missing_from(EntryRow.game_id, since, until, GAMES_PER_QUERY + len(tried))
            fresh = [record for record in found if record.id not in tried]
            if not fresh:
                return
            for record in fresh:
                self._attempt(record)
                self._pause()
            since = found[-1].ended_at
            tried = {record.id for record in found if record.ended_at == since}

    def _attempt(self, record: GameRecord) -> None:
        failed = f"ranking:failed:{record.id}"
        if self._host.scratch.get(failed, bool):
            return
        try:
            self._rate(record)
        except (Unavailable, OperationalError, InterfaceError):
            raise  # The store is failing. Stop here, so that games are still rated in order.
        except Exception:
            log.exception("a game could not be rated game=%s", record.id)
            self._host.scratch.put(failed, True, RETRY_MS)

    def _rate(self, record: GameRecord) -> None:
        ledger, settings = self._ledger, self._settings
        user_ids = [player.id for player in record.players]
        since = record.ended_at - settings.pairing_hours * HOUR_MS
        with locked(self._database):
            if ledger.has(record.id):
                return
            latest = ledger.latest(user_ids, record.kind)
            repeated = ledger.over_pairing_limit(record, since, settings.pairing_games)
            entries = self._anonymise_deleted(
                record, make_entries(record, latest, repeated, settings)
            )
            ledger.append(entries)
            rated = {entry.user_id: [entry] for entry in entries if not entry.unrated}
            periods = Periods.at(self._host.clock.now())
            self._stats.change(
                list(rated),
                lambda user_id, stats: stats.with_games(rated[user_id], periods),
                periods,
            )

    def _anonymise_deleted(self, record: GameRecord, entries: list[Entry]) -> list[Entry]:
        """A deleted account's entry stays, so that the game counts as rated, but loses its ID."""
        if record.venue != "voice":  # Another venue's players need not be accounts.
            return entries
        users = self._host.accounts.get_many(entry.user_id for entry in entries)
        return [
            entry
            if player.bot or player.id in users
            else entry._replace(user_id=f"deleted:{record.id}:{player.position}", number=1)
            for player, entry in zip(record.players, entries, strict=True)
        ]
