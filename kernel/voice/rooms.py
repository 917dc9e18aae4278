"""The rooms in short-lived state, and who is told when one changes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct

from oyunhane.kernel.errors import ApiError, GameFault
from oyunhane.kernel.guilds.guild import Channel, Guild, Member, Viewers
from oyunhane.kernel.guilds.members import Members
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.sessions import event
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.subscribers import Audience, Delivery
from oyunhane.kernel.tables.service import Tables
from oyunhane.kernel.voice import attendance
from oyunhane.kernel.voice.local import LocalConnections
from oyunhane.kernel.voice.objects import VENUE, Location, VoiceState
from oyunhane.kernel.voice.room import Connection, Room, RoomChange
from oyunhane.kernel.voice.switches import Switches
from oyunhane.kernel.voice.themes import DEFAULT_THEME, Layout, table_seat

VOICE_NEWS = "voice news"

_EMPTY = Room()
_KEY = "room:"


class VoiceNews(Struct, frozen=True):
    """What a guild's nodes tell their sessions of a room. The `joined` have a new connection."""

    guild_id: str
    channel_id: str
    deliveries: Sequence[Delivery] = ()
    joined: tuple[str, ...] = ()
    recount: bool = True


class Rooms:
    def __init__(
        self,
        storage: Storage,
        local: LocalConnections,
        members: Members,
        tables: Tables,
        switches: Switches,
        layouts: Mapping[str, Layout],
        hooks: Hooks,
    ) -> None:
        self._hook = hooks.hook
        self.layouts = layouts
        self._scratch = storage.scratch
        self._local = local
        self._members = members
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
        return self.states_of(guild, channel_id, room, room.connections.values())

    def states_of(
        self,
        guild: Guild,
        channel_id: str | None,
        room: Room,
        connections: Collection[Connection],
        former: Mapping[str, Member] | None = None,
    ) -> list[VoiceState]:
        if not connections:
            return []
        members = self._members.objects(guild, [each.user_id for each in connections], former)
        return [
            VoiceState(
                guild_id=guild.id,
                channel_id=channel_id,
                user_id=connection.user_id,
                connection_id=connection.id,
                member=members.get(connection.user_id),
                self_mute=connection.self_mute,
                self_deaf=connection.self_deaf,
                seat=room.seats.get(connection.user_id),
            )
            for connection in connections
        ]

    def update(self, channel_id: str, change: Callable[[Room], Room]) -> RoomChange:
        """Change a room atomically. Unless only watchers changed, `announce` must follow."""
        made = self.overwrite(channel_id, change)
        self._local.publish(made)
        return made

    def overwrite(self, channel_id: str, change: Callable[[Room], Room]) -> RoomChange:
        """Change scratch alone, and leave each node's copy of its connections as it is."""

        def changed(room: Room | None) -> Room | None:
            room = change(room or _EMPTY)
            return room if room.connections else None

        before, after = self._scratch.update(_KEY + channel_id, Room, changed)
        return RoomChange.of(channel_id, before or _EMPTY, after or _EMPTY)

    def edit(self, guild: Guild, channel_id: str, change: Callable[[Room], Room]) -> RoomChange:
        made = self.update(channel_id, change)
        self.announce(guild, made)
        return made

    def announce(self, guild: Guild, change: RoomChange) -> None:
        self.tell_clients(guild, change)
        self.tell_tables(change, lost=False)
        # In a cluster, a table may have changed between its reading and this change of its chairs.
        for slot in change.slots():
            self.seat_players(guild, change.channel_id, slot, change.after)

    def seat_players(self, guild: Guild, channel_id: str, slot: str, seen: Room) -> None:
        """Make a table's chairs agree with the store, unless they do so in the room as `seen`."""
        snapshot = self._tables.rows.read((VENUE, str(Location(guild.id, channel_id, slot))))
        table = snapshot.table if snapshot and snapshot.table.status != "ended" else None
        layout = self.layout(guild.channels[channel_id])
        if seen.with_table(slot, table, layout) != seen:
            self.edit(guild, channel_id, lambda room: room.with_table(slot, table, layout))

    def tell_clients(
        self,
        guild: Guild,
        change: RoomChange,
        former: Mapping[str, Member] | None = None,
        moved: RoomChange | None = None,
    ) -> None:
        """Tell all who see the channel, or if their sessions are scoped, all who are in it.

        Those who will hear where a connection has `moved` need not hear first that it left.
        """
        channel_id, before, after = change.channel_id, change.before, change.after
        states = self.states_of(guild, None, _EMPTY, change.left, former)
        states += self.states_of(guild, channel_id, after, change.changed)
        viewers = Viewers.of(guild, channel_id) if states else None
        if viewers is None:
            return
        events = [event("VOICE_STATE_UPDATE", state) for state in states]
        inside, told = {*after.seats, *change.came_or_went}, None
        if moved and (told := Viewers.of(guild, moved.channel_id)):
            inside.difference_update(moved.after.seats)
        audiences = (
            Audience(guild.id, scoped=False, among=(viewers,), outside=told),
            Audience(guild.id, scoped=True, user_ids=tuple(inside)),
        )
        deliveries = [Delivery(audience, events) for audience in audiences]
        joined = {each.user_id for each in change.changed if each.id not in before.connections}
        news = VoiceNews(guild.id, channel_id, deliveries, tuple(joined), bool(change.came_or_went))
        self._local.addresses.publish([guild.id], VOICE_NEWS, news)

    def tell_tables(self, change: RoomChange, *, lost: bool) -> None:
        """With `lost`, the server dropped those who left, so they keep their seat in a lobby."""
        for user_id in change.came_or_went:
            here = user_id in change.after.seats
            self._hook.voice_changed(user_id=user_id, channel_id=change.channel_id, connected=here)
            location = self.location_of(user_id)
            if location and location.channel_id == change.channel_id:
                leaver = None if lost or here else user_id
                with suppress(ApiError, GameFault):  # It has just gone, or the fault is logged.
                    self._tables.change(
                        VENUE, str(location), partial(attendance.reconcile, leaver=leaver)
                    )
