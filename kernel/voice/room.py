"""Who is in one voice channel, where they sit and what they watch, as a value."""

from collections.abc import Callable, Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel.voice.themes import Layout

SPECTATORS_A_TABLE = 50


class Connection(Struct, frozen=True):
    id: str
    user_id: str
    node: str
    session_id: str
    self_mute: bool
    self_deaf: bool


class Room(Struct, frozen=True):
    """`seats` has every account that is here, with None for standing. `watchers` is by table ID."""

    connections: dict[str, Connection] = {}
    seats: dict[str, str | None] = {}
    watchers: dict[str, tuple[str, ...]] = {}

    def with_connection(
        self, connection: Connection, layout: Layout, own_seat: str | None
    ) -> "Room":
        room = replace(self, connections={**self.connections, connection.id: connection})
        if connection.user_id in self.seats:
            return room
        seat = own_seat if own_seat and layout.has(own_seat) else self.free_lounge_seat(layout)
        return room.with_seat(connection.user_id, seat)

    def without(self, leaves: Callable[[Connection], bool]) -> "Room":
        """An account's last connection takes its seat and its watching with it."""
        kept = {id_: held for id_, held in self.connections.items() if not leaves(held)}
        here = {connection.user_id for connection in kept.values()}
        seats = {user_id: seat for user_id, seat in self.seats.items() if user_id in here}
        return Room(kept, seats, self.watchers).without_watchers(self.seats.keys() - here)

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

    def fitted_to(self, layout: Layout, own_seats: Mapping[str, str]) -> "Room":
        """Players take their own seats if this layout has them. The seatless go to the lounge."""
        own = {id_: at for id_, at in own_seats.items() if id_ in self.seats and layout.has(at)}
        room = replace(self, seats={**self.seats, **own})
        unseated = [id_ for id_, seat in room.seats.items() if seat and not layout.has(seat)]
        return room.to_lounge(unseated, layout)

    def with_watcher(self, user_id: str, table_id: str) -> "Room":
        """Stops watching any other table, even if this one has no room."""
        room = self.without_watchers([user_id])
        watchers = room.watchers.get(table_id, ())
        if len(watchers) >= SPECTATORS_A_TABLE or user_id not in self.seats:
            return room
        return replace(room, watchers={**room.watchers, table_id: (*watchers, user_id)})

    def without_watchers(self, user_ids: Collection[str], table_id: str | None = None) -> "Room":
        """At one table, or at all."""
        watchers = {
            table: tuple(w for w in held if w not in user_ids or table_id not in (None, table))
            for table, held in self.watchers.items()
        }
        return replace(self, watchers={table: held for table, held in watchers.items() if held})
