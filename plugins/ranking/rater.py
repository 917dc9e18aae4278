"""Rating each finished game once."""

from oyunhane.kernel import Consumer, GameRecord, Host
from oyunhane.plugins.ranking.ledger import Ledger
from oyunhane.plugins.ranking.models import locked
from oyunhane.plugins.ranking.periods import HOUR_MS, Periods
from oyunhane.plugins.ranking.policy import Entry, make_entries
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.stats_store import StatsStore

LOOK_BACK_MS = 24 * HOUR_MS


class Rater:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._database = host.database
        self._settings = settings
        self._ledger = Ledger(host.database)
        self._stats = StatsStore(host, settings)

    def consumer(self) -> Consumer:
        """It begins a day before the ledger's last game. `rebuild` looks through all the rest."""
        return Consumer(
            "ranking",
            self.rate,
            ranked=True,
            since=lambda: self._ledger.last_ended_at() - LOOK_BACK_MS,
        )

    def rate(self, record: GameRecord) -> None:
        """A game that the ledger has is passed over."""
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
