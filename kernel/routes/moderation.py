"""Moving a member in voice."""

from msgspec import UNSET, Struct, UnsetType

from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.decoding import Snowflake
from oyunhane.kernel.guilds.guild import UNKNOWN_CHANNEL, UNKNOWN_MEMBER
from oyunhane.kernel.guilds.objects import MemberObject
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.routes.paths import GUILD, GUILD_ERRORS
from oyunhane.kernel.voice.connections import CHANNEL_FULL, NOT_IN_VOICE, NOT_VOICE
from oyunhane.kernel.voice.moderation import Moderation
from oyunhane.kernel.wire.declarations import Bucket, route


class MemberEdit(Struct):
    """A null channel disconnects."""

    channel_id: Snowflake | UnsetType | None = UNSET


class ModerationRoutes:
    def __init__(self, moderation: Moderation, guilds: Guilds) -> None:
        self._moderation = moderation
        self._guilds = guilds

    @route(
        "PATCH",
        GUILD + "/members/{user_id}",
        Bucket("guild:update::guild_id", 60, 10),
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
        guild, actor = self._guilds.guild(guild_id, user.id)
        member = self._guilds.member(guild_id, user_id)
        answer = self._guilds.memberships.objects(guild, [user_id]).get(user_id)
        # The site is a member of its own guilds, but has no account.
        if member is None or answer is None:
            raise UNKNOWN_MEMBER()
        if body.channel_id is not UNSET:
            self._moderation.move(guild, actor, member, body.channel_id)
        return answer
