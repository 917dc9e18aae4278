"""Invites in the store."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Annotated, Any

import peewee
from msgspec import Struct

from oyunhane.kernel.accounts.service import ALPHANUMERICS
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.decoding import matching
from oyunhane.kernel.errors import ApiError, ErrorCode
from oyunhane.kernel.guilds.guild import CREATE_INSTANT_INVITE, MANAGE_CHANNELS, MANAGE_GUILD, Guild
from oyunhane.kernel.guilds.limits import MAX_INVITES_PER_GUILD, check_limit
from oyunhane.kernel.guilds.objects import GuildObject
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.store.models import InviteRow
from oyunhane.kernel.timestamps import timestamp

UNKNOWN_INVITE = ErrorCode(404, "UNKNOWN_INVITE", "This invite is unknown, used up or expired.")

InviteCode = Annotated[str, matching("[A-Za-z0-9_-]{1,64}", "the code of an invite")]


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


class Invites:
    def __init__(
        self, guilds: Guilds, database: peewee.Database, clock: Clock, rng: Random
    ) -> None:
        self._guilds = guilds
        self._database = database
        self._clock = clock
        self._rng = rng

    def create(self, user_id: str, channel_id: str, max_uses: int, max_age: int) -> InviteObject:
        guild_id = self._guilds.channel(channel_id, user_id)[0].id
        with self._database.atomic():  # So that no invite follows its maker's removal.
            guild = self._guilds.lock_row(guild_id)
            member = self._guilds.memberships.stored(user_id).get(guild_id)
            guild.checked(member, CREATE_INSTANT_INVITE, guild.channel(channel_id))
            code = self._insert(guild, user_id, channel_id, max_uses, max_age)
        return self.get(code)

    def _insert(
        self, guild: Guild, user_id: str, channel_id: str, max_uses: int, max_age: int
    ) -> str:
        database, now, here = self._database, self._clock.now(), InviteRow.guild_id == guild.id
        InviteRow.delete().where(here, ~self._usable()).execute(database)
        if guild.site_owned:  # Anyone may be a member, so nobody may use up the invites of all.
            here &= InviteRow.inviter_id == user_id
        count = InviteRow.select().where(here).count(database)
        check_limit(count + 1, MAX_INVITES_PER_GUILD, "invites to a guild")
        code = "".join([self._rng.choice(ALPHANUMERICS) for _ in range(10)])
        InviteRow.insert(
            code=code,
            guild_id=guild.id,
            channel_id=channel_id,
            inviter_id=user_id,
            uses=0,
            max_uses=max_uses,
            created_at=now,
            expires_at=now + max_age * 1000 if max_age else None,
        ).execute(database)
        return code

    def get(self, code: str) -> InviteObject:
        return self._object(self._row(code))

    def inviter_of(self, code: str) -> str:
        return str(self._row(code).inviter_id)

    def delete(self, user_id: str, code: str) -> None:
        row = self._row(code)
        if row.inviter_id != user_id:
            guild, member = self._guilds.guild(row.guild_id, user_id)
            if not guild.allows(member, MANAGE_GUILD):
                guild.checked(member, MANAGE_CHANNELS, guild.channel(row.channel_id))
        self.withdraw(code)

    def withdraw(self, code: str) -> None:
        InviteRow.delete().where(InviteRow.code == code).execute(self._database)

    def of_guild(self, guild_id: str) -> list[InviteObject]:
        return self._list(InviteRow.guild_id == guild_id)

    def made_by(self, user_id: str) -> Iterator[InviteObject]:
        for guild_id in self._guilds.memberships.of_user(user_id):
            yield from self._list(InviteRow.guild_id == guild_id, InviteRow.inviter_id == user_id)

    def accept(self, code: str, user_id: str) -> InviteObject:
        row, database = self._row(code), self._database

        def use() -> None:
            used = InviteRow.update(uses=InviteRow.uses + 1)
            if not used.where(InviteRow.code == code, self._usable()).execute(database):
                raise UNKNOWN_INVITE()
            row.uses += 1

        self._guilds.add_member(row.guild_id, user_id, use)
        return self._object(row)

    def _list(self, *conditions: Any) -> list[InviteObject]:
        rows = InviteRow.select().where(*conditions, self._usable())
        invites = []
        for row in list(rows.order_by(InviteRow.created_at.desc()).execute(self._database)):
            with suppress(ApiError):  # Its channel has just gone.
                invites.append(self._object(row))
        return invites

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
            inviter_id=row.inviter_id,
        )
