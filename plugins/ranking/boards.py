"""Pages and ranks of the global leaderboards.

Counting every player ahead of someone is too slow on a board of a million. So each board also keeps
a count of the players in each narrow band of scores. A rank is the sum of the higher bands, plus
the players who are ahead within the same band.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from peewee import EXCLUDED, SQL, Database, fn

from oyunhane.kernel import run_sql
from oyunhane.plugins.ranking.models import BOARD_ORDER, BandRow, StandingRow, upsert
from oyunhane.plugins.ranking.player_stats import Standing
from oyunhane.plugins.ranking.skill import POINT

BAND_WIDTH = POINT // 50
ON_BOARD = StandingRow.on_board == True  # noqa: E712 - SQLite needs a comparison to use the index

_RANK = """SELECT 1 + COALESCE(SUM(players), 0) + (
        SELECT COUNT(*) FROM ranking_standings WHERE kind = ? AND season = ? AND on_board = TRUE
        AND score BETWEEN ? AND ? AND (score > ? OR (achieved_at, user_id) < (?, ?))
    ) FROM ranking_bands WHERE kind = ? AND season = ? AND floor > ?"""


class Band(NamedTuple):
    kind: str
    season: int
    floor: int


def band_of(kind: str, season: int, score: int) -> Band:
    return Band(kind, season, score - score % BAND_WIDTH)


def page(
    database: Database, kind: str, season: int, offset: int, limit: int
) -> list[tuple[str, int]]:
    """Account IDs with their scores, best first."""
    rows = StandingRow.select(StandingRow.user_id, StandingRow.score).where(*_board(kind, season))
    return list(database.execute(rows.order_by(*BOARD_ORDER).offset(offset).limit(limit)))


def total(database: Database, kind: str, season: int) -> int:
    players = BandRow.select(fn.SUM(BandRow.players))
    return players.where(BandRow.kind == kind, BandRow.season == season).scalar(database) or 0


def rank(database: Database, own: Standing) -> int | None:
    if not own.on_board:
        return None
    band = band_of(own.kind, own.season, own.score)
    scores = own.score, band.floor + BAND_WIDTH - 1, own.score
    values = own.kind, own.season, *scores, own.achieved_at, own.user_id, *band
    return int(run_sql(database, _RANK, *values).fetchall()[0][0])


def shift_bands(database: Database, shifts: Mapping[Band, int]) -> None:
    if rows := [(*band, players) for band, players in shifts.items() if players]:
        insert = BandRow.insert_many(rows, [*Band._fields, "players"]).returning()
        key = [BandRow.kind, BandRow.season, BandRow.floor]
        added = {BandRow.players: BandRow.players + EXCLUDED.players}
        database.execute(insert.on_conflict(conflict_target=key, update=added))


def miscounted_bands(database: Database) -> list[Band]:
    """The bands whose stored count is wrong. This is slow.

    It reads both tables in one statement, so that a game rated meanwhile cannot skew the result.
    """
    players = StandingRow.select(StandingRow.kind, StandingRow.season, StandingRow.score, SQL("-1"))
    drift: Counter[Band] = Counter()
    for kind, season, score, count in database.execute(players.where(ON_BOARD) + BandRow.select()):
        drift[band_of(kind, season, score)] += count
    return [band for band, count in drift.items() if count]


def recount_bands(database: Database, bands: Iterable[Band]) -> None:
    upsert(database, BandRow, [(*band, _count(band).scalar(database)) for band in bands])


def _board(kind: str, season: int) -> tuple[Any, ...]:
    return StandingRow.kind == kind, StandingRow.season == season, ON_BOARD


def _count(band: Band) -> Any:
    within = StandingRow.score.between(band.floor, band.floor + BAND_WIDTH - 1)
    rows = StandingRow.select(fn.COUNT(StandingRow.score))
    return rows.where(*_board(band.kind, band.season), within)
