"""Leagues, progress and rr, which players see instead of their rating.

Bronze has no floor, so its progress is over a span as wide as silver, or from a newcomer's 0 if
that is lower.
"""

from bisect import bisect_right
from typing import Literal, NamedTuple

from oyunhane.plugins.ranking.settings import Floors, Settings
from oyunhane.plugins.ranking.skill import POINT, Skill

League = Literal["bronze", "silver", "gold", "diamond", "master", "legend"]
LEAGUES: tuple[League, ...] = ("bronze", "silver", "gold", "diamond", "master", "legend")
RR_PER_POINT = 100

# From tests/bench/ranking_floors.py. The more luck a game has, the less its ratings spread.
FLOORS: Floors = (7.0, 16.0, 23.0, 29.0, 34.0)
FLOORS_WITH_LUCK: dict[str, Floors] = {
    "okey": (10.0, 14.5, 17.5, 20.0, 22.0),
    "okey101": (9.5, 15.5, 20.5, 24.0, 27.0),
    "callbreak": (9.5, 15.5, 20.5, 24.0, 27.0),
}


class Grade(NamedTuple):
    league: League
    progress: float | None
    rr: int | None


def floors_of(kind: str, settings: Settings) -> Floors:
    return settings.league_floors.get(kind) or FLOORS_WITH_LUCK.get(kind, FLOORS)


def grade(score: int, kind: str, settings: Settings) -> Grade:
    floors = [round(floor * POINT) for floor in floors_of(kind, settings)]
    passed = bisect_right(floors, score)
    if passed == len(floors):
        return Grade("legend", None, (score - floors[-1]) * RR_PER_POINT // POINT)
    # Bronze has no bottom. Its span is as wide as silver's, or else reaches down to a newcomer.
    floor = floors[passed - 1] if passed else min(2 * floors[0] - floors[1], Skill().score)
    # Whole hundredths, as finer steps would give the rating away.
    hundredths = max(0, score - floor) * 100 // max(1, floors[passed] - floor)
    return Grade(LEAGUES[passed], hundredths / 100, None)
