"""The ranking tables.

`Entry`, `Listing`, `Rating`, `Standing` and `Week` are tuples of their row's columns, in order.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import peewee
from peewee import (
    BigIntegerField,
    BooleanField,
    CompositeKey,
    DoubleField,
    IntegerField,
    TextField,
)

from oyunhane.kernel import Schema


class EntryRow(peewee.Model):
    """The ledger. Its primary key keeps a game from being rated twice."""

    game_id = TextField()
    user_id = TextField()
    kind = TextField()
    number = IntegerField()
    guild_id = TextField(null=True)
    ended_at = BigIntegerField(index=True)
    outcome = TextField(null=True)
    unrated = TextField(null=True)
    mu_before = DoubleField()
    sigma_before = DoubleField()
    mu_after = DoubleField()
    sigma_after = DoubleField()
    side = IntegerField(null=True)

    class Meta:
        table_name = "ranking_ledger"
        legacy_table_names = False
        primary_key = CompositeKey("game_id", "user_id")
        indexes = ((("user_id", "kind", "number"), True), (("user_id", "kind", "ended_at"), False))


class ListingRow(peewee.Model):
    user_id = TextField(primary_key=True)
    listed = BooleanField()
    listed_from = BigIntegerField(null=True, index=True)
    season = IntegerField()
    listed_at_season_start = BooleanField(column_name="listed_at_turn")

    class Meta:
        table_name = "ranking_listings"
        legacy_table_names = False


class RatingRow(peewee.Model):
    user_id = TextField()
    kind = TextField()
    score = BigIntegerField()
    wins = IntegerField()
    losses = IntegerField()
    draws = IntegerField()

    class Meta:
        table_name = "ranking_ratings"
        primary_key = CompositeKey("user_id", "kind")


class StandingRow(peewee.Model):
    user_id = TextField()
    kind = TextField()
    season = IntegerField()
    score = BigIntegerField()
    achieved_at = BigIntegerField()
    games = IntegerField()
    on_board = BooleanField()

    class Meta:
        table_name = "ranking_standings"
        primary_key = CompositeKey("user_id", "kind", "season")


BOARD_ORDER = (StandingRow.score.desc(), StandingRow.achieved_at, StandingRow.user_id)
StandingRow.add_index(
    StandingRow.kind, StandingRow.season, StandingRow.on_board, *BOARD_ORDER, name="ranking_board"
)


class BandRow(peewee.Model):
    """How many players of a board have a score from `floor` up to the next band."""

    kind = TextField()
    season = IntegerField()
    floor = BigIntegerField()
    players = IntegerField()

    class Meta:
        table_name = "ranking_bands"
        primary_key = CompositeKey("kind", "season", "floor")


class WeekRow(peewee.Model):
    user_id = TextField()
    guild_id = TextField()
    week = IntegerField()
    games = IntegerField()
    wins = IntegerField()
    draws = IntegerField()
    listed = BooleanField()

    class Meta:
        table_name = "ranking_weeks"
        legacy_table_names = False
        primary_key = CompositeKey("user_id", "guild_id", "week")


_GUILD_BOARD = ("guild_id", "week", "listed", "games", "wins", "draws", "user_id")
WeekRow.add_index(*(getattr(WeekRow, name) for name in _GUILD_BOARD), name="ranking_guild_board")


class StateRow(peewee.Model):
    """The row that `locked` writes to, and the cursor of each sweep."""

    name = TextField(primary_key=True)
    value = TextField()

    class Meta:
        table_name = "ranking_notes"


class RewardRow(peewee.Model):
    """The showcase, or an item of a catalogue, as JSON."""

    collection = TextField(column_name="shelf")
    id = TextField()
    data = TextField()

    class Meta:
        table_name = "ranking_rewards"
        primary_key = CompositeKey("collection", "id")


def _add_sides_and_list_weeks(database: peewee.Database) -> None:
    """Those who have left a guild go from its board with the first sweep of the listings."""
    for statement in (
        'ALTER TABLE ranking_ledger ADD COLUMN "side" INTEGER',
        "ALTER TABLE ranking_weeks ADD COLUMN listed BOOLEAN NOT NULL DEFAULT FALSE",
        """UPDATE ranking_weeks SET listed = TRUE
            WHERE user_id IN (SELECT user_id FROM ranking_listings WHERE listed)""",
        "DROP INDEX ranking_weeks_guild_id_week",
        f"CREATE INDEX ranking_guild_board ON ranking_weeks ({', '.join(_GUILD_BOARD)})",
    ):
        database.execute_sql(statement)


SCHEMA = Schema(
    models=(EntryRow, ListingRow, RatingRow, StandingRow, BandRow, WeekRow, StateRow, RewardRow),
    migrations=(_add_sides_and_list_weeks,),
)


@contextmanager
def locked(database: peewee.Database) -> Iterator[None]:
    """A transaction that waits for every other change of the standings, on any node."""
    with database.atomic():
        write_state(database, "lock", "")
        yield


def read_state(database: peewee.Database, name: str) -> str:
    return StateRow.select(StateRow.value).where(StateRow.name == name).scalar(database) or ""


def write_state(database: peewee.Database, name: str, value: str) -> None:
    upsert(database, StateRow, [(name, value)])


def upsert(database: peewee.Database, model: Any, rows: Sequence[tuple[Any, ...]]) -> None:
    """Insert whole rows, replacing any that have the same key."""
    fields, key = model._meta.sorted_fields, model._meta.get_primary_keys()
    insert = model.insert_many(rows, fields).returning()
    database.execute(insert.on_conflict(conflict_target=key, preserve=fields[len(key) :]))
