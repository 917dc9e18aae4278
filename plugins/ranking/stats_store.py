"""Loading and saving players' stats."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from peewee import chunked

from oyunhane.kernel import Host
from oyunhane.plugins.ranking.accounts import read_accounts
from oyunhane.plugins.ranking.boards import Band, band_of, shift_bands
from oyunhane.plugins.ranking.models import (
    ListingRow,
    RatingRow,
    StandingRow,
    WeekRow,
    locked,
    upsert,
)
from oyunhane.plugins.ranking.periods import Periods
from oyunhane.plugins.ranking.player_stats import Listing, PlayerStats, Rating, Standing, Week
from oyunhane.plugins.ranking.settings import Settings

PLAYERS_PER_TRANSACTION = 8

ROWS_BY_MODEL: Mapping[Any, Callable[[PlayerStats], Iterable[tuple[Any, ...]]]] = {
    ListingRow: lambda stats: filter(None, [stats.listing]),
    RatingRow: lambda stats: stats.ratings.values(),
    StandingRow: lambda stats: stats.standings.values(),
    WeekRow: lambda stats: stats.weeks.values(),
}


class StatsStore:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._database = host.database
        self._settings = settings

    def load(self, user_ids: Collection[str]) -> dict[str, PlayerStats]:
        loaded = {user_id: PlayerStats() for user_id in user_ids}

        def rows(model: Any) -> Any:
            return self._database.execute(model.select().where(model.user_id.in_(user_ids)))

        for listing in map(Listing._make, rows(ListingRow)):
            loaded[listing.user_id].listing = listing
        for rating in map(Rating._make, rows(RatingRow)):
            loaded[rating.user_id].ratings[rating.kind] = rating
        for standing in map(Standing._make, rows(StandingRow)):
            loaded[standing.user_id].standings[standing.kind, standing.season] = standing
        for week in map(Week._make, rows(WeekRow)):
            loaded[week.user_id].weeks[week.guild_id, week.week] = week
        return loaded

    def change(
        self,
        user_ids: Collection[str],
        change: Callable[[str, PlayerStats], PlayerStats],
        periods: Periods,
    ) -> None:
        """Apply `change` to each player, refresh their listing and save. Call inside `locked`."""
        before, accounts = self.load(user_ids), read_accounts(self._host, self._settings, user_ids)
        after = [
            change(user_id, stats).with_listing(accounts.get(user_id), periods, self._settings)
            for user_id, stats in before.items()
        ]
        for model, rows_of in ROWS_BY_MODEL.items():
            old = {row for stats in before.values() for row in rows_of(stats)}
            self._replace(model, old, {row for stats in after for row in rows_of(stats)})
        shifts = _bands(after)
        shifts.subtract(_bands(before.values()))
        shift_bands(self._database, shifts)

    def refresh_listings(self, user_ids: Iterable[str]) -> None:
        """Put these players on the boards, or take them off, as their accounts now say."""
        for number, some in enumerate(chunked(self._outdated(user_ids), PLAYERS_PER_TRANSACTION)):
            if number:
                self._host.clock.pause()
            self.rewrite(some)

    def rewrite(self, user_ids: Collection[str]) -> None:
        """Wait for any game that is being rated, and then refresh these players' listings."""
        with locked(self._database):
            self.change(user_ids, lambda _, stats: stats, Periods.at(self._host.clock.now()))

    def _outdated(self, user_ids: Iterable[str]) -> list[str]:
        """Those for whom there is something to write. This takes no lock."""
        if not (user_ids := list(user_ids)):
            return []
        stored, accounts = self.load(user_ids), read_accounts(self._host, self._settings, user_ids)
        periods = Periods.at(self._host.clock.now())
        return [
            user_id
            for user_id, stats in stored.items()
            if stats.with_listing(accounts.get(user_id), periods, self._settings)
            != stats.recent(periods)
        ]

    def _replace(self, model: Any, old: set[tuple[Any, ...]], new: set[tuple[Any, ...]]) -> None:
        key = model._meta.get_primary_keys()
        for gone in {row[: len(key)] for row in old} - {row[: len(key)] for row in new}:
            same = [field == value for field, value in zip(key, gone, strict=True)]
            model.delete().where(*same).execute(self._database)
        if fresh := list(new - old):
            upsert(self._database, model, fresh)


def _bands(players: Iterable[PlayerStats]) -> Counter[Band]:
    return Counter(
        band_of(standing.kind, standing.season, standing.score)
        for stats in players
        for standing in stats.standings.values()
        if standing.on_board
    )
