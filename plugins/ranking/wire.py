"""The queries and responses of the leaderboard and rating routes."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from oyunhane.kernel import PartialUser
from oyunhane.plugins.ranking.leagues import League
from oyunhane.plugins.ranking.policy import Unrated

PeriodName = Literal["current", "previous"]


class Paging(Struct, frozen=True):
    offset: Annotated[int, Meta(ge=0, le=950)] = 0
    limit: Annotated[int, Meta(ge=1, le=50)] = 50


class LeaderboardQuery(Paging, frozen=True):
    season: PeriodName = "current"


class GuildLeaderboardQuery(Paging, frozen=True):
    week: PeriodName = "current"


class LeaderboardEntry(Struct, frozen=True):
    rank: int
    user_id: str
    user: PartialUser | None
    league: League
    progress: float | None
    rr: int | None


class Leaderboard(Struct, frozen=True):
    game: str
    season: int
    total: int
    entries: list[LeaderboardEntry]


class GuildLeaderboardEntry(Struct, frozen=True):
    rank: int
    user_id: str
    user: PartialUser | None
    points: int
    games: int
    wins: int


class GuildStanding(Struct, frozen=True):
    points: int
    games: int
    rank: int | None


class GuildLeaderboard(Struct, frozen=True):
    week: int
    starts_at: str
    ends_at: str
    total: int
    entries: list[GuildLeaderboardEntry]
    me: GuildStanding | None


class RatingSummary(Struct, frozen=True):
    game: str
    league: League | None
    placement_left: int
    progress: float | None
    rr: int | None
    rank: int | None
    season: int
    season_games: int
    qualified: bool
    games: int
    wins: int
    losses: int
    draws: int


class OwnRatings(Struct, frozen=True):
    listed: bool
    ratings: list[RatingSummary]


class LeagueStanding(Struct, frozen=True):
    """`league`, `progress` and `rr` are null until no placement games are left."""

    league: League | None
    placement_left: int
    progress: float | None
    rr: int | None


class PlayerMovement(Struct, frozen=True):
    """What one game did for one player. If it was `unrated`, `after` equals `before`."""

    user_id: str
    unrated: Unrated | None
    before: LeagueStanding
    after: LeagueStanding


class LeagueMovement(Struct, frozen=True):
    """What one game did for the caller, and for those `others` in it who show on leaderboards."""

    game: str
    unrated: Unrated | None
    before: LeagueStanding
    after: LeagueStanding
    others: list[PlayerMovement]


class ProfileLeague(Struct, frozen=True):
    game: str
    league: League
    rr: int | None
    rank: int | None
