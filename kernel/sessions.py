"""Gateway sessions, and sending dispatches to them on every node."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import msgspec

from oyunhane.kernel.clock import Clock, Loop
from oyunhane.kernel.errors import ACCESS_DENIED
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.presence import Presence
from oyunhane.kernel.signals import Signal
from oyunhane.kernel.store.addresses import Addresses
from oyunhane.kernel.store.protocols import Fanout
from oyunhane.kernel.wire.declarations import Peer

RESUME_BUFFER_BYTES = 128 * 1024
RESUME_MS = 60_000
VOICE_KEPT_MS = 10_000
MAX_SESSIONS_PER_ACCOUNT = 16
MAX_UNREAD_PER_ACCOUNT = 4 * 2**20
RECONNECT = b'{"op":7,"d":null}'


def event(name: str, data: Any) -> bytes:
    """All of a dispatch that does not depend on the session, encoded once."""
    return b',"t":"%b","d":%b}' % (name.encode(), msgspec.json.encode(data))


class Session:
    """Buffers its dispatches and outlives its socket for a while, so that a client can resume."""

    __slots__ = (
        "_buffer",
        "_bytes",
        "_held",
        "id",
        "peer",
        "scoped",
        "seq",
        "timers",
        "token_hash",
        "user_id",
    )

    def __init__(self, session_id: str, user_id: str, token_hash: str, *, scoped: bool) -> None:
        self.id = session_id
        self.user_id = user_id
        self.token_hash = token_hash
        self.scoped = scoped
        self.peer: Peer | None = None
        self.seq = 0
        self.timers: list[Callable[[], None]] = []
        self._buffer: deque[bytes] = deque()
        self._bytes = 0
        self._held: list[bytes | list[bytes]] = []

    def send(self, encoded: bytes, behind: bool = False) -> None:
        if self._held:
            self._held.append(encoded)
            return
        self.seq += 1
        self._buffer.append(encoded)
        self._bytes += len(encoded)
        while self._bytes > RESUME_BUFFER_BYTES:
            self._bytes -= len(self._buffer.popleft())
        if self.peer is not None:
            self.peer.send(b'{"op":0,"s":%d%b' % (self.seq, encoded), behind)

    def hold(self, gap: list[bytes]) -> None:
        """Keep back whatever is sent from now on, until the events in `gap` have gone first."""
        self._held.append(gap)

    def release(self, gap: list[bytes]) -> None:
        held, self._held = self._held, []
        for item in held:
            for each in gap if item is gap else [item]:
                if isinstance(each, bytes):
                    self.send(each)
                else:
                    self.hold(each)

    def acknowledge(self, seq: int) -> None:
        while len(self._buffer) > self.seq - seq:
            self._bytes -= len(self._buffer.popleft())

    def can_replay(self, seq: int) -> bool:
        return self.seq - seq <= len(self._buffer)

    def replay(self, peer: Peer, seq: int) -> None:
        self.acknowledge(seq)
        for number, encoded in enumerate(self._buffer, seq + 1):
            peer.send(b'{"op":0,"s":%d' % number + encoded)


@contextmanager
def sent_first(sessions: Collection[Session]) -> Iterator[list[bytes]]:
    """Gives a list for events that describe the present, such as READY.

    Others can run while those are built. What they dispatch follows, so that no change is lost.
    """
    events: list[bytes] = []
    for session in sessions:
        session.hold(events)
    try:
        yield events
    finally:
        for session in sessions:
            session.release(events)


class Dispatch(msgspec.Struct, frozen=True):
    user_ids: tuple[str, ...]
    encoded: bytes


class Revoked(msgspec.Struct, frozen=True):
    user_id: str
    token_hash: str | None


class Sessions:
    """The sessions of this process.

    One is `started` just before its READY. It is `absent` when it has ended, or has had no socket
    for so long that it must leave voice. It has `ended` once it can no longer be resumed.
    """

    def __init__(
        self,
        fanout: Fanout,
        addresses: Addresses,
        presence: Presence,
        hooks: Hooks,
        clock: Clock,
        loop: Loop,
    ) -> None:
        self._loop = loop
        self._presence = presence
        self.by_user: dict[str, tuple[Session, ...]] = {}
        self.started: Signal[[Session]] = Signal()
        self.absent: Signal[[Session]] = Signal()
        self.ended: Signal[[Session]] = Signal()
        self._online = 0
        self._fanout = fanout
        self._addresses = addresses
        self._hook = hooks.hook
        self._clock = clock
        fanout.subscribe("dispatch", Dispatch, self._deliver)
        fanout.subscribe("revoked", Revoked, self._close_revoked)

    def dispatch(self, user_ids: Collection[str], name: str, data: Any) -> None:
        """Send an event to every session of these accounts, on every node."""
        if user_ids:
            message = Dispatch(tuple(user_ids), event(name, data))
            self._addresses.publish(user_ids, "dispatch", message)

    def send_here(self, user_ids: Iterable[str], encoded: bytes, behind: bool = True) -> None:
        for user_id in user_ids:
            for session in self.by_user.get(user_id, ()):
                session.send(encoded, behind)

    def count_online(self) -> int:
        return self._online

    def has_socket(self, user_id: str) -> bool:
        return any(session.peer for session in self.by_user.get(user_id, ()))

    def find(self, user_id: str, session_id: str) -> Session | None:
        return next((s for s in self.by_user.get(user_id, ()) if s.id == session_id), None)

    def add(self, session: Session) -> bool:
        """False if the account has too many sockets, or they have too much left to read.

        A session with no socket is ended to make room.
        """
        others = self.by_user.get(session.user_id, ())
        if sum(other.peer.unread for other in others if other.peer) > MAX_UNREAD_PER_ACCOUNT:
            return False
        if len(others) >= MAX_SESSIONS_PER_ACCOUNT:
            dropped = next((other for other in others if other.peer is None), None)
            if dropped is None:
                return False
            self.end(dropped)
        self.by_user[session.user_id] = (*self.by_user.get(session.user_id, ()), session)
        self._addresses.hold(session.user_id)
        return True

    def attach(self, session: Session, peer: Peer | None) -> None:
        """Give a session a new socket, or none."""
        while session.timers:
            session.timers.pop()()
        had_socket, session.peer = self.has_socket(session.user_id), peer
        if self.has_socket(session.user_id) != had_socket:
            self._online += -1 if had_socket else 1
            self._clock.call_at(0, partial(self._report_socket, session.user_id))

    def drop(self, session: Session) -> None:
        """The socket was lost, and its client may resume."""
        self.attach(session, None)
        now = self._clock.now()
        session.timers = [
            self._clock.call_at(now + VOICE_KEPT_MS, partial(self._report_absent, session)),
            self._clock.call_at(now + RESUME_MS, partial(self._forget, session)),
        ]

    def end(self, session: Session) -> None:
        self._forget(session)
        self.absent(session)

    def token_revoked(self, user_id: str, token_hash: str | None) -> None:
        self._fanout.publish("revoked", Revoked(user_id, token_hash))

    def ask_all_to_reconnect(self) -> None:
        """Ask every client to connect afresh. Nobody leaves voice by this, so no seat is lost."""
        for session in [session for held in self.by_user.values() for session in held]:
            if session.peer:
                session.peer.send(RECONNECT)
            self._forget(session)

    def note_presence(self, user_id: str) -> None:
        if self.has_socket(user_id) != self._presence.is_here(user_id):
            self._presence.note(user_id, self.has_socket(user_id))

    def _report_socket(self, user_id: str) -> None:
        try:
            self.note_presence(user_id)
        finally:
            self._hook.socket_changed(user_id=user_id)

    def _report_absent(self, session: Session) -> None:
        with self._loop.turn(session.user_id, crowd=True):
            if session.peer is None:
                self.absent(session)

    def _forget(self, session: Session) -> None:
        self.attach(session, None)
        if self.find(session.user_id, session.id):
            self._addresses.release(session.user_id)
        if others := [s for s in self.by_user.pop(session.user_id, ()) if s is not session]:
            self.by_user[session.user_id] = tuple(others)
        self.ended(session)

    def _deliver(self, dispatch: Dispatch) -> None:
        self.send_here(dispatch.user_ids, dispatch.encoded)

    def _close_revoked(self, revoked: Revoked) -> None:
        for session in self.by_user.get(revoked.user_id, ()):
            if revoked.token_hash in (None, session.token_hash):
                if session.peer:
                    reason = "The token was revoked" if revoked.token_hash else ACCESS_DENIED.code
                    session.peer.close(4004, reason)
                self.end(session)
