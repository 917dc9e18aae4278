"""Finding the finished games that the ledger lacks, and rating each of them once."""

import logging
from collections.abc import Callable

from peewee import InterfaceError, OperationalError

from oyunhane.kernel import GameRecord, Host, Unavailable
from oyunhane.plugins.ranking.careers import Careers
from oyunhane.plugins.ranking.ledger import Ledger
from oyunhane.plugins.ranking.models import EntryRow, locked, read_note, write_note
from oyunhane.plugins.ranking.periods import HOUR_MS, Today
from oyunhane.plugins.ranking.policy import Entry, judge
from oyunhane.plugins.ranking.settings import Settings

log = logging.getLogger("oyunhane.ranking")

# Games are not committed quite in the order of their ends, and the clocks of nodes differ.
LOOK_BACK_MS = 60_000
RETRY_MS = 60_000
GAMES_A_QUERY = 50
ENTRIES_A_PATROL = 1000
FOR_EVER = 2**62


class Rater:
    """`rest` is called between transactions."""

    def __init__(self, host: Host, settings: Settings, rest: Callable[[], object]) -> None:
        self._host = host
        self._database = host.database
        self._settings = settings
        self._rest = rest
        self._ledger = Ledger(host.database)
        self._careers = Careers(host, settings)
        self._catching_up = False

    def catch_up(self) -> None:
        """Rate what ended since about the ledger's latest game, however long ago that was."""
        if self._catching_up:
            return
        self._catching_up = True
        try:
            latest = min(self._ledger.last_ended_at(), self._host.clock.now())
            self._rate_span(latest - LOOK_BACK_MS, FOR_EVER)
        finally:
            self._catching_up = False

    def patrol(self) -> None:
        """Go round all history a stretch at a time, for games that `catch_up` has left behind."""
        since = int(read_note(self._database, "games") or 0)
        reached = self.check_stretch(since) or 0
        if reached != since:
            write_note(self._database, "games", str(reached))

    def check_stretch(self, since: int) -> int | None:
        """Rate what is missing from a time on. Returns where it stopped, or None at the end."""
        until = self._ledger.ended_at_after(since, ENTRIES_A_PATROL)
        self._rate_span(since, until or FOR_EVER)
        return until

    def _rate_span(self, since: int, until: int) -> None:
        missing_from = self._host.archive.ranked_missing_from
        # A game that fails stays missing, so the search moves on by time, and past those of its
        # first millisecond that it has tried.
        tried: set[str] = set()
        while True:
            found = missing_from(EntryRow.game_id, since, until, GAMES_A_QUERY + len(tried))
            fresh = [record for record in found if record.id not in tried]
            if not fresh:
                return
            for record in fresh:
                self._attempt(record)
                self._rest()
            since = found[-1].ended_at
            tried = {record.id for record in found if record.ended_at == since}

    def _attempt(self, record: GameRecord) -> None:
        failed = f"ranking:failed:{record.id}"
        if self._host.scratch.get(failed, bool):
            return
        try:
            self._rate(record)
        except (Unavailable, OperationalError, InterfaceError):
            raise  # The store's fault and not this game's: stopping keeps the games in order.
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
            repeated = ledger.repeaters(record, since, settings.pairing_games)
            entries = self._anonymise_deleted(record, judge(record, latest, repeated, settings))
            ledger.append(entries)
            rated = {entry.user_id: [entry] for entry in entries if not entry.unrated}
            today = Today.at(self._host.clock.now())
            self._careers.change(
                list(rated), lambda user_id, career: career.with_games(rated[user_id], today), today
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
