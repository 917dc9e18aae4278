"""Invites in the store."""

import string
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from oyunhane.kernel import ApiError, Host, timestamp
from oyunhane.kernel.guilds import (
    CREATE_INSTANT_INVITE,
    MANAGE_CHANNELS,
    MANAGE_GUILD,
    UNKNOWN_INVITE,
    Guild,
    GuildObject,
    InvitedChannel,
    InviteObject,
)
from oyunhane.plugins.guilds.limits import MAX_INVITES_PER_GUILD, check_joining, check_limit
from oyunhane.plugins.guilds.models import InviteRow
from oyunhane.plugins.guilds.private_rooms import PrivateRooms

ALPHANUMERICS = string.ascii_letters + string.digits


class Invites:
    """This is the service `invites`."""

    def __init__(self, host: Host, private_rooms: PrivateRooms) -> None:
        self._host = host
        self._guilds, self._database = host.guilds, host.database
        self._clock, self._rng = host.clock, host.rng
        self._private_rooms = private_rooms

    def create(self, user_id: str, channel_id: str, max_uses: int, max_age: int) -> InviteObject:
        guild_id = self._guilds.channel(channel_id, user_id)[0].id
        with self._database.atomic():  # So that no invite follows its maker's removal.
            guild, member = self._guilds.lock(guild_id, user_id)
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
        for guild in self._guilds.of_user(user_id):
            yield from self._list(InviteRow.guild_id == guild.id, InviteRow.inviter_id == user_id)

    def withdraw_with(self, guild: Guild, user_id: str, *, put_out: bool) -> None:
        """A member's invites go with them. So do all of a private room's, if they are put out."""
        invites = InviteRow.delete().where(InviteRow.guild_id == guild.id)
        if not (put_out and guild.temporary):
            invites = invites.where(InviteRow.inviter_id == user_id)
        invites.execute(self._database)

    def forget_channels(self, guild_id: str, channel_ids: Sequence[str]) -> None:
        gone = InviteRow.guild_id == guild_id, InviteRow.channel_id.in_(channel_ids)
        InviteRow.delete().where(*gone).execute(self._database)

    def forget_account(self, user_id: str) -> None:
        InviteRow.delete().where(InviteRow.inviter_id == user_id).execute(self._database)

    def accept(self, code: str, user_id: str) -> InviteObject:
        row, database = self._row(code), self._database
        guild = self._guild_of(row)

        def use() -> None:
            check_joining(self._host, guild, user_id)
            used = InviteRow.update(uses=InviteRow.uses + 1)
            if not used.where(InviteRow.code == code, self._usable()).execute(database):
                raise UNKNOWN_INVITE()
            row.uses += 1

        self._guilds.add_member(row.guild_id, user_id, use)
        if guild.temporary:
            self._private_rooms.make_room(user_id, guild.id)
        return self._object(row)

    def _list(self, *conditions: Any) -> list[InviteObject]:
        rows = InviteRow.select().where(*conditions, self._usable())
        invites = []
        for row in list(rows.order_by(InviteRow.created_at.desc()).execute(self._database)):
            with suppress(ApiError):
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

    def _guild_of(self, row: InviteRow) -> Guild:
        """A row can outlast its channel or its maker's membership, though its invite cannot."""
        guild = self._guilds.of_channel(row.channel_id)
        if guild is None or self._guilds.member(guild.id, row.inviter_id) is None:
            raise UNKNOWN_INVITE()
        return guild

    def _object(self, row: InviteRow) -> InviteObject:
        guild = self._guild_of(row)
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
