"""The kernel's tables. IDs are text, times are milliseconds, and `data` is a struct as JSON.

No model is bound to a database: every query is given one.
"""

import secrets
import sqlite3

import msgspec
import peewee
from peewee import BigIntegerField, BlobField, BooleanField, CompositeKey, IntegerField, TextField

from oyunhane.kernel.errors import Unavailable
from oyunhane.kernel.names import folded, searchable
from oyunhane.kernel.store.fixed_sql import all_rows, run_sql
from oyunhane.kernel.store.protocols import Schema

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


def _add_events_to_history(database: peewee.Database) -> None:
    database.execute_sql("ALTER TABLE history ADD COLUMN events TEXT")


def _add_names_and_seen_at_to_users(database: peewee.Database) -> None:
    """Every guest counts as seen when the server last ran."""
    database.execute_sql("ALTER TABLE users ADD COLUMN names TEXT NOT NULL DEFAULT ''")
    database.execute_sql("ALTER TABLE users ADD COLUMN seen_at BIGINT")
    database.execute_sql("UPDATE users SET seen_at = (SELECT MAX(alive_at) FROM heartbeat)")
    update = f"UPDATE users SET names = {database.param} WHERE id = {database.param}"
    for user_id, data in list(database.execute_sql("SELECT id, data FROM users")):
        user = msgspec.json.decode(data)
        names = searchable(user["discriminator"], user["username"], user.get("global_name"))
        database.execute_sql(update, (names, user_id))
    database.execute_sql("CREATE INDEX users_id_names_email ON users (id, names, email)")
    database.execute_sql("CREATE INDEX users_email_seen_at ON users (email, seen_at)")


def _add_erasures_consumers_and_packs(database: peewee.Database) -> None:
    """The store gets an ID. Invites pass to a plugin, less those of members who have left."""
    blob = "BYTEA" if isinstance(database, peewee.PostgresqlDatabase) else "BLOB"
    for statement in (
        "ALTER TABLE heartbeat ADD COLUMN downtime_ms BIGINT NOT NULL DEFAULT 0",
        f"ALTER TABLE heartbeat ADD COLUMN store_id TEXT NOT NULL DEFAULT '{secrets.token_hex(6)}'",
        "CREATE TABLE erasures (user_id TEXT NOT NULL PRIMARY KEY)",
        """CREATE TABLE pending_erasures (owner TEXT NOT NULL, user_id TEXT NOT NULL,
            by_owner BOOLEAN NOT NULL, asked_at BIGINT NOT NULL, PRIMARY KEY (owner, user_id))""",
        """CREATE TABLE consumers (name TEXT NOT NULL PRIMARY KEY, ranked BOOLEAN NOT NULL,
            label TEXT)""",
        """CREATE TABLE queued_records (consumer TEXT NOT NULL, ended_at BIGINT NOT NULL,
            game_id TEXT NOT NULL, retry_at BIGINT NOT NULL, data TEXT NOT NULL,
            PRIMARY KEY (consumer, ended_at, game_id))""",
        f"""CREATE TABLE history_packs (game_id TEXT NOT NULL, last_number INTEGER NOT NULL,
            part INTEGER NOT NULL, data {blob} NOT NULL,
            PRIMARY KEY (game_id, last_number, part))""",
        "DROP INDEX finished_game_players_game_id",
        "INSERT INTO schema_versions (owner, version) VALUES ('guilds', 1)",
        """DELETE FROM invites WHERE NOT EXISTS (SELECT 1 FROM members
            WHERE members.guild_id = invites.guild_id AND members.user_id = invites.inviter_id)""",
    ):
        database.execute_sql(statement)
    _make_guilds_searchable(database)


def _make_guilds_searchable(database: peewee.Database) -> None:
    for column in ("folded_name", "owner_id"):
        database.execute_sql(f"ALTER TABLE guilds ADD COLUMN {column} TEXT NOT NULL DEFAULT ''")
    update = "UPDATE guilds SET folded_name = ?, owner_id = ? WHERE id = ?"
    for guild_id, data in all_rows(database, "SELECT id, data FROM guilds"):
        guild = msgspec.json.decode(data)
        run_sql(database, update, folded(guild["name"]), guild["owner_id"], guild_id)
    database.execute_sql(
        "CREATE INDEX guilds_id_folded_name_owner_id ON guilds (id, folded_name, owner_id)"
    )


def _add_user_agent_to_tokens(database: peewee.Database) -> None:
    database.execute_sql("ALTER TABLE tokens ADD COLUMN user_agent TEXT")


KERNEL_SCHEMA = Schema(
    models=(
        SwitchRow,
        HeartbeatRow,
        OutageRow,
        UserRow,
        TokenRow,
        ErasureRow,
        PendingErasureRow,
        GuildRow,
        ChannelRow,
        MemberRow,
        BanRow,
        TableRow,
        SeatRow,
        HistoryRow,
        HistoryPackRow,
        RecordRow,
        RecordPlayerRow,
        ConsumerRow,
        QueuedRecordRow,
    ),
    migrations=(
        _add_events_to_history,
        _add_names_and_seen_at_to_users,
        _add_erasures_consumers_and_packs,
        _add_user_agent_to_tokens,
    ),
)
