"""The HTTP routes."""

from oyunhane.kernel import UNKNOWN_USER, ApiError, Bucket, ErrorCode, Host, Snowflake, User, route
from oyunhane.kernel.guilds import (
    LIMIT_REACHED,
    MISSING_PERMISSIONS,
    UNKNOWN_CHANNEL,
    UNKNOWN_GUILD,
)
from oyunhane.plugins.chat.messages import Messages
from oyunhane.plugins.chat.restrictions import Restrictions
from oyunhane.plugins.chat.wire import (
    MANAGE_MESSAGES,
    MUTED,
    NOT_AT_TABLE,
    UNKNOWN_MESSAGE,
    BlockedAccounts,
    ChatMessage,
    ChatMute,
    ChatPermissions,
    MessagePage,
    NewChatMute,
    NewMessage,
    UnreadQuery,
)

MESSAGES = "/v1/channels/{channel_id}/messages"
BLOCKS = "/v1/users/@me/blocks"
MUTES = "/v1/guilds/{guild_id}/mutes"

SEND = Bucket("chat:send", 10, 10)
READ = Bucket("chat:read", 40, 10)
UNREAD = Bucket("chat:unread", 60, 10)
EDIT = Bucket("chat:edit", 30, 10)
MESSAGES_A_DAY = Bucket("chat:send:daily", 2_000, 86_400)
BLOCKS_A_DAY = Bucket("chat:block:daily", 1_000, 86_400)
MUTES_A_DAY = Bucket("chat:mute:daily", 500, 86_400)

GUILD_ERRORS = (MISSING_PERMISSIONS, UNKNOWN_GUILD)
CHANNEL_ERRORS = (MISSING_PERMISSIONS, UNKNOWN_CHANNEL)
TALK_ERRORS = (
    *CHANNEL_ERRORS,
    NOT_AT_TABLE,
    ErrorCode(404, "UNKNOWN_TABLE_GAME", "There is no such table."),
)


class ChatRoutes:
    def __init__(self, host: Host, messages: Messages, restrictions: Restrictions) -> None:
        self._guilds = host.guilds
        self._messages = messages
        self._restrictions = restrictions

    @route("POST", MESSAGES, SEND, errors=[*TALK_ERRORS, MUTED], quota=MESSAGES_A_DAY)
    def create_message(self, user: User, channel_id: Snowflake, body: NewMessage) -> ChatMessage:
        """Say something in a room, or with `slot` at a table. It is stored before the answer."""
        return self._messages.send(user, channel_id, body)

    @route("GET", MESSAGES, READ, errors=TALK_ERRORS)
    def list_messages(
        self, user: User, channel_id: Snowflake, query: MessagePage
    ) -> list[ChatMessage]:
        """A page of a room's talk, or with `slot` of a table's, newest first.

        `around` gives half of the page before that ID and the rest from it on, and cannot go with
        `before` or `after`.
        """
        return self._messages.page(user.id, channel_id, query)

    @route("DELETE", MESSAGES + "/{message_id}", EDIT, errors=[*CHANNEL_ERRORS, UNKNOWN_MESSAGE])
    def delete_message(self, user: User, channel_id: Snowflake, message_id: Snowflake) -> None:
        """Delete a message. Anyone but its author needs MANAGE_MESSAGES.

        It is hidden at once, and its text is erased a day later, so that it can still be reported.
        Until then its author's export has it under `deleted_messages`.
        """
        self._messages.delete(user.id, channel_id, message_id)

    @route("GET", "/v1/channels/{channel_id}/unread-messages", UNREAD, errors=CHANNEL_ERRORS)
    def list_unread(
        self, user: User, channel_id: Snowflake, query: UnreadQuery
    ) -> list[ChatMessage]:
        """What others have said since the caller last read: the latest 99 of each conversation.

        A hall's own talk counts for an hour. An export has the caller's marks under `last_read`.
        """
        return self._messages.unread(user.id, channel_id, query.slot)

    @route(
        "POST", MESSAGES + "/{message_id}/ack", UNREAD, errors=[*CHANNEL_ERRORS, UNKNOWN_MESSAGE]
    )
    def mark_read(self, user: User, channel_id: Snowflake, message_id: Snowflake) -> None:
        """Mark a message as read, with those before it in its conversation."""
        self._messages.mark_read(user.id, channel_id, message_id)

    @route("GET", "/v1/channels/{channel_id}/chat-permissions", READ, errors=CHANNEL_ERRORS)
    def get_permissions(self, user: User, channel_id: Snowflake) -> ChatPermissions:
        """Whether the caller may delete other people's messages here."""
        self._guilds.require_in(user.id, channel_id)
        try:
            self._guilds.require_in(user.id, channel_id, MANAGE_MESSAGES)
        except ApiError:
            return ChatPermissions(manage_messages=False)
        return ChatPermissions(manage_messages=True)

    @route("GET", BLOCKS, READ)
    def list_blocks(self, user: User) -> BlockedAccounts:
        """The accounts that the caller has blocked."""
        return self._restrictions.list_blocks(user.id)

    @route(
        "PUT", BLOCKS + "/{user_id}", EDIT, errors=[UNKNOWN_USER, LIMIT_REACHED], quota=BLOCKS_A_DAY
    )
    def block(self, user: User, user_id: Snowflake) -> None:
        """Get nothing more of this account's. It is not told."""
        self._restrictions.block(user.id, user_id)

    @route("DELETE", BLOCKS + "/{user_id}", EDIT)
    def unblock(self, user: User, user_id: Snowflake) -> None:
        """Lift a block."""
        self._restrictions.unblock(user.id, user_id)

    @route("GET", MUTES, READ, errors=GUILD_ERRORS)
    def list_mutes(self, user: User, guild_id: Snowflake) -> list[ChatMute]:
        """The mutes that are in force. Needs MANAGE_MESSAGES."""
        self._guilds.require(user.id, guild_id, MANAGE_MESSAGES)
        return self._restrictions.mutes_in(guild_id)

    @route(
        "PUT",
        MUTES + "/{user_id}",
        EDIT,
        errors=[*GUILD_ERRORS, UNKNOWN_USER, LIMIT_REACHED],
        quota=MUTES_A_DAY,
    )
    def mute(
        self, user: User, guild_id: Snowflake, user_id: Snowflake, body: NewChatMute
    ) -> ChatMute:
        """Mute an account in a guild for a time. Needs MANAGE_MESSAGES and a higher top role."""
        self._guilds.require(user.id, guild_id, MANAGE_MESSAGES, over=user_id)
        return self._restrictions.mute(user.id, guild_id, user_id, body.seconds)

    @route("DELETE", MUTES + "/{user_id}", EDIT, errors=GUILD_ERRORS)
    def unmute(self, user: User, guild_id: Snowflake, user_id: Snowflake) -> None:
        """Lift a mute. Needs MANAGE_MESSAGES and a higher top role."""
        self._guilds.require(user.id, guild_id, MANAGE_MESSAGES, over=user_id)
        self._restrictions.unmute(user.id, guild_id, user_id)
