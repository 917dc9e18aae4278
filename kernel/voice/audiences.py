"""Who is in a voice channel and at its tables, as plugins see it."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from oyunhane.kernel.errors import ApiError
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.voice import attendance
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.objects import VENUE, Location


class Audiences:
    """This is `host.voice`."""

    def __init__(self, access: Access, hooks: Hooks) -> None:
        self._hook = hooks.hook
        self._access = access

    def table(self, user_id: str, channel_id: str, slot: str) -> Table:
        return self._access.table(self._access.in_channel(user_id, channel_id), slot).table

    def table_at(self, channel_id: str, slot: str) -> Table | None:
        guild = self._access.guilds.of_channel(channel_id)
        return self._at(str(Location(guild.id, channel_id, slot))) if guild else None

    def table_of(self, user_id: str) -> Table | None:
        return self._at(self._access.tables.location_of(VENUE, user_id))

    def unseat(self, user_id: str, actor_id: str | None) -> None:
        table = self.table_of(user_id)
        if table is None:
            return
        if actor_id:
            self._hook.player_removed(actor_id=actor_id, user_id=user_id, table=table)
        with suppress(ApiError):  # The table has just ended, or they have left it.
            leave = partial(attendance.leave, user_id=user_id)
            self._access.tables.change(VENUE, table.location, leave)

    def audience(self, table: Table) -> Collection[str]:
        assert table.venue == VENUE
        room = self._access.rooms.get(Location.parse(table.location).channel_id)
        players = [player.id for player in table.players if not (player.bot or player.left)]
        return [*players, *room.watchers.get(table.id, ())]

    def connected(self, channel_id: str) -> Collection[str]:
        return self._access.rooms.get(channel_id).seats.keys()

    def _at(self, location: str | None) -> Table | None:
        snapshot = self._access.tables.get(VENUE, location) if location else None
        return snapshot.table if snapshot else None
