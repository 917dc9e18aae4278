"""One identified socket: what its messages do."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from oyunhane.kernel import ApiError, Host, Snapshot, Step
from oyunhane.plugins.callbreak.rooms import messages as wire
from oyunhane.plugins.callbreak.rooms import room, seating
from oyunhane.plugins.callbreak.rooms.door import Door
from oyunhane.plugins.callbreak.rooms.room import NO_ROOM, REFUSED, STALE, VENUE, Guest
from oyunhane.plugins.callbreak.rooms.screen import Screen
from oyunhane.plugins.callbreak.rooms.venue import RoomVenue
from oyunhane.plugins.callbreak.wire import BeReady, MakeBid, PlayCard


class Visit:
    def __init__(
        self, host: Host, venue: RoomVenue, screen: Screen, guest: Guest, address: str
    ) -> None:
        self.guest = guest
        self.screen = screen
        self._host = host
        self._tables = host.tables
        self._venue = venue
        self._address = address

    def begin(self) -> None:
        def greet(step: Step) -> None:
            seating.greet(step, self.guest)
            self._venue.on_presence(step)

        self._follow(self._change_own_room(greet))

    def end(self) -> None:
        self._change_own_room(self._venue.on_presence)

    def enter(self, message: wire.Entry, founders_password: str) -> None:
        """A finished room, or the offer of a seat, is given up for the new room."""
        place = self._tables.place_of(VENUE, self.guest.id)
        found = self._tables.get(VENUE, place) if place else None
        self._follow(found)
        held = found.table if found and room.guest_of(found.table, self.guest.id) else None
        if held and held.status != "ended" and not room.has_offer(held, self.guest.id):
            raise REFUSED("You are in a room already. Leave it first")
        guest = self.guest
        if isinstance(message, wire.Founders):
            guest = replace(guest, name=message.name)
        door = Door(self._host, self._venue, guest, self._address, held)
        match message:
            case wire.Quick():
                self._follow(door.quick())
            case wire.Create():
                self._follow(door.create())
            case wire.Join():
                self._follow(door.join(message.code))
            case wire.Founders():
                self._follow(door.founders(message.password, founders_password))

    def act(self, message: wire.RoomMessage) -> None:
        place = self.screen.place
        if place is None:
            raise NO_ROOM("There is no game to rejoin" if message == wire.Rejoin() else None)
        try:
            self._tables.change(VENUE, place, lambda step: self._apply(step, message))
        except ApiError:
            self._catch_up()
            raise

    def _apply(self, step: Step, message: wire.RoomMessage) -> None:
        player_id = self.guest.id
        guest = room.guest_of(step.table, player_id)
        if guest is None or (room.has_offer(step.table, player_id) and message != wire.Rejoin()):
            raise NO_ROOM()
        match message:
            case wire.Bid() | wire.Play() | wire.Ready():
                _move(step, player_id, message)
                self._venue.on_move(step)
                return
            case wire.SitOut():
                seating.sit_out(step, player_id)
            case wire.SitIn():
                seating.sit_in(step, guest)
            case wire.Start():
                seating.start(step, player_id)
            case wire.Again():
                seating.again(step, player_id)
            case wire.Leave():
                self._venue.leave(step, player_id)
            case wire.Rejoin():
                self._venue.rejoin(step, player_id)
        self._venue.on_presence(step)

    def _follow(self, snapshot: Snapshot | None) -> None:
        """Versions after this one may have been delivered before the screen was listening."""
        self.screen.follow(snapshot)
        self._catch_up()

    def _catch_up(self) -> None:
        """Show the stored version, which can be ahead of what other nodes have announced."""
        if place := self.screen.place:
            found = self._tables.get(VENUE, place)
            if place == self.screen.place:
                self.screen.follow(found)

    def _change_own_room(self, handler: Callable[[Step], None]) -> Snapshot | None:
        if place := self._tables.place_of(VENUE, self.guest.id):
            with suppress(ApiError):  # It has just closed.
                return self._tables.change(VENUE, place, handler)
        return None


def _move(step: Step, player_id: str, message: wire.Move) -> None:
    table = step.table
    position = seating.seated(table, player_id).position
    if table.status == "lobby":
        raise REFUSED("The game has not started")
    if isinstance(message, wire.Ready):
        if table.status == "ended" or table.state.phase != "roundOver":
            raise REFUSED("There is no next round to be ready for")
        if position not in table.on_turn:
            raise REFUSED("You are ready already")
        step.act(position, BeReady())
    elif message.seq != room.seq(table):
        raise STALE()
    elif isinstance(message, wire.Bid):
        step.act(position, MakeBid(message.bid))
    else:
        step.act(position, PlayCard(message.card))
