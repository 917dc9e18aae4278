"""Builds leaderboards and rating summaries, checking that each player shown is still listed."""

from collections.abc import Collection, Iterable

from msgspec.structs import asdict

from oyunhane.kernel import Host, User, timestamp
from oyunhane.plugins.ranking import boards
from oyunhane.plugins.ranking.accounts import Account, account_of, read_accounts
from oyunhane.plugins.ranking.guild_boards import GuildBoard
from oyunhane.plugins.ranking.leagues import grade
from oyunhane.plugins.ranking.ledger import Ledger
from oyunhane.plugins.ranking.periods import Period, Periods
from oyunhane.plugins.ranking.player_stats import (
    PlayerStats,
    Rating,
    Standing,
    current_listing,
)
from oyunhane.plugins.ranking.policy import Entry
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.stats_store import StatsStore
from oyunhane.plugins.ranking.wire import (
    GuildLeaderboard,
    GuildLeaderboardEntry,
    GuildStanding,
    Leaderboard,
    LeaderboardEntry,
    LeagueMovement,
    LeagueStanding,
    OwnRatings,
    Paging,
    PlayerMovement,
    ProfileLeague,
    RatingSummary,
)

KIND_ORDER = ("okey", "okey101", "chess", "dama", "dama_normal")
MAX_READS_PER_PAGE = 3


def in_kind_order(kinds: Collection[str]) -> list[str]:
    return [kind for kind in KIND_ORDER if kind in kinds] + sorted(set(kinds) - set(KIND_ORDER))


class Reports:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._database = host.database
        self._settings = settings
        self._ledger = Ledger(host.database)
        self._stats = StatsStore(host, settings)

    def leaderboard(self, kind: str, season: int, offset: int, limit: int) -> Leaderboard:
        for _ in range(MAX_READS_PER_PAGE):
            rows = boards.page(self._database, kind, season, offset, limit)
            shown = self._listed_users(user_id for user_id, _ in rows)
            if len(shown) == len(rows):
                break
            self._stats.refresh_listings(user_id for user_id, _ in rows if user_id not in shown)
        entries = [
            LeaderboardEntry(rank, id_, shown[id_].partial(), *grade(score, kind, self._settings))
            for rank, (id_, score) in enumerate(rows, offset + 1)
            if id_ in shown
        ]
        return Leaderboard(kind, season, boards.total(self._database, kind, season), entries)

    def guild_leaderboard(
        self, guild_id: str, week: Period, paging: Paging, caller_id: str
    ) -> GuildLeaderboard:
        board = GuildBoard(self._database, self._settings, guild_id, week.number)
        for _ in range(MAX_READS_PER_PAGE):
            rows = board.page(paging.offset, paging.limit)
            members = self._host.guilds.members_among(guild_id, [row.user_id for row in rows])
            shown = self._listed_users(members)
            if len(shown) == len(rows):
                break
            self._stats.refresh_listings(row.user_id for row in rows if row.user_id not in shown)
        entries = [
            GuildLeaderboardEntry(
                rank=rank,
                user_id=row.user_id,
                user=shown[row.user_id].partial(),
                points=board.points(row),
                games=row.games,
                wins=row.wins,
            )
            for rank, row in enumerate(rows, paging.offset + 1)
            if row.user_id in shown
        ]
        own = board.week_of(caller_id)
        me = GuildStanding(board.points(own), own.games, board.rank(own)) if own else None
        span = timestamp(week.starts_at), timestamp(week.ends_at)
        return GuildLeaderboard(week.number, *span, board.total(), entries, me)

    def ratings(self, user: User) -> OwnRatings:
        periods = Periods.at(self._host.clock.now())
        account = account_of(self._host, self._settings, user)
        stats, season = self._load_stats(account, periods), periods.season.number
        summaries = [
            self._summary(
                stats.ratings[kind],
                stats.standings.get((kind, season)) or Standing(user.id, kind, season),
            )
            for kind in in_kind_order(stats.ratings)
        ]
        return OwnRatings(account.is_listed(periods.now), summaries)

    def leagues(self, user: User) -> list[ProfileLeague]:
        return [
            ProfileLeague(own.game, own.league, own.rr, None if own.rr is None else own.rank)
            for own in self.ratings(user).ratings
            if own.league
        ]

    def movement(self, user_id: str, game_id: str) -> LeagueMovement | None:
        entries = self._ledger.of_game(game_id)
        entry = entries.pop(user_id, None)
        if entry is None:
            return None
        own, shown = self._movement(entry), self._listed_users(entries)
        others = [self._movement(other) for id_, other in entries.items() if id_ in shown]
        return LeagueMovement(entry.kind, own.unrated, own.before, own.after, others)

    def _movement(self, entry: Entry) -> PlayerMovement:
        enough = self._settings.placement_games
        games = self._ledger.rated_before(entry, enough, self._host.clock.pause)
        before = self._league(entry.kind, entry.before.score, games)
        after = before if entry.unrated else self._league(entry.kind, entry.after.score, games + 1)
        return PlayerMovement(entry.user_id, entry.unrated, before, after)

    def _league(self, kind: str, score: int, games: int) -> LeagueStanding:
        left = max(0, self._settings.placement_games - games)
        league, progress, rr = (None, None, None) if left else grade(score, kind, self._settings)
        return LeagueStanding(league, left, progress, rr)

    def _load_stats(self, account: Account, periods: Periods) -> PlayerStats:
        user = account.user
        stats = self._stats.load([user.id])[user.id]
        listing = stats.listing
        if listing and current_listing(listing, account, periods) != listing:
            self._stats.refresh_listings([user.id])
            return self._stats.load([user.id])[user.id]
        return stats

    def _summary(self, rating: Rating, standing: Standing) -> RatingSummary:
        return RatingSummary(
            game=rating.kind,
            **asdict(self._league(rating.kind, rating.score, rating.games)),
            rank=boards.rank(self._database, standing),
            season=standing.season,
            season_games=standing.games,
            qualified=standing.games >= self._settings.season_games,
            games=rating.games,
            wins=rating.wins,
            losses=rating.losses,
            draws=rating.draws,
        )

    def _listed_users(self, user_ids: Iterable[str]) -> dict[str, User]:
        """The accounts among these that may be shown on leaderboards now."""
        now, accounts = self._host.clock.now(), read_accounts(self._host, self._settings, user_ids)
        return {id_: account.user for id_, account in accounts.items() if account.is_listed(now)}
