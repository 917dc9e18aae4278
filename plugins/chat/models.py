"""What the plugin stores. Times are milliseconds."""

import peewee
from peewee import BigIntegerField, CompositeKey, TextField

from oyunhane.kernel import Schema


class Row(peewee.Model):
    class Meta:
        legacy_table_names = False  # Name indexes after their table, and not its class.


class MessageRow(Row):
    """`table_id` is empty for room talk.

    A deleted message keeps its `content` until `erase_at`, for reports. It then has neither, and
    stays so that its `nonce` is still known.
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
    erase_at = BigIntegerField(null=True)

    class Meta:
        table_name = "chat_messages"
        indexes = (
            (("channel_id", "table_id", "id"), False),
            (("author_id", "channel_id", "nonce"), True),
            (("author_id", "id"), False),
        )

    @property
    def is_deleted(self) -> bool:
        return self.content is None or self.erase_at is not None


IS_SHOWN = MessageRow.content.is_null(False) & MessageRow.erase_at.is_null()

MessageRow.add_index(MessageRow.erase_at, where=MessageRow.erase_at.is_null(False))
MessageRow.add_index(
    MessageRow.channel_id, MessageRow.table_id, MessageRow.author_id, MessageRow.id, where=IS_SHOWN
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


class ThreadRow(Row):
    """The talk at a slot's table, which is stored under the table at which it began.

    `players` has account IDs with spaces between them.
    """

    channel_id = TextField()
    slot = TextField()
    table_id = TextField()
    first_table_id = TextField()
    players = TextField()

    class Meta:
        table_name = "chat_threads"
        primary_key = CompositeKey("channel_id", "slot")


class BookmarkRow(Row):
    """The last message that an account has read in a conversation, and when that was sent."""

    user_id = TextField()
    channel_id = TextField(index=True)
    table_id = TextField()
    message_id = BigIntegerField()
    sent_at = BigIntegerField(index=True)

    class Meta:
        table_name = "chat_bookmarks"
        primary_key = CompositeKey("user_id", "channel_id", "table_id")


def _keep_deleted_text_and_index_authors(database: peewee.Database) -> None:
    """What is withheld from a ranked game now follows from when the game began."""
    if not database.table_exists(
        MessageRow
    ):  # The stored format was another plugin's, of this name.
        for model in SCHEMA.models:
            peewee.SchemaManager(model, database).create_all()
        return
    for statement in (
        "DROP INDEX chat_messages_withheld_table_id",
        "ALTER TABLE chat_messages DROP COLUMN withheld_table_id",
        "ALTER TABLE chat_messages ADD COLUMN erase_at BIGINT",
        "CREATE INDEX chat_messages_erase_at ON chat_messages (erase_at) "
        "WHERE erase_at IS NOT NULL",
        "CREATE INDEX chat_messages_author_id_id ON chat_messages (author_id, id)",
        "CREATE INDEX chat_messages_channel_id_table_id_author_id_id "
        "ON chat_messages (channel_id, table_id, author_id, id) "
        "WHERE content IS NOT NULL AND erase_at IS NULL",
    ):
        database.execute_sql(statement)


def _add_threads_and_bookmarks(database: peewee.Database) -> None:
    for model in (ThreadRow, BookmarkRow):
        peewee.SchemaManager(model, database).create_all()


SCHEMA = Schema(
    models=(MessageRow, BlockRow, MuteRow, ThreadRow, BookmarkRow),
    migrations=(_keep_deleted_text_and_index_authors, _add_threads_and_bookmarks),
)
