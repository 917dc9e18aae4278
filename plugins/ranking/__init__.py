"""Ranked tables, leagues, seasons, leaderboards and the reward showcase."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from click import Command

from oyunhane.kernel import Consumer, Host, Job, Schema, StartError, User, hookimpl, timestamp
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.ranking.cli import ranking_command
from oyunhane.plugins.ranking.guild_boards import has_played_in
from oyunhane.plugins.ranking.ledger import Ledger
from oyunhane.plugins.ranking.listings import BoardListings
from oyunhane.plugins.ranking.models import SCHEMA
from oyunhane.plugins.ranking.protections import Protections
from oyunhane.plugins.ranking.rater import Rater
from oyunhane.plugins.ranking.reports import Reports
from oyunhane.plugins.ranking.reward_routes import RewardRoutes
from oyunhane.plugins.ranking.routes import BoardRoutes, rankable_kinds
from oyunhane.plugins.ranking.settings import Settings, UserSettings
from oyunhane.plugins.ranking.skill import Skill
from oyunhane.plugins.ranking.stats_store import StatsStore


class Ranking(Protections):
    def __init__(self, host: Host, settings: Settings) -> None:
        super().__init__(host, settings)
        self._rater = Rater(host, settings)
        self._stats = StatsStore(host, settings)
        self._reports = Reports(host, settings)

    @hookimpl
    def routes(self) -> list[object]:
        return [BoardRoutes(self._host, self._settings), RewardRoutes(self._host)]

    @hookimpl
    def jobs(self) -> list[Job]:
        listings = BoardListings(self._host, self._settings)
        return [
            Job(1, listings.list_players_now_due),
            Job(5, listings.sweep),
        ]

    @hookimpl
    def services(self) -> dict[str, object]:
        return {"rating": self._rating}

    def _rating(self, user_id: str, kind: str) -> float:
        """The estimate of a player's skill, for matching them. It must reach no response."""
        entry = Ledger(self._host.database).latest([user_id], kind).get(user_id)
        return (entry.after if entry else Skill()).mu

    @hookimpl
    def consumers(self) -> list[Consumer]:
        return [self._rater.consumer()]

    @hookimpl
    def profile(self, user: User) -> dict[str, Any]:
        leagues = self._reports.leagues(user) if self._host.ranked_switch() else []
        return {"table_game_leagues": leagues}

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        """The rating itself is never shown, so its figures stay out of this too."""
        games = (
            {
                "id": entry.game_id,
                "game": entry.kind,
                "guild_id": entry.guild_id,
                "ended_at": timestamp(entry.ended_at),
                "outcome": entry.outcome,
                "unrated": entry.unrated,
            }
            for entry in Ledger(self._host.database).of_player(user.id)
        )
        return {"standing": self._reports.ratings(user), "games": games}

    @hookimpl
    def keeps_guest(self, user: User) -> bool:
        """Every reward is for a place on a board, so whoever has won one has a rating."""
        return bool(self._stats.load([user.id])[user.id].ratings)

    @hookimpl(optionalhook=True)
    def sanction_changed(self, user_id: str) -> None:
        self._stats.refresh_listings([user_id])

    @hookimpl
    def account_changed(self, user: User) -> None:
        self._stats.refresh_listings([user.id])

    @hookimpl
    def membership_changed(self, guild_id: str, user_id: str) -> None:
        if has_played_in(self._host.database, guild_id, user_id):
            self._stats.refresh_listings([user_id])

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        self._stats.rewrite([user_id])


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def user_settings_type() -> type[UserSettings]:
    return UserSettings


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def commands(host: AbstractContextManager[Host], settings: Settings) -> list[Command]:
    return [ranking_command(host, settings)]


@hookimpl
def setup(host: Host, settings: Settings) -> Ranking:
    kinds = rankable_kinds(host)
    if unknown := sorted(settings.league_floors.keys() - kinds):
        raise StartError(
            f"plugins.ranking.league_floors: {unknown[0]!r} is not an enabled game with ranked "
            f"tables; these are: {', '.join(kinds) or 'none'}"
        )
    return Ranking(host, settings)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)


@hookimpl(optionalhook=True)
def page_config(settings: Settings) -> dict[str, int]:
    """The limits that the page needs to say why someone cannot play ranked, or is not listed."""
    names = ("min_account_age_days", "min_listed_age", "season_games", "guild_games")
    return {name: getattr(settings, name) for name in names}
