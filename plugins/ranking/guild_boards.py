"""Pages and ranks of a guild's weekly board.

A guild has some thousands of members at most, so the database counts them along one index.
"""

from peewee import Database

from oyunhane.kernel import run_sql
from oyunhane.plugins.ranking.player_stats import Week
from oyunhane.plugins.ranking.settings import Settings

_WEEK = f"SELECT {', '.join(Week._fields)} FROM ranking_weeks WHERE guild_id = ? AND week = ?"
_ON_BOARD = "listed = TRUE AND games >= ?"


class GuildBoard:
    def __init__(self, database: Database, settings: Settings, guild_id: str, week: int) -> None:
        self._database = database
        self._settings = settings
        self._key = guild_id, week
        points = f"wins * {settings.win_points} + draws * {settings.draw_points}"
        self._order = f"-({points}), -wins, games, user_id"

    def page(self, offset: int, limit: int) -> list[Week]:
        sql = f"{_WEEK} AND {_ON_BOARD} ORDER BY {self._order} LIMIT ? OFFSET ?"
        return self._weeks(sql, self._settings.guild_games, limit, offset)

    def week_of(self, user_id: str) -> Week | None:
        return next(iter(self._weeks(f"{_WEEK} AND user_id = ?", user_id)), None)

    def total(self) -> int:
        return self._count("TRUE")

    def rank(self, own: Week) -> int | None:
        if not own.listed or own.games < self._settings.guild_games:
            return None
        place = -self.points(own), -own.wins, own.games, own.user_id
        return 1 + self._count(f"({self._order}) < (?, ?, ?, ?)", *place)

    def points(self, week: Week) -> int:
        return week.wins * self._settings.win_points + week.draws * self._settings.draw_points

    def _weeks(self, sql: str, *values: object) -> list[Week]:
        return list(map(Week._make, run_sql(self._database, sql, *self._key, *values)))

    def _count(self, condition: str, *values: object) -> int:
        sql = f"""SELECT COUNT(*) FROM ranking_weeks
            WHERE guild_id = ? AND week = ? AND {_ON_BOARD} AND {condition}"""
        found = run_sql(self._database, sql, *self._key, self._settings.guild_games, *values)
        return int(found.fetchall()[0][0])


def has_played_in(database: Database, guild_id: str, user_id: str) -> bool:
    sql = "SELECT week FROM ranking_weeks WHERE user_id = ? AND guild_id = ?"
    return bool(run_sql(database, sql, user_id, guild_id).fetchall())
