"""The plugin's tables. Guilds, members and bans are the kernel's, which checks access by them."""

import peewee
from peewee import BigIntegerField, IntegerField, TextField

from oyunhane.kernel import Schema


class Row(peewee.Model):
    class Meta:
        legacy_table_names = False  # Name indexes after their table, and not its class.


class InviteRow(Row):
    code = TextField(primary_key=True)
    guild_id = TextField(index=True)
    channel_id = TextField()
    inviter_id = TextField(index=True)
    uses = IntegerField()
    max_uses = IntegerField()
    created_at = BigIntegerField()
    expires_at = BigIntegerField(null=True)

    class Meta:
        table_name = "invites"


class PrivateRoomRow(Row):
    """A temporary guild. `used_at` is in the store's uptime."""

    guild_id = TextField(primary_key=True)
    used_at = BigIntegerField(index=True)

    class Meta:
        table_name = "private_rooms"


def _add_private_rooms(database: peewee.Database) -> None:
    for statement in (
        "CREATE TABLE private_rooms (guild_id TEXT NOT NULL PRIMARY KEY, used_at BIGINT NOT NULL)",
        "CREATE INDEX private_rooms_used_at ON private_rooms (used_at)",
        "CREATE INDEX invites_inviter_id ON invites (inviter_id)",
    ):
        database.execute_sql(statement)


SCHEMA = Schema(models=(InviteRow, PrivateRoomRow), migrations=(_add_private_rooms,))
