"""The two leaderboards, and a caller's own ratings."""

from oyunhane.kernel import (
    FEATURE_DISABLED,
    Bucket,
    ErrorCode,
    Host,
    Snowflake,
    User,
    invalid,
    route,
)
from oyunhane.plugins.ranking.periods import Periods
from oyunhane.plugins.ranking.reports import Reports, in_kind_order
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.wire import (
    GuildLeaderboard,
    GuildLeaderboardQuery,
    Leaderboard,
    LeaderboardQuery,
    LeagueMovement,
    OwnRatings,
)

MISSING_ACCESS = ErrorCode(403, "MISSING_ACCESS", "You are not a member of this guild.")
UNKNOWN_RESULT = ErrorCode(404, "UNKNOWN_RANKED_GAME", "You have no such ranked game, so far.")

GLOBAL = Bucket("table_game:leaderboard", 20, 10)
GUILD = Bucket("guild:table_game_leaderboard::guild_id", 20, 10)
OWN = Bucket("table_game:ratings:me", 30, 10)


def check_switch(host: Host) -> None:
    if not host.ranked_switch():
        raise FEATURE_DISABLED("Ranked tables are switched off.")


def rankable_kinds(host: Host) -> list[str]:
    return in_kind_order([kind for kind, game in host.games.items() if game.rankable])


class BoardRoutes:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._reports = Reports(host, settings)
        self._cache_ms = settings.page_cache_seconds * 1000
        self._kinds = rankable_kinds(host)

    @route("GET", "/v1/table-games/leaderboards/{game}", GLOBAL, errors=[FEATURE_DISABLED])
    def get_leaderboard(self, game: str, query: LeaderboardQuery) -> Leaderboard:
        """A page of one game kind's board, this season or the last. Callers share pages.

        A past season's board stays as it stood, less whoever is hidden or suspended now. Ties go to
        whoever reached the score first.
        """
        if game not in self._kinds:
            raise invalid("game", f"Expected a game with ranked tables: {', '.join(self._kinds)}")
        check_switch(self._host)
        periods, scratch = Periods.at(self._host.clock.now()), self._host.scratch
        season = (periods.season if query.season == "current" else periods.previous_season).number
        # With `query.season` in the key, a page that was cached as the current season is never
        # served as that season's final board.
        key = f"ranking:page:{game}:{query.season}:{season}:{query.offset}:{query.limit}"
        page = scratch.get(key, Leaderboard)
        if page is None:
            page = self._reports.leaderboard(game, season, query.offset, query.limit)
            if self._cache_ms:
                scratch.put(key, page, self._cache_ms)
        return page

    @route(
        "GET",
        "/v1/guilds/{guild_id}/table-games/leaderboard",
        GUILD,
        errors=[FEATURE_DISABLED, MISSING_ACCESS],
    )
    def get_guild_leaderboard(
        self, user: User, guild_id: Snowflake, query: GuildLeaderboardQuery
    ) -> GuildLeaderboard:
        """A page of a guild's weekly points, this week or the last, with the caller's standing.

        Ties go to more wins, and then to fewer games.
        """
        check_switch(self._host)
        if not self._host.guilds.members_among(guild_id, [user.id]):
            raise MISSING_ACCESS()
        periods = Periods.at(self._host.clock.now())
        week = periods.week if query.week == "current" else periods.previous_week
        return self._reports.guild_leaderboard(guild_id, week, query, user.id)

    @route("GET", "/v1/users/@me/table-game-ratings", OWN, errors=[FEATURE_DISABLED])
    def get_my_ratings(self, user: User) -> OwnRatings:
        """The caller's standing in each game kind that they have a rated game in.

        Every place but first is in `losses`. A profile has the leagues as `table_game_leagues`.
        """
        check_switch(self._host)
        return self._reports.ratings(user)

    @route(
        "GET",
        "/v1/users/@me/table-game-ratings/games/{game_id}",
        OWN,
        errors=[FEATURE_DISABLED, UNKNOWN_RESULT],
    )
    def get_my_league_movement(self, user: User, game_id: Snowflake) -> LeagueMovement:
        """What a finished ranked game did to its players' leagues, or why it was not rated.

        It is 404 until the game is rated, which takes up to 2 seconds.
        """
        check_switch(self._host)
        movement = self._reports.movement(user.id, game_id)
        if movement is None:
            raise UNKNOWN_RESULT()
        return movement
