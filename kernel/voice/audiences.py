"""Who is in a voice channel and at its tables, for plugins that have something to tell them."""

from collections.abc import Collection

from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.objects import VENUE, Location


class Audiences:
    """This is `host.voice`."""

    def __init__(self, access: Access) -> None:
        self._access = access

    def table(self, user_id: str, channel_id: str, slot: str) -> Table:
        return self._access.table(self._access.in_channel(user_id, channel_id), slot).table

    def audience(self, table: Table) -> Collection[str]:
        assert table.venue == VENUE
        room = self._access.rooms.get(Location.parse(table.location).channel_id)
        players = [player.id for player in table.players if not (player.bot or player.left)]
        return [*players, *room.watchers.get(table.id, ())]

    def connected(self, channel_id: str) -> Collection[str]:
        return self._access.rooms.get(channel_id).seats.keys()
