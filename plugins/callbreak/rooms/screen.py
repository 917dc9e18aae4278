"""Keeping this node's sockets up to date with their rooms."""

from msgspec.json import encode

from oyunhane.kernel import Clock, Peer, Snapshot, Table, Update
from oyunhane.plugins.callbreak.rooms import room, views
from oyunhane.plugins.callbreak.rooms.messages import (
    Message,
    Offer,
    Progress,
    RejoinOffer,
    Room,
    Watch,
)

_UNTOLD = object()


class Audience:
    """The screens that follow each room."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._screens: dict[str, list[Screen]] = {}

    def add(self, place: str, screen: "Screen") -> None:
        self._screens.setdefault(place, []).append(screen)

    def discard(self, place: str, screen: "Screen") -> None:
        self._screens[place].remove(screen)
        if not self._screens[place]:
            del self._screens[place]

    def deliver(self, update: Update) -> None:
        for screen in list(self._screens.get(update.snapshot.table.place, ())):
            screen.show(update.snapshot, closed=update.closed)


class Screen:
    """What one socket has been told. Of each version, it is sent only what differs."""

    def __init__(self, audience: Audience, peer: Peer, player_id: str) -> None:
        self.place: str | None = None
        self._audience = audience
        self._peer = peer
        self._player_id = player_id
        self._latest: Snapshot | None = None
        self._room: object = _UNTOLD
        self._state: object = None
        self._watch: object = _UNTOLD
        self._offer: int | None = None

    def follow(self, snapshot: Snapshot | None) -> None:
        """Show this room from this version on, or show that there is none."""
        if snapshot is None:
            self.detach()
            self._show_outside(None)
            return
        if snapshot.table.place != self.place:
            self.detach()
            self.place = snapshot.table.place
            self._audience.add(self.place, self)
        self.show(snapshot)

    def detach(self) -> None:
        if self.place:
            self._audience.discard(self.place, self)
        self.place = self._latest = None

    def show(self, snapshot: Snapshot, *, closed: bool = False) -> None:
        table = snapshot.table
        if self._latest and _mark(table) <= _mark(self._latest.table):
            return
        self._latest = snapshot
        if closed or not room.guest_of(table, self._player_id):
            self.follow(None)
        elif room.has_offer(table, self._player_id):
            self._show_outside(table)
        else:
            self._show_offer(None)
            self._show_room(table)
            self._show_game(snapshot)

    def repeat_state(self) -> None:
        if self._latest and self._state:
            self._state = None
            self._show_game(self._latest)

    def _show_outside(self, offering: Table | None) -> None:
        self._end_watch()
        self._state = None
        if self._room is not None:
            self._room = None
            self._send(Room(None))
        self._show_offer(offering)

    def _show_offer(self, table: Table | None) -> None:
        until = table.deadlines[room.OFFER + self._player_id] if table else None
        if until != self._offer:
            self._offer = until
            offer = Offer(table.place, views.left(until, self._now)) if table and until else None
            self._send(RejoinOffer(offer))

    def _show_room(self, table: Table) -> None:
        # As at one fixed time, so that a running countdown is no news.
        timeless = views.room_info(table, self._player_id, 0)
        if timeless != self._room:
            self._room = timeless
            self._send(Room(views.room_info(table, self._player_id, self._now)))

    def _show_game(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        player = table.player(self._player_id)
        if player is None:
            # The final totals go out before the null, to those who were watching.
            if table.status == "playing" or isinstance(self._watch, Progress):
                self._show_watch(views.progress(snapshot))
            if table.status != "playing":
                self._show_watch(None)
            return
        self._end_watch()
        moment = table.play, table.timing
        if moment != self._state and (state := views.state(snapshot, player.position, self._now)):
            self._state = moment
            self._send(state)

    def _show_watch(self, progress: Progress | None) -> None:
        if progress != self._watch:
            self._watch = progress
            self._send(Watch(progress))

    def _end_watch(self) -> None:
        if self._watch is not _UNTOLD:
            self._show_watch(None)
            self._watch = _UNTOLD

    @property
    def _now(self) -> int:
        return self._audience.clock.now()

    def _send(self, message: Message) -> None:
        self._peer.send(encode(message))


def _mark(table: Table) -> tuple[int, int]:
    return int(table.id), table.version
