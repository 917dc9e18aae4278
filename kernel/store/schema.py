"""The kernel's schema: its tables, and the migrations that bring an older store to them."""

import secrets

import msgspec
import peewee

from oyunhane.kernel.names import folded, searchable
from oyunhane.kernel.store import models
from oyunhane.kernel.store.fixed_sql import all_rows, run_sql
from oyunhane.kernel.store.protocols import Schema


def _add_events_to_history(database: peewee.Database) -> None:
    database.execute_sql("ALTER TABLE history ADD COLUMN events TEXT")


def _add_names_and_seen_at_to_users(database: peewee.Database) -> None:
    """Every guest counts as seen when the server last ran."""
    database.execute_sql("ALTER TABLE users ADD COLUMN names TEXT NOT NULL DEFAULT ''")
    database.execute_sql("ALTER TABLE users ADD COLUMN seen_at BIGINT")
    database.execute_sql("UPDATE users SET seen_at = (SELECT MAX(alive_at) FROM heartbeat)")
    update = "UPDATE users SET names = ? WHERE id = ?"
    for user_id, data in all_rows(database, "SELECT id, data FROM users"):
        user = msgspec.json.decode(data)
        names = searchable(user["discriminator"], user["username"], user.get("global_name"))
        run_sql(database, update, names, user_id)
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
        models.SwitchRow,
        models.HeartbeatRow,
        models.OutageRow,
        models.UserRow,
        models.TokenRow,
        models.ErasureRow,
        models.PendingErasureRow,
        models.GuildRow,
        models.ChannelRow,
        models.MemberRow,
        models.BanRow,
        models.TableRow,
        models.SeatRow,
        models.HistoryRow,
        models.HistoryPackRow,
        models.RecordRow,
        models.RecordPlayerRow,
        models.ConsumerRow,
        models.QueuedRecordRow,
    ),
    migrations=(
        _add_events_to_history,
        _add_names_and_seen_at_to_users,
        _add_erasures_consumers_and_packs,
        _add_user_agent_to_tokens,
    ),
)
