"""Recomputes all standings from the ledger, while a server may still be rating games.

Comparing takes no lock. Only what differs is written, a few players in each transaction.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from peewee import chunked, fn

from oyunhane.kernel import Host
from oyunhane.plugins.ranking import boards
from oyunhane.plugins.ranking.accounts import read_accounts
from oyunhane.plugins.ranking.ledger import Ledger
from oyunhane.plugins.ranking.models import EntryRow, locked
from oyunhane.plugins.ranking.periods import Periods
from oyunhane.plugins.ranking.player_stats import PlayerStats
from oyunhane.plugins.ranking.rater import Rater
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.stats_store import PLAYERS_PER_TRANSACTION, ROWS_BY_MODEL, StatsStore

PLAYERS_PER_READ = 200
BANDS_PER_TRANSACTION = 4
GAMES_PER_QUERY = 500


class Progress(NamedTuple):
    """`entries` of the ledger have been read, and `players` had standings that differed."""

    entries: int
    players: int


class Rebuild:
    """Run the three steps in order. `pause` lets the server write between transactions."""

    def __init__(self, host: Host, settings: Settings, pause: Callable[[], object]) -> None:
        self._host = host
        self._database = host.database
        self._settings = settings
        self._pause = pause
        self._ledger = Ledger(host.database)
        self._stats = StatsStore(host, settings)

    def complete_ledger(self) -> int:
        """Rate every game that the ledger lacks, and return how many entries it then has."""
        rater, after = Rater(self._host, self._settings), (0, "")
        while records := self._host.archive.ended_after(*after, GAMES_PER_QUERY):
            for record in records:
                if record.ranked and not self._ledger.has(record.id):
                    rater.rate(record)
                    self._pause()
            after = records[-1].ended_at, records[-1].id
        return int(EntryRow.select(fn.COUNT(EntryRow.ended_at)).scalar(self._database))

    def correct_players(self) -> Iterator[Progress]:
        after, done = "", Progress(0, 0)
        while user_ids := self._players_after(after):
            periods = Periods.at(self._host.clock.now())
            entries = self._ledger.of_players(user_ids)
            stored = self._stats.load(user_ids)
            accounts = read_accounts(self._host, self._settings, user_ids)
            wrong = {}
            for user_id, found in stored.items():
                right = PlayerStats(found.listing).with_games(entries[user_id], periods)
                listed = right.with_listing(accounts.get(user_id), periods, self._settings)
                if listed != found.recent(periods):
                    wrong[user_id] = right
            for some in chunked(wrong, PLAYERS_PER_TRANSACTION):
                seen = sum(len(entries[user_id]) for user_id in some)
                self._write({user_id: wrong[user_id] for user_id in some}, seen)
                self._pause()
            after, read = user_ids[-1], sum(map(len, entries.values()))
            done = Progress(done.entries + read, done.players + len(wrong))
            yield done

    def correct_bands(self) -> None:
        for some in chunked(boards.miscounted_bands(self._database), BANDS_PER_TRANSACTION):
            with locked(self._database):
                boards.recount_bands(self._database, some)
            self._pause()

    def _write(self, right: dict[str, PlayerStats], entries_seen: int) -> None:
        user_ids = list(right)
        with locked(self._database):
            periods = Periods.at(self._host.clock.now())
            if self._ledger.count(user_ids) != entries_seen:  # A game was rated since the read.
                entries = self._ledger.of_players(user_ids)
                right = {
                    user_id: PlayerStats().with_games(entries[user_id], periods)
                    for user_id in right
                }
            self._stats.change(
                user_ids, lambda id_, found: replace(right[id_], listing=found.listing), periods
            )

    def _players_after(self, after: str) -> Sequence[str]:
        """The next player IDs. Every table is searched, to find rows with no ledger entries too."""
        found: set[str] = set()
        for model in (EntryRow, *ROWS_BY_MODEL):
            later = model.select(model.user_id).distinct().where(model.user_id > after)
            found.update(
                later.order_by(model.user_id).limit(PLAYERS_PER_READ).scalars(self._database)
            )
        return sorted(found)[:PLAYERS_PER_READ]
