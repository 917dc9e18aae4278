"""Clearing away the private rooms that nobody uses."""

from contextlib import suppress

import peewee

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import ApiError
from oyunhane.kernel.guilds.guild import Guild
from oyunhane.kernel.guilds.service import MemberChange
from oyunhane.kernel.hookspecs import hookimpl
from oyunhane.kernel.store.models import PrivateRoomRow
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.objects import VENUE

UNUSED_MS = 86_400_000
NOTED_EVERY_MS = 3_600_000
MAX_PER_ACCOUNT = 20


class PrivateRooms:
    def __init__(self, access: Access, database: peewee.Database, node: Node, clock: Clock) -> None:
        self._access = access
        self._guilds = access.guilds
        self._database = database
        self._node = node
        self._clock = clock

    def prune(self) -> None:
        row, since = PrivateRoomRow, self._node.uptime() - UNUSED_MS - NOTED_EVERY_MS
        for guild_id in list(
            row.select(row.guild_id).where(row.used_at < since).scalars(self._database)
        ):
            with suppress(ApiError):  # It has just been deleted.
                if not self._is_in_use(self._guilds.get(guild_id)):
                    self._guilds.delete(guild_id, None)
            self._clock.pause()

    @hookimpl
    def voice_changed(self, channel_id: str) -> None:
        guild, row = self._guilds.of_channel(channel_id), PrivateRoomRow
        if guild and guild.temporary:
            now = self._node.uptime()
            stale = row.guild_id == guild.id, row.used_at < now - NOTED_EVERY_MS
            row.update(used_at=now).where(*stale).execute(self._database)

    @hookimpl(trylast=True)
    def member_changed(self, change: MemberChange) -> None:
        """An account that is in too many leaves the oldest in which it neither plays nor talks."""
        if change.before or not change.guild.temporary:
            return
        user_id, access = change.user_id, self._access
        others = [
            g for g in self._guilds.of_user(user_id) if g.temporary and g.id != change.guild.id
        ]
        busy = set(access.connections.channels_of(user_id).values())
        if location := access.rooms.location_of(user_id):
            busy.add(location.channel_id)
        idle = [guild for guild in others if busy.isdisjoint(guild.channels)]
        for guild in idle[: max(0, len(others) + 1 - MAX_PER_ACCOUNT)]:
            with suppress(ApiError):  # It has just been deleted.
                self._guilds.leave_to_others(guild.id, user_id)

    def _is_in_use(self, guild: Guild) -> bool:
        return any(self._access.rooms.get(id_).seats for id_ in guild.channels) or bool(
            self._access.tables.locations(VENUE, ("lobby", "playing"), f"{guild.id}/")
        )
