"""Making, reading, accepting and withdrawing invites."""

from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import (
    Bucket,
    Host,
    Snowflake,
    User,
    route,
)
from oyunhane.kernel.guilds import (
    BANNED,
    LIMIT_REACHED,
    MANAGE_GUILD,
    MISSING_PERMISSIONS,
    UNKNOWN_INVITE,
    InviteCode,
    InviteObject,
)
from oyunhane.plugins.guilds.invites import Invites
from oyunhane.plugins.guilds.wire import (
    CHANNEL,
    CHANNEL_ERRORS,
    GUILD,
    GUILD_ERRORS,
)

CREATE = Bucket("invite:create::channel_id", 30, 60)
DAILY = Bucket("invite:daily", 1_000, 86_400)
LIST = Bucket("invite:list", 10, 10)
READ = Bucket("invite:read", 60, 10)
USE = Bucket("invite:use", 30, 10)


class NewInvite(Struct):
    """0 is no limit. `max_age` is in seconds."""

    max_uses: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    max_age: Annotated[int, Meta(ge=0, le=366 * 86400)] = 0


class InviteRoutes:
    def __init__(self, host: Host, invites: Invites) -> None:
        self._guilds = host.guilds
        self._invites = invites

    @route(
        "POST", CHANNEL + "/invites", CREATE, errors=[*CHANNEL_ERRORS, LIMIT_REACHED], quota=DAILY
    )
    def create_invite(self, user: User, channel_id: Snowflake, body: NewInvite) -> InviteObject:
        """Make an invite to a channel's guild. Needs CREATE_INSTANT_INVITE.

        It ends when its channel is deleted, or its maker leaves or is removed.
        """
        return self._invites.create(user.id, channel_id, body.max_uses, body.max_age)

    @route("GET", GUILD + "/invites", LIST, errors=GUILD_ERRORS)
    def list_invites(self, user: User, guild_id: Snowflake) -> list[InviteObject]:
        """A guild's usable invites, newest first. Needs MANAGE_GUILD."""
        self._guilds.guild(guild_id, user.id, MANAGE_GUILD)
        return self._invites.of_guild(guild_id)

    @route("GET", "/v1/invites/{code}", READ, credential="none", errors=[UNKNOWN_INVITE])
    def get_invite(self, code: InviteCode) -> InviteObject:
        """Where an invite leads."""
        return self._invites.get(code)

    @route("POST", "/v1/invites/{code}", USE, errors=[UNKNOWN_INVITE, BANNED, LIMIT_REACHED])
    def accept_invite(self, user: User, code: InviteCode) -> InviteObject:
        """Join the guild. For a member this changes nothing."""
        return self._invites.accept(code, user.id)

    @route("DELETE", "/v1/invites/{code}", USE, errors=[UNKNOWN_INVITE, MISSING_PERMISSIONS])
    def delete_invite(self, user: User, code: InviteCode) -> None:
        """Withdraw an invite. Anyone but its maker needs MANAGE_GUILD or MANAGE_CHANNELS."""
        self._invites.delete(user.id, code)
