"""Channels and their permission overwrites."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from oyunhane.kernel import (
    Bucket,
    ErrorCode,
    Host,
    Snowflake,
    User,
    given,
    invalid,
    route,
)
from oyunhane.kernel.guilds import (
    LIMIT_REACHED,
    MANAGE_CHANNELS,
    MANAGE_ROLES,
    UNKNOWN_MEMBER,
    UNKNOWN_ROLE,
    Channel,
    ChannelObject,
    Guild,
    Member,
    Overwrite,
)
from oyunhane.plugins.guilds.limits import (
    edit_within_limits,
)
from oyunhane.plugins.guilds.wire import (
    CHANNEL,
    CHANNEL_ERRORS,
    EDIT,
    GUILD,
    GUILD_ERRORS,
    READ,
    REWRITES,
    Mask,
    Name,
    NamedBody,
)

RANKED_IN_PROGRESS = ErrorCode(
    409, "TABLE_GAME_RANKED_IN_PROGRESS", "This would end a ranked game that you are playing."
)

CHANNEL_READ = Bucket("channel:read::channel_id", 100, 10)
CHANNEL_EDIT = Bucket("channel:update::channel_id", 40, 10)

UserLimit = Annotated[int, Meta(ge=0, le=10_000)]
ChannelChange = Callable[[Guild, Channel, Member], Guild]


class NewChannel(NamedBody):
    name: Name
    type: Literal[0, 2]
    room_theme: str | None = None
    user_limit: UserLimit = 0


class ChannelEdit(NamedBody):
    name: Name | UnsetType = UNSET
    room_theme: str | UnsetType | None = UNSET
    user_limit: UserLimit | UnsetType = UNSET


class NewOverwrite(Struct):
    type: Literal[0, 1]
    allow: Mask = "0"
    deny: Mask = "0"


class ChannelRoutes:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._guilds, self._node = host.guilds, host.node

    @route("GET", GUILD + "/channels", READ, errors=GUILD_ERRORS)
    def list_channels(self, user: User, guild_id: Snowflake) -> list[ChannelObject]:
        """The channels that the caller sees."""
        return ChannelObject.seen_by(*self._guilds.guild(guild_id, user.id))

    @route("POST", GUILD + "/channels", EDIT, errors=[*GUILD_ERRORS, LIMIT_REACHED], quota=REWRITES)
    def create_channel(self, user: User, guild_id: Snowflake, body: NewChannel) -> ChannelObject:
        """Add a text (0) or voice (2) channel. Needs MANAGE_CHANNELS."""
        self._check_theme(body.room_theme)
        channel = Channel(self._node.new_id(), **given(body))

        def change(guild: Guild, actor: Member) -> Guild:
            return guild.checked(actor, MANAGE_CHANNELS).with_channel(channel)

        return ChannelObject.of(edit_within_limits(self._host, guild_id, user.id, change), channel)

    @route("GET", CHANNEL, CHANNEL_READ, errors=CHANNEL_ERRORS)
    def get_channel(self, user: User, channel_id: Snowflake) -> ChannelObject:
        """A channel. Needs VIEW_CHANNEL, as does everything else in it."""
        guild, channel, _ = self._guilds.channel(channel_id, user.id)
        return ChannelObject.of(guild, channel)

    @route(
        "PATCH", CHANNEL, CHANNEL_EDIT, errors=[*CHANNEL_ERRORS, RANKED_IN_PROGRESS], quota=REWRITES
    )
    def edit_channel(self, user: User, channel_id: Snowflake, body: ChannelEdit) -> ChannelObject:
        """Change a channel. Needs MANAGE_CHANNELS."""
        changes = given(body)
        self._check_theme(changes.get("room_theme"))

        def change(guild: Guild, channel: Channel, actor: Member) -> Guild:
            return guild.with_channel(replace(channel, **changes))

        guild = self._edit(user, channel_id, MANAGE_CHANNELS, change)
        return ChannelObject.of(guild, guild.channels[channel_id])

    @route(
        "DELETE",
        CHANNEL,
        CHANNEL_EDIT,
        errors=[*CHANNEL_ERRORS, RANKED_IN_PROGRESS],
        quota=REWRITES,
    )
    def delete_channel(self, user: User, channel_id: Snowflake) -> None:
        """Delete a channel, which ends its tables. Needs MANAGE_CHANNELS."""
        self._edit(user, channel_id, MANAGE_CHANNELS, lambda g, c, _: g.without_channel(c.id))

    @route(
        "PUT",
        CHANNEL + "/permissions/{target_id}",
        CHANNEL_EDIT,
        errors=[*CHANNEL_ERRORS, UNKNOWN_ROLE, UNKNOWN_MEMBER, LIMIT_REACHED],
        quota=REWRITES,
    )
    def set_overwrite(
        self, user: User, channel_id: Snowflake, target_id: Snowflake, body: NewOverwrite
    ) -> None:
        """Set a role's (0) or member's (1) overwrite. Needs MANAGE_ROLES and each changed bit."""
        overwrite = Overwrite(body.type, int(body.allow), int(body.deny))

        def change(guild: Guild, channel: Channel, actor: Member) -> Guild:
            if not body.type:
                guild.role(target_id)
            elif self._guilds.member(guild.id, target_id) is None:
                raise UNKNOWN_MEMBER()
            guild.checked(actor, _changed_bits(channel, target_id, overwrite), channel)
            overwrites = {**channel.overwrites, target_id: overwrite}
            return guild.with_channel(replace(channel, overwrites=overwrites))

        self._edit(user, channel_id, MANAGE_ROLES, change)

    @route(
        "DELETE",
        CHANNEL + "/permissions/{target_id}",
        CHANNEL_EDIT,
        errors=CHANNEL_ERRORS,
        quota=REWRITES,
    )
    def delete_overwrite(self, user: User, channel_id: Snowflake, target_id: Snowflake) -> None:
        """Remove an overwrite. Needs MANAGE_ROLES and each of its bits."""

        def change(guild: Guild, channel: Channel, actor: Member) -> Guild:
            guild.checked(actor, _changed_bits(channel, target_id, Overwrite(0, 0, 0)), channel)
            return guild.with_channel(channel.without_overwrite(target_id))

        self._edit(user, channel_id, MANAGE_ROLES, change)

    def _edit(self, user: User, channel_id: str, needed: int, change: ChannelChange) -> Guild:
        def checked(guild: Guild, actor: Member) -> Guild:
            channel = guild.channel(channel_id)
            return change(guild.checked(actor, needed, channel), channel, actor)

        guild_id = self._guilds.channel(channel_id, user.id)[0].id
        return edit_within_limits(self._host, guild_id, user.id, checked)

    def _check_theme(self, name: str | None) -> None:
        if name not in (None, *(themes := self._host.voice.themes)):
            raise invalid("room_theme", f"Expected one of {', '.join(themes)}")


def _changed_bits(channel: Channel, target_id: str, new: Overwrite) -> int:
    old = channel.overwrites.get(target_id, Overwrite(0, 0, 0))
    return old.allow ^ new.allow | old.deny ^ new.deny
