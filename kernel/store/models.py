"""The kernel's tables. IDs are text, times are milliseconds, and `data` is a struct as JSON.

No model is bound to a database: every query is given one.
"""

import sqlite3

import peewee
from peewee import BigIntegerField, BlobField, BooleanField, CompositeKey, IntegerField, TextField

from oyunhane.kernel.errors import Unavailable

# SQLite can fail while a statement's rows are read, where peewee no longer wraps its errors.
STORAGE_ERRORS = (
    Unavailable,
    peewee.OperationalError,
    peewee.InterfaceError,
    sqlite3.OperationalError,
)


class Row(peewee.Model):
    class Meta:
        legacy_table_names = False  # Name indexes after their table, and not its class.


class SchemaVersion(Row):
    owner = TextField(primary_key=True)
    version = IntegerField()

    class Meta:
        table_name = "schema_versions"


class SwitchRow(Row):
    name = TextField(primary_key=True)
    data = TextField()

    class Meta:
        table_name = "switches"


class HeartbeatRow(Row):
    """The one row about the store itself. `downtime_ms` is the sum of its outages."""

    id = IntegerField(primary_key=True)
    alive_at = BigIntegerField()
    outages = IntegerField()
    store_id = TextField()
    downtime_ms = BigIntegerField()

    class Meta:
        table_name = "heartbeat"


class OutageRow(Row):
    number = IntegerField(primary_key=True)
    began_at = BigIntegerField()
    ended_at = BigIntegerField()

    class Meta:
        table_name = "outages"


class UserRow(Row):
    """`names` is what a search by name looks in.

    `seen_at` is kept up for guests only, in the store's uptime. With null, they are kept for good.
    """

    id = TextField(primary_key=True)
    email = TextField(null=True, unique=True)
    password_hash = TextField(null=True)
    data = TextField()
    names = TextField(default="")
    seen_at = BigIntegerField(null=True)

    class Meta:
        table_name = "users"
        indexes = ((("id", "names", "email"), False), (("email", "seen_at"), False))


class TokenRow(Row):
    hash = TextField(primary_key=True)
    user_id = TextField(index=True)
    created_at = BigIntegerField()
    user_agent = TextField(null=True)

    class Meta:
        table_name = "tokens"


class ErasureRow(Row):
    """An account that has been deleted, or is being."""

    user_id = TextField(primary_key=True)

    class Meta:
        table_name = "erasures"


class PendingErasureRow(Row):
    """The kernel or a plugin, as `owner`, has yet to forget this account."""

    owner = TextField()
    user_id = TextField()
    by_owner = BooleanField()
    asked_at = BigIntegerField()

    class Meta:
        table_name = "pending_erasures"
        primary_key = CompositeKey("owner", "user_id")


class GuildRow(Row):
    """The columns after `data` are what a search looks in."""

    id = TextField(primary_key=True)
    data = TextField()
    folded_name = TextField(default="")
    owner_id = TextField(default="")

    class Meta:
        table_name = "guilds"
        indexes = ((("id", "folded_name", "owner_id"), False),)


class ChannelRow(Row):
    """Finds a channel's guild, whose `data` holds the channel itself."""

    id = TextField(primary_key=True)
    guild_id = TextField(index=True)

    class Meta:
        table_name = "channels"


class MemberRow(Row):
    guild_id = TextField()
    user_id = TextField(index=True)
    data = TextField()

    class Meta:
        table_name = "members"
        primary_key = CompositeKey("guild_id", "user_id")


class BanRow(Row):
    guild_id = TextField()
    user_id = TextField(index=True)
    banned_at = BigIntegerField()

    class Meta:
        table_name = "bans"
        primary_key = CompositeKey("guild_id", "user_id")


class TableRow(Row):
    """Its key allows one table at each location."""

    venue = TextField()
    location = TextField(column_name="place")
    id = TextField()
    version = BigIntegerField()
    kind = TextField()
    status = TextField()
    due_at = BigIntegerField(null=True, index=True)
    data = TextField()

    class Meta:
        table_name = "game_tables"
        primary_key = CompositeKey("venue", "location")


class SeatRow(Row):
    """Its key allows each player one table of a venue."""

    venue = TextField()
    player_id = TextField()
    location = TextField(column_name="place")

    class Meta:
        table_name = "seats"
        primary_key = CompositeKey("venue", "player_id")


class HistoryRow(Row):
    game_id = TextField()
    number = IntegerField()
    at = BigIntegerField()
    position = IntegerField(null=True)
    action = TextField(null=True)
    view = TextField()
    events = TextField(null=True)

    class Meta:
        table_name = "history"
        primary_key = CompositeKey("game_id", "number")


class HistoryPackRow(Row):
    """A part of a pack, which is a run of one game's history rows, compressed together."""

    game_id = TextField()
    last_number = IntegerField()
    part = IntegerField()
    data = BlobField()

    class Meta:
        table_name = "history_packs"
        primary_key = CompositeKey("game_id", "last_number", "part")


class RecordRow(Row):
    id = TextField(primary_key=True)
    ranked = BooleanField()
    has_history = BooleanField()
    ended_at = BigIntegerField()
    data = TextField()

    class Meta:
        table_name = "finished_games"
        indexes = ((("ranked", "ended_at"), False), (("has_history", "ended_at"), False))


class RecordPlayerRow(Row):
    player_id = TextField()
    game_id = TextField()

    class Meta:
        table_name = "finished_game_players"
        primary_key = CompositeKey("player_id", "game_id")


class ConsumerRow(Row):
    """Which records are queued for a consumer, even while its plugin is turned off."""

    name = TextField(primary_key=True)
    ranked = BooleanField()
    label = TextField(null=True)

    class Meta:
        table_name = "consumers"


class QueuedRecordRow(Row):
    """A record that a consumer has yet to take."""

    consumer = TextField()
    ended_at = BigIntegerField()
    game_id = TextField()
    retry_at = BigIntegerField()
    data = TextField()

    class Meta:
        table_name = "queued_records"
        primary_key = CompositeKey("consumer", "ended_at", "game_id")
