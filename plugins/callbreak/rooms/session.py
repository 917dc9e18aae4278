"""What the messages of one player's socket do, after its `hello`."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from oyunhane.kernel import ApiError, Host, Snapshot, Step
from oyunhane.plugins.callbreak.rooms import messages, room, seating
from oyunhane.plugins.callbreak.rooms.entry import RoomEntry
from oyunhane.plugins.callbreak.rooms.feed import RoomFeed
from oyunhane.plugins.callbreak.rooms.room import NO_ROOM, REFUSED, STALE, VENUE, Member
from oyunhane.plugins.callbreak.rooms.venue import RoomVenue
from oyunhane.plugins.callbreak.wire import BeReady, MakeBid, PlayCard


class PlayerSession:
    def __init__(
        self, host: Host, venue: RoomVenue, feed: RoomFeed, member: Member, address: str
    ) -> None:
        self.member = member
        self.feed = feed
        self._host = host
        self._tables = host.tables
        self._venue = venue
        self._address = address

    def begin(self) -> None:
        def apply_hello(step: Step) -> None:
            seating.apply_hello(step, self.member)
            self._venue.on_presence(step)

        self._follow(self._change_own_room(apply_hello))

    def end(self) -> None:
        self._change_own_room(self._venue.on_presence)

    def enter(self, message: messages.EntryRequest, founders_password: str) -> None:
        """Entering a room leaves a finished one, and gives up any offer to rejoin a game."""
        code = self._tables.location_of(VENUE, self.member.id)
        found = self._tables.get(VENUE, code) if code else None
        self._follow(found)
        previous = found.table if found and room.member_of(found.table, self.member.id) else None
        leaving = isinstance(message, messages.Join) and message.leave
        if previous and not leaving and room.is_bound_to(previous, self.member.id):
            raise REFUSED("You are in a room already. Leave it first")
        member = self.member
        if isinstance(message, messages.Founders):
            member = replace(member, name=message.name)
        entry = RoomEntry(self._host, self._venue, member, self._address, previous)
        match message:
            case messages.Quick():
                self._follow(entry.quick())
            case messages.Create():
                self._follow(entry.create())
            case messages.Join():
                self._follow(entry.join(message.code))
            case messages.Founders():
                self._follow(entry.founders(message.password, founders_password))

    def act(self, message: messages.RoomMessage) -> None:
        code = self.feed.code
        if code is None:
            raise NO_ROOM("There is no game to rejoin" if message == messages.Rejoin() else None)
        try:
            self._tables.change(VENUE, code, lambda step: self._apply(step, message))
        except ApiError:
            self._catch_up()
            raise

    def _apply(self, step: Step, message: messages.RoomMessage) -> None:
        player_id = self.member.id
        member = room.member_of(step.table, player_id)
        if member is None or (
            room.has_offer(step.table, player_id) and message != messages.Rejoin()
        ):
            raise NO_ROOM()
        match message:
            case messages.Bid() | messages.Play() | messages.Ready():
                _move(step, player_id, message)
                self._venue.on_move(step)
                return
            case messages.SitOut():
                seating.sit_out(step, player_id)
            case messages.SitIn():
                seating.sit_in(step, member)
            case messages.Start():
                seating.start(step, player_id)
            case messages.Again():
                seating.again(step, player_id)
            case messages.Leave():
                self._venue.leave(step, player_id)
            case messages.Rejoin():
                self._venue.rejoin(step, player_id)
        self._venue.on_presence(step)

    def _follow(self, snapshot: Snapshot | None) -> None:
        """Later versions may have been published before the feed subscribed, so catch up too."""
        self.feed.follow(snapshot)
        self._catch_up()

    def _catch_up(self) -> None:
        """Send the stored version, which can be newer than what other nodes have published."""
        if code := self.feed.code:
            found = self._tables.get(VENUE, code)
            if code == self.feed.code:
                self.feed.follow(found)

    def _change_own_room(self, handler: Callable[[Step], None]) -> Snapshot | None:
        if code := self._tables.location_of(VENUE, self.member.id):
            with suppress(ApiError):  # The room has just closed.
                return self._tables.change(VENUE, code, handler)
        return None


def _move(step: Step, player_id: str, message: messages.Move) -> None:
    table = step.table
    position = seating.seated(table, player_id).position
    if table.status == "lobby":
        raise REFUSED("The game has not started")
    if table.held:
        raise REFUSED("The game is held until the server can read it again")
    if isinstance(message, messages.Ready):
        if table.status == "ended" or table.state.phase != "roundOver":
            raise REFUSED("There is no next round to be ready for")
        if position not in table.on_turn:
            raise REFUSED("You are ready already")
        step.act(position, BeReady())
    elif message.seq != room.seq(table):
        raise STALE()
    elif isinstance(message, messages.Bid):
        step.act(position, MakeBid(message.bid))
    else:
        step.act(position, PlayCard(message.card))
