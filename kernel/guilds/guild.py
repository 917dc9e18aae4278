"""A guild as a value, and who may do what in it. `Guild` is the stored format."""

from typing import Annotated, Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel.decoding import matching
from oyunhane.kernel.errors import ErrorCode

CREATE_INSTANT_INVITE = 1
KICK_MEMBERS = 2
BAN_MEMBERS = 4
ADMINISTRATOR = 8
MANAGE_CHANNELS = 16
MANAGE_GUILD = 32
VIEW_CHANNEL = 1 << 10
CONNECT = 1 << 20
MOVE_MEMBERS = 1 << 24
MANAGE_ROLES = 1 << 28
EVERYTHING = (1 << 64) - 1
_SEEING = VIEW_CHANNEL | ADMINISTRATOR

VOICE: Final = 2

# The `owner_id` of a guild that no person owns. No account has this ID.
SITE = "0"

MISSING_PERMISSIONS = ErrorCode(403, "MISSING_PERMISSIONS", "You lack a permission for this.")
UNKNOWN_GUILD = ErrorCode(404, "UNKNOWN_GUILD", "There is no such guild.")
UNKNOWN_CHANNEL = ErrorCode(404, "UNKNOWN_CHANNEL", "There is no such channel.")
UNKNOWN_MEMBER = ErrorCode(404, "UNKNOWN_MEMBER", "There is no such member.")
UNKNOWN_ROLE = ErrorCode(404, "UNKNOWN_ROLE", "There is no such role.")
UNKNOWN_INVITE = ErrorCode(404, "UNKNOWN_INVITE", "This invite is unknown, used up or expired.")
BANNED = ErrorCode(403, "USER_BANNED_FROM_GUILD", "You are banned from this guild.")
LIMIT_REACHED = ErrorCode(400, "LIMIT_REACHED", "There are as many of these as there may be.")

InviteCode = Annotated[str, matching("[A-Za-z0-9_-]{1,64}", "the code of an invite")]


class Role(Struct, frozen=True):
    id: str
    name: str
    permissions: int
    position: int

    @property
    def rank(self) -> tuple[int, int]:
        """Higher is more senior. Of two at one position, the older is."""
        return self.position, -int(self.id)


class Overwrite(Struct, frozen=True):
    """Type 0 is for a role, and 1 for a member."""

    type: Literal[0, 1]
    allow: int
    deny: int


class Channel(Struct, frozen=True):
    """`lobby_ms` and `pause_ms` are the longest that one of its tables waits or stays paused."""

    id: str
    name: str
    type: Literal[0, 2]
    room_theme: str | None = None
    user_limit: int = 0
    overwrites: dict[str, Overwrite] = {}
    lobby_ms: int | None = None
    pause_ms: int | None = None

    def without_overwrite(self, target_id: str) -> "Channel":
        kept = {k: v for k, v in self.overwrites.items() if k != target_id}
        return replace(self, overwrites=kept)


class Member(Struct, frozen=True):
    """`roles` can name deleted roles, because deleting one rewrites no member."""

    user_id: str
    joined_at: int
    roles: tuple[str, ...] = ()


