"""The plugin's tables. IDs are text, and times are milliseconds."""

import peewee
from peewee import BigIntegerField, BooleanField, DoubleField, IntegerField, TextField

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
    """An account in the queue. It waits while it has no `match_id`.

    `pool` is the same for all who asked for the same terms, and `ticket` rises with each arrival.
    Those whose match fell through are in `front`, unless they had `withdrawn` from it.
    One that keeps its place with no socket has `away_since`, and is passed over.
    """

    user_id = TextField(primary_key=True)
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

    class Meta:
        table_name = "lobby_entries"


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


def _add_away_since(database: peewee.Database) -> None:
    database.execute_sql("ALTER TABLE lobby_entries ADD COLUMN away_since BIGINT")


SCHEMA = Schema(
    models=(GuildRow, StaffRow, EntryRow, MatchRow, NoShowRow), migrations=(_add_away_since,)
)
