"""The checks that every table route under a channel begins with."""

from msgspec import Struct

from oyunhane.kernel.errors import FEATURE_DISABLED, UNKNOWN_TABLE
from oyunhane.kernel.guilds.channel_routes import CHANNEL, CHANNEL_ERRORS
from oyunhane.kernel.guilds.guild import CONNECT, VOICE, Channel, Guild
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.switches import Switches
from oyunhane.kernel.tables.service import Tables
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.voice.connections import NOT_IN_VOICE, NOT_VOICE, Connections
from oyunhane.kernel.voice.objects import VENUE, TableView
from oyunhane.kernel.voice.rooms import Rooms

TABLES = CHANNEL + "/table-games"
TABLE = TABLES + "/{slot}"
ACCESS_ERRORS = (*CHANNEL_ERRORS, FEATURE_DISABLED, NOT_VOICE)
TABLE_ERRORS = (*ACCESS_ERRORS, UNKNOWN_TABLE)


class Visit(Struct, frozen=True):
    """An account at a voice channel that it can see."""

    user_id: str
    guild: Guild
    channel: Channel

    def place(self, slot: str) -> str:
        return f"{self.guild.id}/{self.channel.id}/{slot}"

    def check_connect(self) -> None:
        self.guild.checked(self.user_id, CONNECT, self.channel)


class Access(Struct, frozen=True):
    switches: Switches
    guilds: Guilds
    rooms: Rooms
    connections: Connections
    tables: Tables

    def visit(self, user_id: str, channel_id: str) -> Visit:
        if not self.switches.games_reach(user_id):
            raise FEATURE_DISABLED("Table games are switched off.")
        guild, channel = self.guilds.channel(channel_id, user_id)
        if channel.type != VOICE:
            raise NOT_VOICE()
        return Visit(user_id, guild, channel)

    def in_voice(self, user_id: str, channel_id: str, connection_id: str | None) -> Visit:
        visit = self.visit(user_id, channel_id)
        visit.check_connect()
        if not self.connections.holds(user_id, channel_id, connection_id):
            raise NOT_IN_VOICE()
        return visit

    def table(self, visit: Visit, slot: str) -> Snapshot:
        snapshot = self.tables.get(VENUE, visit.place(slot))
        if snapshot is None:
            raise UNKNOWN_TABLE()
        return snapshot

    def view(self, visit: Visit, snapshot: Snapshot | None) -> TableView:
        if snapshot is None:
            raise UNKNOWN_TABLE()
        watchers = self.rooms.get(visit.channel.id).watchers.get(snapshot.table.id, ())
        return TableView.of(snapshot, visit.user_id, watchers)
