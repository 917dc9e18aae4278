"""The plugin's tables. IDs are text, and times are milliseconds."""

import peewee
from peewee import BigIntegerField, BooleanField, CompositeKey, DoubleField, IntegerField, TextField

from oyunhane.kernel import Schema


class Row(peewee.Model):
    class Meta:
        legacy_table_names = False


class GuildRow(Row):
    """Its one row names the guild of the halls."""

    number = IntegerField(primary_key=True)
    guild_id = TextField()

    class Meta:
        table_name = "lobby_guild"


class StaffRow(Row):
    """An account that was given a role in that guild."""

    user_id = TextField(primary_key=True)

    class Meta:
        table_name = "lobby_staff"


class EntryRow(Row):
    """One of an account's entries, which are numbered from 0. `Entry` describes the rest."""

    user_id = TextField()
    number = IntegerField()
    ticket = TextField()
    since = BigIntegerField()
    bots_at = BigIntegerField(null=True)
    rating = DoubleField(null=True)
    request = TextField()
    pool = TextField(index=True)
    seats = IntegerField()
    front = BooleanField(default=False)
    withdrawn = BooleanField(default=False)
    match_id = TextField(null=True, index=True)
    away_since = BigIntegerField(null=True)
    partner_id = TextField(null=True, index=True)
    accepts_bots = BooleanField(default=False)

    class Meta:
        table_name = "lobby_entries"
        primary_key = CompositeKey("user_id", "number")


class MatchRow(Row):
    """People who were matched, until their game starts or fails to. `nodes` were alive then."""

    id = TextField(primary_key=True)
    made_at = BigIntegerField()
    nodes = TextField()
    channel_id = TextField(default="")
    slot = TextField(default="")
    table_id = TextField(null=True, index=True)

    class Meta:
        table_name = "lobby_matches"


class NoShowRow(Row):
    user_id = TextField(primary_key=True)
    day = IntegerField()
    count = IntegerField()
    until = BigIntegerField()

    class Meta:
        table_name = "lobby_no_shows"


def _allow_several_entries(database: peewee.Database) -> None:
    """SQLite cannot change a primary key, so the table is made again."""
    kept = "user_id, ticket, since, bots_at, rating, request, pool, seats, front, withdrawn"
    database.execute_sql("CREATE TABLE lobby_old_entries AS SELECT * FROM lobby_entries")
    database.execute_sql("DROP TABLE lobby_entries")
    peewee.SchemaManager(EntryRow, database).create_all()
    database.execute_sql(
        f"INSERT INTO lobby_entries ({kept}, match_id, number, accepts_bots) "
        f"SELECT {kept}, match_id, 0, FALSE FROM lobby_old_entries"
    )
    database.execute_sql("DROP TABLE lobby_old_entries")


SCHEMA = Schema(
    models=(GuildRow, StaffRow, EntryRow, MatchRow, NoShowRow), migrations=(_allow_several_entries,)
)