class Guild(Struct, frozen=True):
    """The everyone role has the guild's ID. Members are rows of their own, and None is nobody's.

    A `temporary` guild is a private room: one channel, which goes when it is no longer used.
    """

    id: str
    name: str
    owner_id: str
    roles: dict[str, Role]
    channels: dict[str, Channel]
    temporary: bool = False

    @classmethod
    def blank(cls, guild_id: str, name: str, owner_id: str) -> "Guild":
        everyone = Role(guild_id, "@everyone", CREATE_INSTANT_INVITE | VIEW_CHANNEL | CONNECT, 0)
        return cls(guild_id, name, owner_id, {guild_id: everyone}, {})

    @property
    def site_owned(self) -> bool:
        return self.owner_id == SITE

    def grants(self) -> dict[str, int]:
        """All that the roles decide about permissions."""
        return {id_: role.permissions for id_, role in self.roles.items() if role.permissions}

    def roles_of(self, member: Member) -> tuple[str, ...]:
        return tuple([role_id for role_id in member.roles if role_id in self.roles])

    def permissions(self, member: Member, channel: Channel | None = None, implied: int = 0) -> int:
        """`implied` permissions are everyone's, unless an overwrite denies them."""
        held = self.roles[self.id].permissions | implied
        for role_id in member.roles:
            if role := self.roles.get(role_id):
                held |= role.permissions
        if member.user_id == self.owner_id or held & ADMINISTRATOR:
            return EVERYTHING
        if channel and channel.overwrites:
            for layer in ((self.id,), member.roles, (member.user_id,)):
                allow = deny = 0
                for overwrite in filter(None, map(channel.overwrites.get, layer)):
                    allow, deny = allow | overwrite.allow, deny | overwrite.deny
                held = held & ~deny | allow
        return held

    def allows(self, member: Member | None, needed: int, channel: Channel | None = None) -> bool:
        """Anything in a channel also needs VIEW_CHANNEL there."""
        needed |= VIEW_CHANNEL if channel else 0
        return member is not None and self.permissions(member, channel) & needed == needed

    def checked(
        self, member: Member | None, needed: int = 0, channel: Channel | None = None
    ) -> "Guild":
        """This guild, for a member who has these permissions. Anyone else is refused."""
        if not self.allows(member, needed, channel):
            raise MISSING_PERMISSIONS()
        return self

    def require_above(self, actor: Member, role: Role) -> None:
        if actor.user_id != self.owner_id and self.top_role(actor).rank <= role.rank:
            raise MISSING_PERMISSIONS("This needs a higher top role.")

    def require_over(self, actor: Member, target: Member | None) -> None:
        if target is None:
            return
        if target.user_id in (self.owner_id, actor.user_id):
            raise MISSING_PERMISSIONS("Nobody can do this to the owner, or to themselves.")
        self.require_above(actor, self.top_role(target))

    def top_role(self, member: Member) -> Role:
        held = (self.roles[role_id] for role_id in (self.id, *self.roles_of(member)))
        return max(held, key=lambda role: role.rank)

    def channel(self, channel_id: str) -> Channel:
        if channel_id not in self.channels:
            raise UNKNOWN_CHANNEL()
        return self.channels[channel_id]

    def role(self, role_id: str) -> Role:
        if role_id not in self.roles:
            raise UNKNOWN_ROLE()
        return self.roles[role_id]

    def with_channel(self, channel: Channel) -> "Guild":
        return replace(self, channels={**self.channels, channel.id: channel})

    def with_role(self, role: Role) -> "Guild":
        return replace(self, roles={**self.roles, role.id: role})

    def without_channel(self, channel_id: str) -> "Guild":
        return replace(self, channels={k: v for k, v in self.channels.items() if k != channel_id})

    def without_role(self, role_id: str) -> "Guild":
        return replace(
            self,
            roles={k: v for k, v in self.roles.items() if k != role_id},
            channels={k: v.without_overwrite(role_id) for k, v in self.channels.items()},
        )


class Viewers(Struct, frozen=True):
    """Who sees a channel, as a rule that any node can apply to the members that it serves.

    It keeps only what bears on that, so it is small, and equal rules have the same viewers.
    """

    guild: Guild
    channel: Channel

    @classmethod
    def of(cls, guild: Guild, channel_id: str) -> "Viewers | None":
        """None if the guild has no such channel."""
        if channel_id not in guild.channels:
            return None
        roles = {
            id_: Role(id_, "", role.permissions & _SEEING, 0)
            for id_, role in guild.roles.items()
            if role.permissions & _SEEING or id_ == guild.id
        }
        overwrites = {
            id_: Overwrite(each.type, each.allow & VIEW_CHANNEL, each.deny & VIEW_CHANNEL)
            for id_, each in guild.channels[channel_id].overwrites.items()
            if (each.allow | each.deny) & VIEW_CHANNEL
        }
        channel = Channel(channel_id, "", VOICE, overwrites=overwrites)
        return cls(Guild(guild.id, "", guild.owner_id, roles, {}), channel)

    def named(self) -> set[str]:
        """Apart from these IDs, members with the same roles are treated alike."""
        return {self.guild.owner_id, *self.channel.overwrites}

    def include(self, member: Member) -> bool:
        return self.guild.allows(member, 0, self.channel)
