"""Keeping this node's sockets up to date with their rooms."""

from msgspec.json import encode

from oyunhane.kernel import Host, Peer, Snapshot, Table, Update
from oyunhane.plugins.callbreak.rooms import room, views
from oyunhane.plugins.callbreak.rooms.messages import (
    Message,
    Offer,
    Progress,
    RejoinOffer,
    Room,
    Watch,
)

_NOT_SENT = object()


class Subscriptions:
    """This node's feeds, by the code of the room that each follows."""

    def __init__(self, host: Host) -> None:
        self.clock = host.clock
        self._tables = host.tables
        self._feeds: dict[str, list[RoomFeed]] = {}

    def add(self, code: str, feed: "RoomFeed") -> None:
        self._feeds.setdefault(code, []).append(feed)
        self._tables.follow(room.VENUE, code)

    def discard(self, code: str, feed: "RoomFeed") -> None:
        self._tables.unfollow(room.VENUE, code)
        self._feeds[code].remove(feed)
        if not self._feeds[code]:
            del self._feeds[code]

    def deliver(self, update: Update) -> None:
        for feed in list(self._feeds.get(update.snapshot.table.location, ())):
            feed.update(update.snapshot, closed=update.closed)


class RoomFeed:
    """Sends one socket its room. It remembers what it has sent, and sends only what has changed."""

    def __init__(self, subscriptions: Subscriptions, peer: Peer, player_id: str) -> None:
        self.code: str | None = None
        self._subscriptions = subscriptions
        self._peer = peer
        self._player_id = player_id
        self._latest: Snapshot | None = None
        self._room: object = _NOT_SENT
        self._state: object = None
        self._watch: object = _NOT_SENT
        self._offer: int | None = None

    def follow(self, snapshot: Snapshot | None) -> None:
        """Follow a room from this version on. With None, say that the player is in no room."""
        if snapshot is None:
            self.detach()
            self._send_no_room(None)
            return
        if snapshot.table.location != self.code:
            self.detach()
            self.code = snapshot.table.location
            self._subscriptions.add(self.code, self)
        if self.code == snapshot.table.location:  # Subscribing can deliver a later departure.
            self.update(snapshot)

    def detach(self) -> None:
        if self.code:
            self._subscriptions.discard(self.code, self)
        self.code = self._latest = None

    def update(self, snapshot: Snapshot, *, closed: bool = False) -> None:
        table = snapshot.table
        if self._latest and _sort_key(table) <= _sort_key(self._latest.table):
            return
        self._latest = snapshot
        if closed or not room.member_of(table, self._player_id):
            self.follow(None)
        elif room.has_offer(table, self._player_id):
            self._send_no_room(table)
        else:
            self._send_offer(None)
            self._send_room(table)
            self._send_game(snapshot)

    def repeat_state(self) -> None:
        if self._latest and self._state:
            self._state = None
            self._send_game(self._latest)

    def _send_no_room(self, offering: Table | None) -> None:
        self._end_watch()
        self._state = None
        if self._room is not None:
            self._room = None
            self._send(Room(None))
        self._send_offer(offering)

    def _send_offer(self, table: Table | None) -> None:
        until = table.deadlines[room.OFFER + self._player_id] if table else None
        if until != self._offer:
            self._offer = until
            offer = (
                Offer(table.location, views.ms_left(until, self._now)) if table and until else None
            )
            self._send(RejoinOffer(offer))

    def _send_room(self, table: Table) -> None:
        # Compare at a fixed time, so that a running countdown does not count as a change.
        without_countdown = views.room_info(table, self._player_id, 0)
        if without_countdown != self._room:
            self._room = without_countdown
            self._send(Room(views.room_info(table, self._player_id, self._now)))

    def _send_game(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        player = table.player(self._player_id)
        if player is None:
            # A player on the bench who was watching gets the final totals, and then null.
            if table.status == "playing" or isinstance(self._watch, Progress):
                self._send_watch(views.progress(snapshot))
            if table.status != "playing":
                self._send_watch(None)
            return
        self._end_watch()
        current = table.play, table.timing
        if current != self._state and (state := views.state(snapshot, player.position, self._now)):
            self._state = current
            self._send(state)

    def _send_watch(self, progress: Progress | None) -> None:
        if progress != self._watch:
            self._watch = progress
            self._send(Watch(progress))

    def _end_watch(self) -> None:
        if self._watch is not _NOT_SENT:
            self._send_watch(None)
            self._watch = _NOT_SENT

    @property
    def _now(self) -> int:
        return self._subscriptions.clock.now()

    def _send(self, message: Message) -> None:
        self._peer.send(encode(message))


def _sort_key(table: Table) -> tuple[int, int]:
    return int(table.id), table.version
