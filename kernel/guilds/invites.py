"""Invites, and their routes."""

from random import Random
from typing import Annotated, Any

import peewee
from msgspec import Meta, Struct

from oyunhane.kernel.accounts.service import ALPHANUMERICS
from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.decoding import Snowflake, matching
from oyunhane.kernel.errors import ErrorCode
from oyunhane.kernel.guilds.channel_routes import CHANNEL, CHANNEL_ERRORS
from oyunhane.kernel.guilds.guild import (
    CREATE_INSTANT_INVITE,
    MANAGE_CHANNELS,
    MANAGE_GUILD,
    MISSING_PERMISSIONS,
    Guild,
    Member,
)
from oyunhane.kernel.guilds.objects import GuildObject
from oyunhane.kernel.guilds.service import LIMIT_REACHED, Guilds, check_limit
from oyunhane.kernel.store.models import BanRow, InviteRow
from oyunhane.kernel.timestamps import timestamp
from oyunhane.kernel.wire.declarations import Bucket, route

UNKNOWN_INVITE = ErrorCode(404, "UNKNOWN_INVITE", "This invite is unknown, used up or expired.")
BANNED = ErrorCode(403, "USER_BANNED_FROM_GUILD", "You are banned from this guild.")

INVITES_A_GUILD = 1_000
CREATE = Bucket("invite:create::channel_id", 30, 60)
READ = Bucket("invite:read", 60, 10)
USE = Bucket("invite:use", 30, 10)

InviteCode = Annotated[str, matching("[A-Za-z0-9_-]{1,64}")]


class NewInvite(Struct):
    """0 is no limit. `max_age` is in seconds."""

    max_uses: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    max_age: Annotated[int, Meta(ge=0, le=366 * 86400)] = 0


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


class Invites:
    def __init__(
        self, guilds: Guilds, database: peewee.Database, clock: Clock, rng: Random
    ) -> None:
        self._guilds = guilds
        self._database = database
        self._clock = clock
        self._rng = rng

    @route("POST", CHANNEL + "/invites", CREATE, errors=[*CHANNEL_ERRORS, LIMIT_REACHED])
    def create_invite(self, user: User, channel_id: Snowflake, body: NewInvite) -> InviteObject:
        """Make an invite to a channel's guild. Needs CREATE_INSTANT_INVITE."""
        guild, _ = self._guilds.channel(channel_id, user.id, CREATE_INSTANT_INVITE)
        database, now, here = self._database, self._clock.now(), InviteRow.guild_id == guild.id
        InviteRow.delete().where(here, ~self._usable()).execute(database)
        count = InviteRow.select().where(here).count(database)
        check_limit(count + 1, INVITES_A_GUILD, "invites to a guild")
        code = "".join([self._rng.choice(ALPHANUMERICS) for _ in range(10)])
        InviteRow.insert(
            code=code,
            guild_id=guild.id,
            channel_id=channel_id,
            inviter_id=user.id,
            uses=0,
            max_uses=body.max_uses,
            created_at=now,
            expires_at=now + body.max_age * 1000 if body.max_age else None,
        ).execute(database)
        return self.get(code)

    @route("GET", "/v1/invites/{code}", READ, credential="none", errors=[UNKNOWN_INVITE])
    def get(self, code: InviteCode) -> InviteObject:
        """Where an invite leads."""
        return self._object(self._row(code))

    @route("POST", "/v1/invites/{code}", USE, errors=[UNKNOWN_INVITE, BANNED, LIMIT_REACHED])
    def accept_invite(self, user: User, code: InviteCode) -> InviteObject:
        """Join the guild. For a member this changes nothing."""
        return self.accept(code, user.id)

    @route("DELETE", "/v1/invites/{code}", USE, errors=[UNKNOWN_INVITE, MISSING_PERMISSIONS])
    def delete_invite(self, user: User, code: InviteCode) -> None:
        """Withdraw an invite. Anyone but its maker needs MANAGE_GUILD or MANAGE_CHANNELS."""
        row = self._row(code)
        if row.inviter_id != user.id and not self._guilds.get(row.guild_id).allows(
            user.id, MANAGE_GUILD
        ):
            self._guilds.channel(row.channel_id, user.id, MANAGE_CHANNELS)
        InviteRow.delete().where(InviteRow.code == code).execute(self._database)

    def accept(self, code: str, user_id: str) -> InviteObject:
        row, database = self._row(code), self._database

        def use() -> None:
            ban = BanRow.select().where(BanRow.guild_id == row.guild_id, BanRow.user_id == user_id)
            if ban.exists(database):
                raise BANNED()
            used = InviteRow.update(uses=InviteRow.uses + 1)
            if not used.where(InviteRow.code == code, self._usable()).execute(database):
                raise UNKNOWN_INVITE()
            row.uses += 1

        def join(guild: Guild) -> Guild:
            return guild.with_member(user_id, guild.members.get(user_id, Member(self._clock.now())))

        if user_id not in self._guilds.get(row.guild_id).members:
            self._guilds.edit(row.guild_id, user_id, join, use)
        return self._object(row)

    def _usable(self) -> Any:
        uses_left = (InviteRow.max_uses == 0) | (InviteRow.uses < InviteRow.max_uses)
        return uses_left & (
            InviteRow.expires_at.is_null() | (InviteRow.expires_at > self._clock.now())
        )

    def _row(self, code: str) -> InviteRow:
        rows = InviteRow.select().where(InviteRow.code == code, self._usable())
        row: InviteRow | None = rows.first(self._database)
        if row is None:
            raise UNKNOWN_INVITE()
        return row

    def _object(self, row: InviteRow) -> InviteObject:
        guild = self._guilds.get(row.guild_id)
        channel = guild.channel(row.channel_id)
        return InviteObject(
            code=row.code,
            guild=GuildObject.of(guild),
            channel=InvitedChannel(channel.id, channel.name, channel.type),
            uses=row.uses,
            max_uses=row.max_uses,
            expires_at=timestamp(row.expires_at) if row.expires_at else None,
        )
