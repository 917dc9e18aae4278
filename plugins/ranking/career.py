"""All that follows from one player's ledger entries and account, as a value."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from oyunhane.kernel import User
from oyunhane.plugins.ranking.periods import Today, birthday
from oyunhane.plugins.ranking.policy import Entry
from oyunhane.plugins.ranking.settings import Settings


class Listing(NamedTuple):
    """Whether a player shows on boards.

    `season` is when this last changed, and `listed_at_turn` is how things stood as that season
    began. `listed_from` is set while a birthday is all that the player waits for.
    """

    user_id: str
    listed: bool
    listed_from: int | None
    season: int
    listed_at_turn: bool

    def at_turn(self, today: Today) -> bool:
        if self.season >= today.season.number:
            return self.listed_at_turn
        waited_until = self.listed_from or today.season.starts_at
        return self.listed or waited_until < today.season.starts_at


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
    """A player's season in one kind, with the score that its last rated game left."""

    user_id: str
    kind: str
    season: int
    score: int = 0
    achieved_at: int = 0
    games: int = 0
    on_board: bool = False


class Week(NamedTuple):
    user_id: str
    guild_id: str
    week: int
    games: int = 0
    wins: int = 0
    draws: int = 0


class Career(Struct):
    """Ratings are by kind, standings by kind and season, and weeks by guild and week."""

    listing: Listing | None = None
    ratings: dict[str, Rating] = {}
    standings: dict[tuple[str, int], Standing] = {}
    weeks: dict[tuple[str, int], Week] = {}

    def with_games(self, entries: Iterable[Entry], today: Today) -> "Career":
        """Add entries, in the order of their numbers."""
        career = Career(self.listing, dict(self.ratings), dict(self.standings), dict(self.weeks))
        for entry in entries:
            if not entry.unrated:
                career._add(entry, today)
        return career

    def reviewed(self, user: User | None, today: Today, settings: Settings) -> "Career":
        """On the boards where it now belongs. Nothing is kept of a deleted account."""
        if user is None or not self.ratings:
            return Career()
        listing = relisted(self.listing, user, today, settings)

        def placed(standing: Standing) -> Standing:
            admitted = standing.season >= today.season.number or listing.at_turn(today)
            qualified = standing.games >= settings.season_games
            return standing._replace(on_board=listing.listed and admitted and qualified)

        recent = self.recent(today)
        standings = {key: placed(standing) for key, standing in recent.standings.items()}
        return Career(listing, self.ratings, standings, recent.weeks)

    def recent(self, today: Today) -> "Career":
        """Without the seasons and weeks that nobody can read any more."""
        season, week = today.previous_season.number, today.previous_week.number
        return Career(
            self.listing,
            self.ratings,
            {key: row for key, row in self.standings.items() if row.season >= season},
            {key: row for key, row in self.weeks.items() if row.week >= week},
        )

    def _add(self, entry: Entry, today: Today) -> None:
        user_id, kind, score = entry.user_id, entry.kind, entry.after.score
        won, lost, drew = entry.outcome == "win", entry.outcome == "loss", entry.outcome == "draw"
        old = self.ratings.get(kind) or Rating(user_id, kind)
        self.ratings[kind] = Rating(
            user_id, kind, score, old.wins + won, old.losses + lost, old.draws + drew
        )
        if season := today.season_of(entry.ended_at):
            was = self.standings.get((kind, season)) or Standing(user_id, kind, season)
            self.standings[kind, season] = Standing(
                user_id, kind, season, score, entry.ended_at, was.games + 1
            )
        if (guild_id := entry.guild_id) and (week := today.week_of(entry.ended_at)):
            had = self.weeks.get((guild_id, week)) or Week(user_id, guild_id, week)
            self.weeks[guild_id, week] = Week(
                user_id, guild_id, week, had.games + 1, had.wins + won, had.draws + drew
            )


def shows(user: User | None, now: int, settings: Settings) -> bool:
    """Whether an account shows on leaderboards."""
    since = _shows_from(user, settings) if user else None
    return since is not None and since <= now


def relisted(old: Listing | None, user: User, today: Today, settings: Settings) -> Listing:
    """`old` itself, unless the account or a birthday has changed something."""
    since = _shows_from(user, settings)
    listed = since is not None and since <= today.now
    awaited = None if listed else since
    if old and (old.listed, old.listed_from) == (listed, awaited):
        return old
    at_turn = old.at_turn(today) if old else since is not None and since < today.season.starts_at
    return Listing(user.id, listed, awaited, today.season.number, at_turn)


def _shows_from(user: User, settings: Settings) -> int | None:
    if user.date_of_birth is None or user.settings.get("table_game_leaderboard_hidden"):
        return None
    return birthday(user.date_of_birth, settings.min_listed_age)
