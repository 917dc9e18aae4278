"""Joining, moving within and leaving voice."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import ErrorCode
from oyunhane.kernel.guilds.guild import CONNECT, UNKNOWN_CHANNEL, VOICE, Channel, Guild, Member
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.sessions import Session, Sessions, event
from oyunhane.kernel.signals import Signal
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.store.protocols import Scratch
from oyunhane.kernel.voice.objects import VoiceRequest, VoiceServer
from oyunhane.kernel.voice.room import Connection, Presence, Room
from oyunhane.kernel.voice.rooms import Rooms

MAX_CONNECTIONS_PER_ACCOUNT = 5
CONNECTIONS_PER_SLICE = 8

NOT_VOICE = ErrorCode(400, "INVALID_CHANNEL_TYPE", "This is not a voice channel.")
NOT_IN_VOICE = ErrorCode(400, "USER_NOT_IN_VOICE", "That is no connection to this voice channel.")
UNKNOWN_CONNECTION = ErrorCode(400, "VOICE_CONNECTION_NOT_FOUND", "You have no such connection.")
CHANNEL_FULL = ErrorCode(400, "VOICE_CHANNEL_FULL", "The channel is at its user limit.")
TOO_MANY = ErrorCode(
    400, "VOICE_CONNECTION_LIMIT_REACHED", f"An account has {MAX_CONNECTIONS_PER_ACCOUNT} at most."
)

Channels = dict[str, str]


def check_voice(guild: Guild, channel: Channel, member: Member) -> None:
    if channel.type != VOICE:
        raise NOT_VOICE()
    guild.checked(member, CONNECT, channel)


class Connections:
    """Connections are stored in their rooms, with an index by account of which channel has each."""

    def __init__(
        self,
        rooms: Rooms,
        guilds: Guilds,
        sessions: Sessions,
        scratch: Scratch,
        node: Node,
        clock: Clock,
        rng: Random,
    ) -> None:
        self._rooms = rooms
        self._guilds = guilds
        self._sessions = sessions
        self._scratch = scratch
        self._node = node
        self._clock = clock
        self._rng = rng
        self._unconfirmed: set[str] = set()
        self.channels_changed: Signal[[str]] = Signal()

    def channels_of(self, user_id: str) -> Channels:
        return self._scratch.get(f"voice:{user_id}", Channels) or {}

    def holds(self, user_id: str, channel_id: str, connection_id: str | None) -> bool:
        """The membership check: the connection is the caller's own, and is in this channel."""
        connection = connection_id and self._rooms.get(channel_id).connections.get(connection_id)
        return bool(connection and connection.user_id == user_id)

    def request(self, session: Session, asked: VoiceRequest) -> None:
        user_id, named = session.user_id, asked.connection_id
        if named and named not in self.channels_of(user_id):
            raise UNKNOWN_CONNECTION()
        if asked.channel_id is None:
            self.leave(user_id, lambda c: c.id == named if named else c.session_id == session.id)
            return
        guild, channel, member = self._guilds.channel(asked.channel_id, user_id)
        if asked.guild_id not in (None, guild.id):
            raise UNKNOWN_CHANNEL()
        check_voice(guild, channel, member)
        id_ = named or f"{self._rng.getrandbits(96):024x}"
        connection = Connection(
            id_, user_id, self._node.id, session.id, asked.self_mute, asked.self_deaf
        )
        self.open(session, connection, guild, channel)

    def open(
        self,
        session: Session,
        connection: Connection,
        guild: Guild,
        channel: Channel,
        old: Presence | None = None,
    ) -> None:
        """Put a connection in a channel, and tell its own session before anyone else."""
        server = event("VOICE_SERVER_UPDATE", VoiceServer(guild.id, channel.id, connection.id))
        self.put(connection, guild, channel, old, lambda: session.send(server))

    def put(
        self,
        connection: Connection,
        guild: Guild,
        channel: Channel,
        old: Presence | None = None,
        first: Callable[[], object] = lambda: None,
    ) -> None:
        """Open, update or move a connection, or put it back as it was in `old`.

        `first` runs before anyone else is told.
        """
        user_id, layout = connection.user_id, self._rooms.layout(channel)
        own_seat = self._rooms.own_seat(user_id, channel.id)

        def enter(room: Room) -> Room:
            # A player can always come back, or a full channel could cost them the game.
            if (
                not own_seat
                and user_id not in room.seats
                and 0 < channel.user_limit <= len(room.seats)
            ):
                raise CHANNEL_FULL()
            if old:
                return room.with_presence(old, layout, own_seat)
            return room.with_connection(connection, layout, own_seat)

        if len(self.channels_of(user_id)) >= MAX_CONNECTIONS_PER_ACCOUNT:
            # A node that failed between its two writes left an entry, which would count for ever.
            self.reindex(user_id, {})
        indexed = self._index(user_id, {connection.id: channel.id}, limited=True)
        came_from = indexed.get(connection.id)
        try:
            entered = self._rooms.update(channel.id, enter)
        except Exception:
            self._unconfirmed.add(channel.id)  # It may have been written all the same.
            self._index(user_id, {connection.id: came_from})
            raise
        first()
        if came_from and came_from != channel.id:
            left = self._rooms.update(
                came_from, lambda room: room.without(lambda c: c.id == connection.id)
            )
            if old_guild := self._guilds.of_channel(came_from):
                self._rooms.tell_clients(old_guild, left, moved=entered)
                self._rooms.tell_tables(left, lost=False)
        self._rooms.announce(guild, entered)

    def leave(self, user_id: str, leaves: Callable[[Connection], bool]) -> None:
        for channel_id in dict.fromkeys(self.channels_of(user_id).values()):
            self.remove(channel_id, lambda c: c.user_id == user_id and leaves(c))

    def leave_with(self, session: Session) -> None:
        self.leave(session.user_id, lambda connection: connection.session_id == session.id)

    def remove(
        self,
        channel_id: str,
        leaves: Callable[[Connection], bool],
        guild: Guild | None = None,
        former: Mapping[str, Member] | None = None,
        *,
        lost: bool = False,
    ) -> None:
        """`guild` and `former` are the guild and the members as they were, if that has changed."""
        change = self._rooms.update(channel_id, lambda room: room.without(leaves))
        for connection in change.left:
            self._index(connection.user_id, {connection.id: None})
        if guild := guild or self._guilds.of_channel(channel_id):
            self._rooms.tell_clients(guild, change, former)
            self._rooms.tell_tables(change, lost=lost)

    def remove_many(
        self,
        channel_id: str,
        connections: Sequence[Connection],
        guild: Guild | None = None,
        former: Mapping[str, Member] | None = None,
        *,
        lost: bool = False,
    ) -> None:
        """In slices, because everyone who is still there hears of each."""
        for start in range(0, len(connections), CONNECTIONS_PER_SLICE):
            leaving = set(connections[start : start + CONNECTIONS_PER_SLICE])
            self.remove(channel_id, leaving.__contains__, guild, former, lost=lost)
            self._clock.pause()

    def reindex(self, user_id: str, held: Channels) -> None:
        """Add these to an account's channels, and drop the entries that no room bears out."""
        channels = self.channels_of(user_id)
        stale = [id_ for id_, at in channels.items() if not self.holds(user_id, at, id_)]
        self._index(user_id, {**dict.fromkeys(stale), **held})

    def sweep_all(self) -> None:
        """Remove the connections of lost nodes."""
        self._sweep_rooms(self._rooms.occupied())

    def sweep(self, own_channels: Collection[str]) -> None:
        """Remove the connections that a failed write left behind, ours or a lost node's."""
        doubtful, self._unconfirmed = self._unconfirmed, set()
        try:
            shared = self._node.share_of(self._rooms.occupied)
            self._sweep_rooms(sorted({*own_channels, *doubtful, *shared}))
        except Exception:
            self._unconfirmed.update(own_channels, doubtful)
            raise

    def _sweep_rooms(self, channel_ids: Collection[str]) -> None:
        for channel_id in channel_ids:
            self._sweep_room(channel_id)
            self._clock.pause()

    def _sweep_room(self, channel_id: str) -> None:
        held, alive = self._rooms.get(channel_id).connections.values(), self._node.alive()
        if lost := [connection for connection in held if self._is_lost(connection, alive)]:
            self.remove_many(channel_id, lost, lost=True)

    def _is_lost(self, connection: Connection, alive: Collection[str]) -> bool:
        if connection.node == self._node.id:
            return self._sessions.find(connection.user_id, connection.session_id) is None
        return connection.node not in alive

    def _index(
        self, user_id: str, changes: dict[str, str | None], *, limited: bool = False
    ) -> Channels:
        """Returns the account's channels as they were."""

        def changed(channels: Channels | None) -> Channels | None:
            merged = {id_: at for id_, at in {**(channels or {}), **changes}.items() if at}
            if limited and len(merged) > MAX_CONNECTIONS_PER_ACCOUNT:
                raise TOO_MANY()
            return merged or None

        before, after = self._scratch.update(f"voice:{user_id}", Channels, changed)
        if before != after:
            self.channels_changed(user_id)
        return before or {}
