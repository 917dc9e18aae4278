"""Requests, answers and dispatches."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from oyunhane.kernel import ErrorCode, PartialUser, Snowflake, User, invalid, matching, timestamp
from oyunhane.plugins.chat.models import MessageRow

SEND_MESSAGES = 1 << 11
MANAGE_MESSAGES = 1 << 13
MAX_CHARACTERS = 500
MAX_PAGE = 100
MAX_MUTE_SECONDS = 28 * 86_400

UNKNOWN_MESSAGE = ErrorCode(404, "UNKNOWN_MESSAGE", "There is no such message.")
NOT_AT_TABLE = ErrorCode(403, "CHAT_NOT_AT_TABLE", "Play at this table, or watch it, first.")
MUTED = ErrorCode(403, "CHAT_MUTED", "A moderator has muted you in this guild.")
CONFLICT = ErrorCode(409, "TABLE_GAME_CONFLICT", "The table does not allow this now.")

Slot = Annotated[str, matching("T[0-9]{2}")]
Nonce = Annotated[str, Meta(max_length=64)] | Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]


class NewMessage(Struct):
    """With a `slot` it is table talk. A repeated `nonce` makes no second message."""

    content: Annotated[str, Meta(max_length=MAX_CHARACTERS)]
    nonce: Nonce | None = None
    slot: Slot | None = None


class MessagePage(Struct):
    """With `after` alone, the page is the oldest messages after it.

    With `around`, half of the page is before that ID, and the rest begins with it.
    """

    slot: Slot | None = None
    before: Snowflake | None = None
    after: Snowflake | None = None
    around: Snowflake | None = None
    limit: Annotated[int, Meta(ge=1, le=MAX_PAGE)] = 50

    def __post_init__(self) -> None:
        if self.around and (self.before or self.after):
            raise invalid("around", "Expected neither `before` nor `after` with this")


class UnreadQuery(Struct):
    """With a `slot`, that table's talk counts too, if the caller is at it."""

    slot: Slot | None = None


class ChatMessage(Struct):
    id: str
    channel_id: str
    guild_id: str
    author: PartialUser
    content: str
    timestamp: str
    nonce: Nonce | None
    slot: str | None

    @classmethod
    def of(cls, row: MessageRow, author: User) -> "ChatMessage":
        return cls(
            id=str(row.id),
            channel_id=row.channel_id,
            guild_id=row.guild_id,
            author=author.partial(),
            content=row.content or "",
            timestamp=timestamp(row.sent_at),
            nonce=msgspec.json.decode(row.nonce or "null"),
            slot=row.slot,
        )


class MessageDeleted(Struct):
    id: str
    channel_id: str
    guild_id: str
    slot: str | None


class MessagesDeleted(Struct):
    """The account `author_id` is deleted, with all of its messages. `ids` are some of them.

    Drop all of that account's messages.
    """

    ids: list[str]
    channel_id: str
    guild_id: str
    slot: str | None
    author_id: str

    @classmethod
    def of(cls, rows: list[MessageRow]) -> "MessagesDeleted":
        ids, row = [str(row.id) for row in rows], rows[0]
        return cls(ids, row.channel_id, row.guild_id, row.slot, row.author_id)


class MessageRead(Struct):
    """The account has read this message, and those before it in its conversation."""

    channel_id: str
    slot: str | None
    message_id: str


class ChatPermissions(Struct):
    manage_messages: bool


class BlockedAccounts(Struct):
    blocked: list[PartialUser]


class NewChatMute(Struct):
    seconds: Annotated[int, Meta(ge=1, le=MAX_MUTE_SECONDS)]


class ChatMute(Struct):
    """A null `until` means that the mute was lifted."""

    guild_id: str
    user_id: str
    until: str | None


DISPATCHES = {
    "MESSAGE_CREATE": ChatMessage,
    "MESSAGE_DELETE": MessageDeleted,
    "MESSAGE_DELETE_BULK": MessagesDeleted,
    "MESSAGE_ACK": MessageRead,
    "CHAT_BLOCKS_UPDATE": BlockedAccounts,
    "CHAT_MUTE_UPDATE": ChatMute,
}
