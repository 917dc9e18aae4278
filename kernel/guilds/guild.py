"""A guild as a value, and who may do what in it. These structs are the stored format."""

from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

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

VOICE: Final = 2

MISSING_PERMISSIONS = ErrorCode(403, "MISSING_PERMISSIONS", "You lack a permission for this.")
UNKNOWN_GUILD = ErrorCode(404, "UNKNOWN_GUILD", "There is no such guild.")
UNKNOWN_CHANNEL = ErrorCode(404, "UNKNOWN_CHANNEL", "There is no such channel.")
UNKNOWN_MEMBER = ErrorCode(404, "UNKNOWN_MEMBER", "There is no such member.")
UNKNOWN_ROLE = ErrorCode(404, "UNKNOWN_ROLE", "There is no such role.")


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
    id: str
    name: str
    type: Literal[0, 2]
    room_theme: str | None = None
    user_limit: int = 0
    overwrites: dict[str, Overwrite] = {}


class Member(Struct, frozen=True):
    joined_at: int
    roles: tuple[str, ...] = ()


class Guild(Struct, frozen=True):
    """The everyone role has the guild's ID."""

    id: str
    name: str
    owner_id: str
    roles: dict[str, Role]
    channels: dict[str, Channel]
    members: dict[str, Member] = {}

    def permissions(self, user_id: str, channel: Channel | None = None) -> int:
        member = self.members.get(user_id)
        if member is None:
            return 0
        held = self.roles[self.id].permissions
        for role_id in member.roles:
            held |= self.roles[role_id].permissions
        if user_id == self.owner_id or held & ADMINISTRATOR:
            return EVERYTHING
        if channel and channel.overwrites:
            for layer in ((self.id,), member.roles, (user_id,)):
                allow = deny = 0
                for overwrite in filter(None, map(channel.overwrites.get, layer)):
                    allow, deny = allow | overwrite.allow, deny | overwrite.deny
                held = held & ~deny | allow
        return held

    def allows(self, user_id: str, needed: int, channel: Channel | None = None) -> bool:
        """Anything in a channel also needs VIEW_CHANNEL there."""
        needed |= VIEW_CHANNEL if channel else 0
        return user_id in self.members and self.permissions(user_id, channel) & needed == needed

    def checked(self, user_id: str, needed: int = 0, channel: Channel | None = None) -> "Guild":
        """This guild, for a member who has these permissions. Anyone else is refused."""
        if not self.allows(user_id, needed, channel):
            raise MISSING_PERMISSIONS()
        return self

    def require_above(self, user_id: str, role: Role) -> None:
        if user_id != self.owner_id and self.top_role(user_id).rank <= role.rank:
            raise MISSING_PERMISSIONS("This needs a higher top role.")

    def require_over(self, user_id: str, target_id: str) -> None:
        if target_id in (self.owner_id, user_id):
            raise MISSING_PERMISSIONS("Nobody can do this to the owner, or to themselves.")
        if target_id in self.members:
            self.require_above(user_id, self.top_role(target_id))

    def top_role(self, user_id: str) -> Role:
        held = (self.roles[role_id] for role_id in (self.id, *self.members[user_id].roles))
        return max(held, key=lambda role: role.rank)

    def audience(self, channel: Channel) -> list[str]:
        """The members who see a channel. It is worked out once for each set of roles."""
        sees: dict[tuple[str, ...], bool] = {}
        audience = []
        for user_id in self.members:
            singled_out = user_id == self.owner_id or user_id in channel.overwrites
            alike = (user_id,) if singled_out else self.members[user_id].roles
            if alike not in sees:
                sees[alike] = self.allows(user_id, 0, channel)
            if sees[alike]:
                audience.append(user_id)
        return audience

    def channel(self, channel_id: str) -> Channel:
        if channel_id not in self.channels:
            raise UNKNOWN_CHANNEL()
        return self.channels[channel_id]

    def member(self, user_id: str) -> Member:
        if user_id not in self.members:
            raise UNKNOWN_MEMBER()
        return self.members[user_id]

    def role(self, role_id: str) -> Role:
        if role_id not in self.roles:
            raise UNKNOWN_ROLE()
        return self.roles[role_id]

    def with_channel(self, channel: Channel) -> "Guild":
        return replace(self, channels={**self.channels, channel.id: channel})

    def with_role(self, role: Role) -> "Guild":
        return replace(self, roles={**self.roles, role.id: role})

    def with_member(self, user_id: str, member: Member) -> "Guild":
        return replace(self, members={**self.members, user_id: member})

    def without_channel(self, channel_id: str) -> "Guild":
        return replace(self, channels={k: v for k, v in self.channels.items() if k != channel_id})

    def without_member(self, user_id: str) -> "Guild":
        """Their overwrites stay, so that leaving and coming back lifts no denial."""
        return replace(self, members={k: v for k, v in self.members.items() if k != user_id})

    def without_role(self, role_id: str) -> "Guild":
        return replace(
            self,
            roles={k: v for k, v in self.roles.items() if k != role_id},
            channels={k: without_overwrite(v, role_id) for k, v in self.channels.items()},
            members={
                user_id: replace(member, roles=tuple(r for r in member.roles if r != role_id))
                for user_id, member in self.members.items()
            },
        )


def without_overwrite(channel: Channel, target_id: str) -> Channel:
    kept = {k: v for k, v in channel.overwrites.items() if k != target_id}
    return replace(channel, overwrites=kept)
