"""Who is in one voice channel, where they sit and what they watch, as a value."""

from collections.abc import Callable, Collection, Mapping, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.voice.themes import Layout, slot_of, table_seat

MAX_SPECTATORS_PER_TABLE = 50


class Connection(Struct, frozen=True):
    id: str
    user_id: str
    node: str
    session_id: str
    self_mute: bool
    self_deaf: bool


class Presence(Struct, frozen=True):
    """A connection, with its account's seat and the ID of the table that it watches."""

    connection: Connection
    seat: str | None
    watching: str | None


class Room(Struct, frozen=True):
    """`seats` has every account that is here, with None for standing. `watchers` is by table ID."""

    connections: dict[str, Connection] = {}
    seats: dict[str, str | None] = {}
    watchers: dict[str, tuple[str, ...]] = {}

    def watched_by(self, user_id: str) -> str | None:
        return next((table for table, held in self.watchers.items() if user_id in held), None)

    def spectators(self, table: Table) -> Sequence[str]:
        """The table says who plays, as its room can hear late that a watcher has sat down."""
        if not (watchers := self.watchers.get(table.id, ())):
            return ()
        players = {player.id for player in table.players if not player.left}
        return [user_id for user_id in watchers if user_id not in players]

    def pick(self, ids: Collection[str]) -> list[Connection]:
        """Those of these connections that are here, in order of arrival."""
        order = self.connections if len(ids) > 1 else ids
        return [self.connections[id_] for id_ in order if id_ in ids and id_ in self.connections]

    def presence(self, connection: Connection) -> Presence:
        user_id = connection.user_id
        return Presence(connection, self.seats[user_id], self.watched_by(user_id))

    def with_connection(
        self, connection: Connection, layout: Layout, own_seat: str | None
    ) -> "Room":
        room = replace(self, connections={**self.connections, connection.id: connection})
        if connection.user_id in self.seats:
            return room
        seat = own_seat if own_seat and layout.has(own_seat) else self.free_lounge_seat(layout)
        return room.with_seat(connection.user_id, seat)

    def with_presence(self, old: Presence, layout: Layout, own_seat: str | None) -> "Room":
        """Put a connection back, with its seat and watching unless its account is here already."""
        user_id = old.connection.user_id
        room = self.with_connection(old.connection, layout, own_seat)
        if user_id in self.seats or own_seat not in (None, old.seat):
            return room
        free = {*layout.lounge_seats, *layout.watch_seats}.difference(self.seats.values())
        if old.seat is None or old.seat in free:
            room = room.with_seat(user_id, old.seat)
        return room.with_watcher(user_id, old.watching) if old.watching else room

    def rebuilt_for(
        self,
        node_id: str,
        presences: Collection[Presence],
        layout: Layout,
        own_seats: Mapping[str, str | None],
    ) -> "Room":
        """With these as a node's only connections. Anyone else in their seats is moved."""
        room = self.without(lambda connection: connection.node == node_id)
        claimed = {each.seat for each in presences if each.connection.user_id not in room.seats}
        displaced = [user_id for user_id, seat in room.seats.items() if seat and seat in claimed]
        room = replace(room, seats={**room.seats, **dict.fromkeys(displaced)})
        for each in presences:
            room = room.with_presence(each, layout, own_seats.get(each.connection.user_id))
        return room.to_lounge(displaced, layout)

    def without(self, leaves: Callable[[Connection], bool]) -> "Room":
        """An account's last connection takes its seat and its watching with it."""
        kept, seats = self.connections.copy(), self.seats.copy()
        gone = {kept.pop(each.id).user_id for each in filter(leaves, self.connections.values())}
        gone.difference_update(map(attrgetter("user_id"), kept.values()))
        for user_id in gone:
            del seats[user_id]
        return Room(kept, seats, self.watchers).without_watchers(gone)

    def with_seat(self, user_id: str, seat: str | None) -> "Room":
        return replace(self, seats={**self.seats, user_id: seat})

    def free_lounge_seat(self, layout: Layout) -> str | None:
        taken = set(self.seats.values())
        return next((seat for seat in layout.lounge_seats if seat not in taken), None)

    def to_lounge(self, user_ids: Collection[str], layout: Layout) -> "Room":
        room = self
        for user_id in user_ids:
            if user_id in room.seats:
                room = room.with_seat(user_id, room.free_lounge_seat(layout))
        return room

    def with_table(self, slot: str, table: Table | None, layout: Layout) -> "Room":
        """The open table's players take their chairs, and anyone else on one goes to the lounge."""
        own = {each.id: table_seat(slot, each.position) for each in table.humans} if table else {}
        chairs = sorted((at, id_) for id_, at in self.seats.items() if at and slot_of(at) == slot)
        room = self.to_lounge([id_ for _, id_ in chairs if id_ not in own], layout)
        room = room._with_own_seats(own, layout)
        return room.without_watchers(own, table.id) if table else room

    def fitted_to(self, layout: Layout, own_seats: Mapping[str, str]) -> "Room":
        """Players take their own seats if this layout has them. The seatless go to the lounge."""
        room = self._with_own_seats(own_seats, layout)
        unseated = [id_ for id_, seat in room.seats.items() if seat and not layout.has(seat)]
        return room.to_lounge(unseated, layout)

    def _with_own_seats(self, own_seats: Mapping[str, str], layout: Layout) -> "Room":
        own = {id_: at for id_, at in own_seats.items() if id_ in self.seats and layout.has(at)}
        return replace(self, seats={**self.seats, **own})

    def with_watcher(self, user_id: str, table_id: str) -> "Room":
        """Stops watching any other table, even if this one has no room."""
        room = self.without_watchers([user_id])
        watchers = room.watchers.get(table_id, ())
        if len(watchers) >= MAX_SPECTATORS_PER_TABLE or user_id not in self.seats:
            return room
        return replace(room, watchers={**room.watchers, table_id: (*watchers, user_id)})

    def without_watchers(self, user_ids: Collection[str], table_id: str | None = None) -> "Room":
        """At one table, or at all."""
        watchers = {
            table: tuple(w for w in held if w not in user_ids or table_id not in (None, table))
            for table, held in self.watchers.items()
        }
        return replace(self, watchers={table: held for table, held in watchers.items() if held})


