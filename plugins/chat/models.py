"""What the plugin stores. Times are milliseconds."""

import peewee
from peewee import BigIntegerField, CompositeKey, TextField

from oyunhane.kernel import Schema


class Row(peewee.Model):
    class Meta:
        legacy_table_names = False  # Name indexes after their table, and not its class.


class MessageRow(Row):
    """A deleted message has no `content`, and stays so that its `nonce` is still known.

    `table_id` is empty for room talk. `withheld_table_id` is the ranked table that its author was
    watching, whose players may not read it until their game has ended.
    """

    id = BigIntegerField(primary_key=True)
    channel_id = TextField()
    guild_id = TextField()
    table_id = TextField()
    slot = TextField(null=True)
    author_id = TextField()
    content = TextField(null=True)
    nonce = TextField(null=True)
    sent_at = BigIntegerField(index=True)
    withheld_table_id = TextField(null=True)

    class Meta:
        table_name = "chat_messages"
        indexes = (
            (("channel_id", "table_id", "id"), False),
            (("author_id", "channel_id", "nonce"), True),
        )


MessageRow.add_index(
    MessageRow.withheld_table_id, where=MessageRow.withheld_table_id.is_null(False)
)


class BlockRow(Row):
    user_id = TextField()
    blocked_id = TextField(index=True)

    class Meta:
        table_name = "chat_blocks"
        primary_key = CompositeKey("user_id", "blocked_id")


class MuteRow(Row):
    guild_id = TextField()
    user_id = TextField(index=True)
    until = BigIntegerField()

    class Meta:
        table_name = "chat_mutes"
        primary_key = CompositeKey("guild_id", "user_id")


SCHEMA = Schema(models=(MessageRow, BlockRow, MuteRow))
