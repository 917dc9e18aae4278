"""Working all standings out again from the ledger, beside a server that goes on rating.

Comparing takes no lock. Only what differs is written, a few players to a transaction.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from peewee import chunked, fn

from oyunhane.kernel import Host
from oyunhane.plugins.ranking import boards
from oyunhane.plugins.ranking.career import Career
from oyunhane.plugins.ranking.careers import PARTS, PLAYERS_A_TRANSACTION, Careers
from oyunhane.plugins.ranking.ledger import Ledger
from oyunhane.plugins.ranking.models import EntryRow, locked
from oyunhane.plugins.ranking.periods import Today
from oyunhane.plugins.ranking.rater import Rater
from oyunhane.plugins.ranking.settings import Settings

PLAYERS_A_READ = 200
BANDS_A_TRANSACTION = 4


class Progress(NamedTuple):
    """`entries` of the ledger have been read, and `players` had standings that differed."""

    entries: int
    players: int


class Rebuild:
    """Run the three steps in order. `rest` is the gap in which the server's writers get a turn."""

    def __init__(self, host: Host, settings: Settings, rest: Callable[[], object]) -> None:
        self._host = host
        self._database = host.database
        self._settings = settings
        self._rest = rest
        self._ledger = Ledger(host.database)
        self._careers = Careers(host, settings)

    def complete_ledger(self) -> int:
        """Rate every game that it lacks, and return its number of entries."""
        rater = Rater(self._host, self._settings, self._rest)
        since: int | None = 0
        while since is not None:
            since = rater.check_stretch(since)
        return int(EntryRow.select(fn.COUNT(EntryRow.ended_at)).scalar(self._database))

    def correct_players(self) -> Iterator[Progress]:
        after, done = "", Progress(0, 0)
        while user_ids := self._players_after(after):
            today = Today.at(self._host.clock.now())
            entries = self._ledger.of_players(user_ids)
            stored, users = self._careers.load(user_ids), self._host.accounts.get_many(user_ids)
            wrong = {}
            for user_id, found in stored.items():
                right = Career(found.listing).with_games(entries[user_id], today)
                if right.reviewed(users.get(user_id), today, self._settings) != found.recent(today):
                    wrong[user_id] = right
            for some in chunked(wrong, PLAYERS_A_TRANSACTION):
                seen = sum(len(entries[user_id]) for user_id in some)
                self._write({user_id: wrong[user_id] for user_id in some}, seen)
                self._rest()
            after, read = user_ids[-1], sum(map(len, entries.values()))
            done = Progress(done.entries + read, done.players + len(wrong))
            yield done

    def correct_bands(self) -> None:
        for some in chunked(boards.miscounted_bands(self._database), BANDS_A_TRANSACTION):
            with locked(self._database):
                boards.recount_bands(self._database, some)
            self._rest()

    def _write(self, right: dict[str, Career], entries_seen: int) -> None:
        user_ids = list(right)
        with locked(self._database):
            today = Today.at(self._host.clock.now())
            if self._ledger.count(user_ids) != entries_seen:  # A game was rated since the read.
                entries = self._ledger.of_players(user_ids)
                right = {user_id: Career().with_games(entries[user_id], today) for user_id in right}
            self._careers.change(
                user_ids, lambda id_, found: replace(right[id_], listing=found.listing), today
            )

    def _players_after(self, after: str) -> Sequence[str]:
        """From every table, so that rows which the ledger does not account for are found too."""
        found: set[str] = set()
        for model in (EntryRow, *PARTS):
            later = model.select(model.user_id).distinct().where(model.user_id > after)
            found.update(
                later.order_by(model.user_id).limit(PLAYERS_A_READ).scalars(self._database)
            )
        return sorted(found)[:PLAYERS_A_READ]
