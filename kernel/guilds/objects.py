"""Guilds and their parts as clients see them."""

from typing import Annotated, Literal

from msgspec import Struct

from oyunhane.kernel.accounts.user import PartialUser, User
from oyunhane.kernel.decoding import matching
from oyunhane.kernel.errors import invalid
from oyunhane.kernel.guilds.guild import Channel, Guild, Member, Role
from oyunhane.kernel.names import is_blank
from oyunhane.kernel.timestamps import timestamp

Name = Annotated[str, matching(r"[^\x00-\x1f\x7f-\x9f]{1,100}", "1 to 100 characters on one line")]
Mask = Annotated[str, matching("[0-9]{1,19}", "a mask of up to 19 digits")]


class NamedBody(Struct):
    """A request body whose `name`, if it was sent, must show as something."""

    def __post_init__(self) -> None:
        name = getattr(self, "name", None)
        if isinstance(name, str) and is_blank(name):
            raise invalid("name", "Expected at least one visible character")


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


class MemberObject(Struct):
    guild_id: str
    user: PartialUser
    roles: tuple[str, ...]
    joined_at: str

    @classmethod
    def of(cls, guild: Guild, member: Member, user: User) -> "MemberObject":
        return cls(guild.id, user.partial(), guild.roles_of(member), timestamp(member.joined_at))


def role_objects(guild: Guild) -> list[RoleObject]:
    return [RoleObject.of(role) for role in sorted(guild.roles.values(), key=lambda r: r.rank)]


def channel_objects(guild: Guild, member: Member) -> list[ChannelObject]:
    """The channels that this member sees."""
    seen = (channel for channel in guild.channels.values() if guild.allows(member, 0, channel))
    return [ChannelObject.of(guild, channel) for channel in seen]
