"""Moving a member in voice."""

from msgspec import UNSET, Struct, UnsetType

from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.decoding import Snowflake
from oyunhane.kernel.guilds.guild import (
    UNKNOWN_CHANNEL,
    UNKNOWN_MEMBER,
)
from oyunhane.kernel.guilds.objects import MemberObject, member_objects
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.routes.guilds import EDIT
from oyunhane.kernel.routes.paths import GUILD, GUILD_ERRORS
from oyunhane.kernel.voice.connections import CHANNEL_FULL, NOT_IN_VOICE, NOT_VOICE
from oyunhane.kernel.voice.moderation import Moderation
from oyunhane.kernel.wire.declarations import route


class MemberEdit(Struct):
    """A null channel disconnects."""

    channel_id: Snowflake | UnsetType | None = UNSET


class ModerationRoutes:
    def __init__(self, moderation: Moderation, guilds: Guilds, accounts: Accounts) -> None:
        self._moderation = moderation
        self._guilds = guilds
        self._accounts = accounts

    @route(
        "PATCH",
        GUILD + "/members/{user_id}",
        EDIT,
        errors=[
            *GUILD_ERRORS,
            UNKNOWN_MEMBER,
            UNKNOWN_CHANNEL,
            NOT_VOICE,
            NOT_IN_VOICE,
            CHANNEL_FULL,
        ],
    )
    def move_member(
        self, user: User, guild_id: Snowflake, user_id: Snowflake, body: MemberEdit
    ) -> MemberObject:
        """Move a member in voice, or disconnect them. Needs MOVE_MEMBERS and a higher top role."""
        guild = self._guilds.get(guild_id).checked(user.id)
        guild.member(user_id)
        if body.channel_id is not UNSET:
            self._moderation.move(guild, user.id, user_id, body.channel_id)
        return member_objects(guild, [self._accounts.get(user_id)])[0]
