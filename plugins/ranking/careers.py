"""Careers in the store."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from peewee import chunked

from oyunhane.kernel import Host
from oyunhane.plugins.ranking.boards import Band, band_of, shift_bands
from oyunhane.plugins.ranking.career import Career, Listing, Rating, Standing, Week
from oyunhane.plugins.ranking.models import (
    ListingRow,
    RatingRow,
    StandingRow,
    WeekRow,
    locked,
    put,
)
from oyunhane.plugins.ranking.periods import Today
from oyunhane.plugins.ranking.settings import Settings

PLAYERS_A_TRANSACTION = 8

PARTS: Mapping[Any, Callable[[Career], Iterable[tuple[Any, ...]]]] = {
    ListingRow: lambda career: filter(None, [career.listing]),
    RatingRow: lambda career: career.ratings.values(),
    StandingRow: lambda career: career.standings.values(),
    WeekRow: lambda career: career.weeks.values(),
}


class Careers:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._database = host.database
        self._settings = settings

    def load(self, user_ids: Collection[str]) -> dict[str, Career]:
        careers = {user_id: Career() for user_id in user_ids}

        def rows(model: Any) -> Any:
            return self._database.execute(model.select().where(model.user_id.in_(user_ids)))

        for listing in map(Listing._make, rows(ListingRow)):
            careers[listing.user_id].listing = listing
        for rating in map(Rating._make, rows(RatingRow)):
            careers[rating.user_id].ratings[rating.kind] = rating
        for standing in map(Standing._make, rows(StandingRow)):
            careers[standing.user_id].standings[standing.kind, standing.season] = standing
        for week in map(Week._make, rows(WeekRow)):
            careers[week.user_id].weeks[week.guild_id, week.week] = week
        return careers

    def change(
        self, user_ids: Collection[str], change: Callable[[str, Career], Career], today: Today
    ) -> None:
        """Store each career as changed, and then as its account has it. Hold the lock."""
        before, users = self.load(user_ids), self._host.accounts.get_many(user_ids)
        after = [
            change(user_id, career).reviewed(users.get(user_id), today, self._settings)
            for user_id, career in before.items()
        ]
        for model, part in PARTS.items():
            old = {row for career in before.values() for row in part(career)}
            self._replace(model, old, {row for career in after for row in part(career)})
        shifts = _bands(after)
        shifts.subtract(_bands(before.values()))
        shift_bands(self._database, shifts)

    def review(self, user_ids: Iterable[str]) -> None:
        """Put these players on the boards, or take them off, as their accounts now say."""
        # All are read first, as they may come from a cursor on the rows that are about to change.
        for number, some in enumerate(chunked(list(user_ids), PLAYERS_A_TRANSACTION)):
            if number:
                self._host.clock.pause()
            with locked(self._database):
                today = Today.at(self._host.clock.now())
                self.change(some, lambda _, career: career, today)

    def _replace(self, model: Any, old: set[tuple[Any, ...]], new: set[tuple[Any, ...]]) -> None:
        key = model._meta.get_primary_keys()
        for gone in {row[: len(key)] for row in old} - {row[: len(key)] for row in new}:
            same = [field == value for field, value in zip(key, gone, strict=True)]
            model.delete().where(*same).execute(self._database)
        if fresh := list(new - old):
            put(self._database, model, fresh)


def _bands(careers: Iterable[Career]) -> Counter[Band]:
    return Counter(
        band_of(standing.kind, standing.season, standing.score)
        for career in careers
        for standing in career.standings.values()
        if standing.on_board
    )
