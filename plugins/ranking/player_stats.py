"""One player's ratings, seasons and weeks, worked out from their ledger entries and account."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from oyunhane.plugins.ranking.accounts import Account
from oyunhane.plugins.ranking.periods import Periods
from oyunhane.plugins.ranking.policy import Entry
from oyunhane.plugins.ranking.settings import Settings


class Listing(NamedTuple):
    """Whether a player shows on boards.

    `season` is the season in which this last changed, and `listed_at_season_start` says whether
    the player was listed when that season began. For a player who is unlisted only because they
    are too young or suspended for a time, `listed_from` is when that ends.
    """

    user_id: str
    listed: bool
    listed_from: int | None
    season: int
    listed_at_season_start: bool

    def at_season_start(self, periods: Periods) -> bool:
        """Whether the player was listed when the current season began."""
        if self.season >= periods.season.number:
            return self.listed_at_season_start
        waited_until = self.listed_from or periods.season.starts_at
        return self.listed or waited_until < periods.season.starts_at


class Rating(NamedTuple):
    user_id: str
    kind: str
    score: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws


class Standing(NamedTuple):
    """A player's season in one kind, with their score after its last rated game."""

    user_id: str
    kind: str
    season: int
    score: int = 0
    achieved_at: int = 0
    games: int = 0
    on_board: bool = False


class Week(NamedTuple):
    """A player's week in one guild. It is `listed` while they show on boards and are a member."""

    user_id: str
    guild_id: str
    week: int
    games: int = 0
    wins: int = 0
    draws: int = 0
    listed: bool = False


class PlayerStats(Struct):
    """Ratings are by kind, standings by kind and season, and weeks by guild and week."""

    listing: Listing | None = None
    ratings: dict[str, Rating] = {}
    standings: dict[tuple[str, int], Standing] = {}
    weeks: dict[tuple[str, int], Week] = {}

    def with_games(self, entries: Iterable[Entry], periods: Periods) -> "PlayerStats":
        """A copy with these entries added. They must be in the order of their numbers."""
        stats = PlayerStats(
            self.listing, dict(self.ratings), dict(self.standings), dict(self.weeks)
        )
        for entry in entries:
            if not entry.unrated:
                stats._add(entry, periods)
        return stats

    def with_listing(
        self, account: Account | None, periods: Periods, settings: Settings
    ) -> "PlayerStats":
        """A copy whose listing and flags match the account. Empty if it is deleted."""
        if account is None or not self.ratings:
            return PlayerStats()
        listing = current_listing(self.listing, account, periods)

        def with_flag(standing: Standing) -> Standing:
            admitted = standing.season >= periods.season.number or listing.at_season_start(periods)
            qualified = standing.games >= settings.season_games
            return standing._replace(on_board=listing.listed and admitted and qualified)

        recent = self.recent(periods)
        standings = {key: with_flag(standing) for key, standing in recent.standings.items()}
        weeks = {
            key: week._replace(listed=listing.listed and account.is_member(week.guild_id))
            for key, week in recent.weeks.items()
        }
        return PlayerStats(listing, self.ratings, standings, weeks)

    def recent(self, periods: Periods) -> "PlayerStats":
        """A copy with only the current and previous season and week."""
        season, week = periods.previous_season.number, periods.previous_week.number
        return PlayerStats(
            self.listing,
            self.ratings,
            {key: row for key, row in self.standings.items() if row.season >= season},
            {key: row for key, row in self.weeks.items() if row.week >= week},
        )

    def _add(self, entry: Entry, periods: Periods) -> None:
        user_id, kind, score = entry.user_id, entry.kind, entry.after.score
        won, lost, drew = entry.outcome == "win", entry.outcome == "loss", entry.outcome == "draw"
        old = self.ratings.get(kind) or Rating(user_id, kind)
        self.ratings[kind] = Rating(
            user_id, kind, score, old.wins + won, old.losses + lost, old.draws + drew
        )
        if season := periods.season_of(entry.ended_at):
            was = self.standings.get((kind, season)) or Standing(user_id, kind, season)
            self.standings[kind, season] = Standing(
                user_id, kind, season, score, entry.ended_at, was.games + 1
            )
        if (guild_id := entry.guild_id) and (week := periods.week_of(entry.ended_at)):
            had = self.weeks.get((guild_id, week)) or Week(user_id, guild_id, week)
            self.weeks[guild_id, week] = Week(
                user_id, guild_id, week, had.games + 1, had.wins + won, had.draws + drew
            )


def current_listing(old: Listing | None, account: Account, periods: Periods) -> Listing:
    """The listing that the account should have now. It is `old` if nothing has changed."""
    since, listed = account.listed_from, account.is_listed(periods.now)
    listed_from = None if listed else since
    if old and (old.listed, old.listed_from) == (listed, listed_from):
        return old
    at_season_start = (
        old.at_season_start(periods)
        if old
        else since is not None and since < periods.season.starts_at
    )
    return Listing(account.user.id, listed, listed_from, periods.season.number, at_season_start)
