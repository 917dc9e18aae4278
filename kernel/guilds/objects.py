"""Guilds and their parts as clients see them."""

from typing import Literal

from msgspec import Struct

from oyunhane.kernel.accounts.user import PartialUser, User
from oyunhane.kernel.guilds.guild import Channel, Guild, Member, Role
from oyunhane.kernel.timestamps import timestamp


class GuildObject(Struct, omit_defaults=True):
    """Only a private room, which goes when it is no longer used, has `temporary`."""

    id: str
    name: str
    owner_id: str
    temporary: bool = False

    @classmethod
    def of(cls, guild: Guild) -> "GuildObject":
        return cls(guild.id, guild.name, guild.owner_id, guild.temporary)


class RoleObject(Struct):
    id: str
    name: str
    permissions: str
    position: int

    @classmethod
    def of(cls, role: Role) -> "RoleObject":
        return cls(role.id, role.name, str(role.permissions), role.position)

    @classmethod
    def all_of(cls, guild: Guild) -> "list[RoleObject]":
        """Lowest first."""
        return [cls.of(role) for role in sorted(guild.roles.values(), key=lambda r: r.rank)]


class OverwriteObject(Struct):
    id: str
    type: Literal[0, 1]
    allow: str
    deny: str


class ChannelObject(Struct):
    id: str
    guild_id: str
    name: str
    type: Literal[0, 2]
    room_theme: str | None
    user_limit: int
    permission_overwrites: list[OverwriteObject]

    @classmethod
    def of(cls, guild: Guild, channel: Channel) -> "ChannelObject":
        overwrites = [
            OverwriteObject(target, overwrite.type, str(overwrite.allow), str(overwrite.deny))
            for target, overwrite in channel.overwrites.items()
        ]
        fields = (channel.name, channel.type, channel.room_theme, channel.user_limit)
        return cls(channel.id, guild.id, *fields, overwrites)

    @classmethod
    def seen_by(cls, guild: Guild, member: Member) -> "list[ChannelObject]":
        return [cls.of(guild, c) for c in guild.channels.values() if guild.allows(member, 0, c)]


class MemberObject(Struct):
    guild_id: str
    user: PartialUser
    roles: tuple[str, ...]
    joined_at: str

    @classmethod
    def of(cls, guild: Guild, member: Member, user: User) -> "MemberObject":
        return cls(guild.id, user.partial(), guild.roles_of(member), timestamp(member.joined_at))


class InvitedChannel(Struct):
    id: str
    name: str
    type: int


class InviteObject(Struct):
    code: str
    guild: GuildObject
    channel: InvitedChannel
    uses: int
    max_uses: int
    expires_at: str | None
    inviter_id: str
