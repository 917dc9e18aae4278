"""Seasons, weeks and birthdays, all in Istanbul time."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

ISTANBUL = ZoneInfo("Europe/Istanbul")
HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS


class Period(NamedTuple):
    """A season, numbered YYYYMM, or a week, numbered by its Monday as YYYYMMDD."""

    number: int
    starts_at: int
    ends_at: int


class Periods(NamedTuple):
    """The current and previous season and week at the time `now`."""

    now: int
    season: Period
    previous_season: Period
    week: Period
    previous_week: Period

    @classmethod
    def at(cls, now: int) -> "Periods":
        season, week = season_at(now), week_at(now)
        return cls(now, season, season_at(season.starts_at - 1), week, week_at(week.starts_at - 1))

    def season_of(self, at: int) -> int | None:
        """None for a time before the previous season, whose board is no longer kept."""
        return season_at(at).number if at >= self.previous_season.starts_at else None

    def week_of(self, at: int) -> int | None:
        return week_at(at).number if at >= self.previous_week.starts_at else None


def season_at(at: int) -> Period:
    first = _day(at).replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    return Period(first.year * 100 + first.month, _midnight(first), _midnight(following))


def week_at(at: int) -> Period:
    day = _day(at)
    monday = day - timedelta(days=day.weekday())
    number = monday.year * 10_000 + monday.month * 100 + monday.day
    return Period(number, _midnight(monday), _midnight(monday + timedelta(days=7)))


def birthday(born: date, age: int) -> int:
    """In a common year, 29 February falls on 1 March."""
    return _midnight(date(born.year + age, born.month, 1) + timedelta(days=born.day - 1))


def _day(at: int) -> date:
    return datetime.fromtimestamp(at // 1000, ISTANBUL).date()


def _midnight(day: date) -> int:
    return int(datetime.combine(day, time(), ISTANBUL).timestamp()) * 1000
