"""The checks that every table route under a channel begins with."""

from msgspec import Struct

from oyunhane.kernel.errors import FEATURE_DISABLED, UNKNOWN_TABLE
from oyunhane.kernel.guilds.guild import CONNECT, VOICE, Channel, Guild, Member
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.tables.service import Tables
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.voice.connections import NOT_IN_VOICE, NOT_VOICE, Connections
from oyunhane.kernel.voice.objects import VENUE, TableView
from oyunhane.kernel.voice.rooms import Rooms
from oyunhane.kernel.voice.switches import Switches


class Caller(Struct, frozen=True):
    """An account that calls a route of a voice channel which it can see."""

    user_id: str
    guild: Guild
    channel: Channel
    member: Member

    def location(self, slot: str) -> str:
        return f"{self.guild.id}/{self.channel.id}/{slot}"

    def check_connect(self) -> None:
        self.guild.checked(self.member, CONNECT, self.channel)


class Access(Struct, frozen=True):
    switches: Switches
    guilds: Guilds
    rooms: Rooms
    connections: Connections
    tables: Tables

    def check_games_on(self, user_id: str) -> None:
        if not self.switches.games_reach(user_id):
            raise FEATURE_DISABLED("Table games are switched off.")

    def in_channel(self, user_id: str, channel_id: str) -> Caller:
        self.check_games_on(user_id)
        guild, channel, member = self.guilds.channel(channel_id, user_id)
        if channel.type != VOICE:
            raise NOT_VOICE()
        return Caller(user_id, guild, channel, member)

    def in_voice(self, user_id: str, channel_id: str, connection_id: str | None) -> Caller:
        caller = self.in_channel(user_id, channel_id)
        caller.check_connect()
        if not self.connections.holds(user_id, channel_id, connection_id):
            raise NOT_IN_VOICE()
        return caller

    def table(self, caller: Caller, slot: str) -> Snapshot:
        snapshot = self.tables.get(VENUE, caller.location(slot))
        if snapshot is None:
            raise UNKNOWN_TABLE()
        return snapshot

    def view(self, caller: Caller, snapshot: Snapshot | None) -> TableView:
        if snapshot is None:
            raise UNKNOWN_TABLE()
        watchers = self.rooms.get(caller.channel.id).spectators(snapshot.table)
        return TableView.of(snapshot, caller.user_id, watchers)