class RoomChange(Struct, frozen=True):
    """`changed` has the connections that are new, or differ in themselves or in their seat.

    `came_or_went` has the accounts that are in only one of the two rooms.
    """

    channel_id: str
    before: Room
    after: Room
    left: list[Connection]
    changed: list[Connection]
    came_or_went: list[str]

    @classmethod
    def of(cls, channel_id: str, before: Room, after: Room) -> "RoomChange":
        # These differences run in C, so only what has changed is visited here.
        ids = {id_ for id_, _ in before.connections.items() ^ after.connections.items()}
        user_ids = {user_id for user_id, _ in before.seats.items() ^ after.seats.items()}
        if reseated := {id_ for id_ in user_ids if id_ in before.seats and id_ in after.seats}:
            ids.update(id_ for id_, each in after.connections.items() if each.user_id in reseated)
        left = [each for each in before.pick(ids) if each.id not in after.connections]
        changed = after.pick(ids)
        return cls(channel_id, before, after, left, changed, sorted(user_ids - reseated))

    def slots(self) -> list[str]:
        """Those at which someone who is still here has taken a chair or left one."""
        before, after = self.before.seats, self.after.seats
        pairs = ((before.get(each.user_id), after[each.user_id]) for each in self.changed)
        seats = {seat for old, new in pairs if old != new for seat in (old, new) if seat}
        return sorted(set(filter(None, map(slot_of, seats))))

    def presences(self) -> list[Presence]:
        """Of the `changed`, and of those whose account began or stopped watching."""
        before, after, changed = self.before, self.after, self.changed
        if before.watchers != after.watchers:
            was, now = (
                {(user_id, table) for table, held in room.watchers.items() for user_id in held}
                for room in (before, after)
            )
            user_ids = {user_id for user_id, _ in was ^ now}
            changed = changed + [c for c in after.connections.values() if c.user_id in user_ids]
        return [after.presence(connection) for connection in dict.fromkeys(changed)]
