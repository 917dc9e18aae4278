"""The rooms in short-lived state, and who is told when one changes."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial

from msgspec import Struct

from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.errors import ApiError, GameFault
from oyunhane.kernel.guilds.guild import Channel, Guild
from oyunhane.kernel.guilds.objects import member_objects
from oyunhane.kernel.sessions import Sessions
from oyunhane.kernel.store.protocols import Scratch
from oyunhane.kernel.tables.service import Tables
from oyunhane.kernel.voice import attendance
from oyunhane.kernel.voice.objects import VENUE, Location, VoiceState
from oyunhane.kernel.voice.presence import LocalPresence
from oyunhane.kernel.voice.room import Connection, Room
from oyunhane.kernel.voice.switches import Switches
from oyunhane.kernel.voice.themes import DEFAULT_THEME, Layout, table_seat

_EMPTY = Room()
_KEY = "room:"


class RoomChange(Struct, frozen=True):
    channel_id: str
    before: Room
    after: Room


class Rooms:
    def __init__(
        self,
        scratch: Scratch,
        local: LocalPresence,
        sessions: Sessions,
        accounts: Accounts,
        tables: Tables,
        switches: Switches,
        layouts: Mapping[str, Layout],
    ) -> None:
        self.layouts = layouts
        self._scratch = scratch
        self._local = local
        self._sessions = sessions
        self._accounts = accounts
        self._tables = tables
        self._switches = switches

    def get(self, channel_id: str) -> Room:
        return self._scratch.get(_KEY + channel_id, Room) or _EMPTY

    def occupied(self) -> list[str]:
        return [key.removeprefix(_KEY) for key in self._scratch.keys(_KEY)]

    def default_theme(self) -> str:
        chosen = self._switches.current.voice_room.default_room_theme
        return chosen if chosen in self.layouts else DEFAULT_THEME

    def layout(self, channel: Channel) -> Layout:
        """A theme that the config no longer has counts as none."""
        return self.layouts.get(channel.room_theme or "") or self.layouts[self.default_theme()]

    def location_of(self, user_id: str) -> Location | None:
        """The open table at which an account plays."""
        location = self._tables.location_of(VENUE, user_id)
        return Location.parse(location) if location else None

    def own_seat(self, user_id: str, channel_id: str) -> str | None:
        """A player's seat at their table, if that is in this channel."""
        location = self.location_of(user_id)
        if location is None or location.channel_id != channel_id:
            return None
        snapshot = self._tables.get(VENUE, str(location))
        player = (
            snapshot.table.player(user_id)
            if snapshot and snapshot.table.status != "ended"
            else None
        )
        return table_seat(location.slot, player.position) if player else None

    def states(self, guild: Guild, channel_id: str) -> list[VoiceState]:
        room = self.get(channel_id)
        return [self._state(guild, channel_id, room, held) for held in room.connections.values()]

    def update(self, channel_id: str, change: Callable[[Room], Room]) -> RoomChange:
        """Change a room atomically. Unless only watchers changed, `announce` must follow."""
        made = self.overwrite(channel_id, change)
        self._local.publish(channel_id, made.before, made.after)
        return made

    def overwrite(self, channel_id: str, change: Callable[[Room], Room]) -> RoomChange:
        """Change scratch alone, and leave each node's copy of its connections as it is."""

        def changed(room: Room | None) -> Room | None:
            room = change(room or _EMPTY)
            return room if room.connections else None

        before, after = self._scratch.update(_KEY + channel_id, Room, changed)
        return RoomChange(channel_id, before or _EMPTY, after or _EMPTY)

    def edit(self, guild: Guild, channel_id: str, change: Callable[[Room], Room]) -> RoomChange:
        made = self.update(channel_id, change)
        self.announce(guild, made)
        return made

    def announce(
        self, guild: Guild, change: RoomChange, told: Collection[str] = (), *, lost: bool = False
    ) -> None:
        """Tell those who see the channel, except the `told`, and then the tables concerned."""
        self.tell_clients(guild, change, told)
        self.tell_tables(change, lost=lost)

    def tell_clients(self, guild: Guild, change: RoomChange, told: Collection[str] = ()) -> None:
        channel_id, before, after = change.channel_id, change.before, change.after
        states = [
            self._state(guild, None, _EMPTY, connection)
            for connection in before.connections.values()
            if connection.id not in after.connections
        ] + [
            self._state(guild, channel_id, after, connection)
            for connection in after.connections.values()
            if before.connections.get(connection.id) != connection
            or before.seats[connection.user_id] != after.seats[connection.user_id]
        ]
        if states and channel_id in guild.channels:
            audience = set(guild.audience(guild.channels[channel_id])).difference(told)
            for state in states:
                self._sessions.dispatch(audience, "VOICE_STATE_UPDATE", state)

    def tell_tables(self, change: RoomChange, *, lost: bool) -> None:
        """With `lost`, the server dropped those who left, so they keep their seat in a lobby."""
        for user_id in sorted(change.before.seats.keys() ^ change.after.seats.keys()):
            location = self.location_of(user_id)
            if location and location.channel_id == change.channel_id:
                leaver = None if lost or user_id in change.after.seats else user_id
                with suppress(ApiError, GameFault):  # It has just gone, or the fault is logged.
                    self._tables.change(
                        VENUE, str(location), partial(attendance.reconcile, leaver=leaver)
                    )

    def _state(
        self, guild: Guild, channel_id: str | None, room: Room, connection: Connection
    ) -> VoiceState:
        user_id = connection.user_id
        members = member_objects(guild, [self._accounts.get(user_id)])
        return VoiceState(
            guild_id=guild.id,
            channel_id=channel_id,
            user_id=user_id,
            connection_id=connection.id,
            member=members[0] if members else None,
            self_mute=connection.self_mute,
            self_deaf=connection.self_deaf,
            seat=room.seats.get(user_id),
        )
