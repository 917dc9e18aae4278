"""The gateway socket: one client's frames, from Hello to the close."""

from collections import ChainMap
from collections.abc import Callable
from functools import partial, reduce
from operator import or_
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from oyunhane.kernel.accounts.service import Accounts, bare_token, token_hash
from oyunhane.kernel.accounts.settings import UserSettings
from oyunhane.kernel.accounts.user import OwnUser, User
from oyunhane.kernel.clock import Clock, Loop
from oyunhane.kernel.decoding import decode
from oyunhane.kernel.errors import ApiError
from oyunhane.kernel.gateway import frames
from oyunhane.kernel.gateway.extensions import Extensions
from oyunhane.kernel.gateway.guild_events import GuildEvents
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.sessions import Session, Sessions, event, sent_first
from oyunhane.kernel.voice.actions import Actions
from oyunhane.kernel.voice.connections import Connections
from oyunhane.kernel.voice.objects import Nonce
from oyunhane.kernel.voice.recovery import Recovery
from oyunhane.kernel.voice.rooms import Rooms
from oyunhane.kernel.wire.declarations import Bucket, Peer, SocketRoute
from oyunhane.kernel.wire.limits import Limits

HEARTBEAT_INTERVAL_MS = 41_250
SILENCE_MS = 45_000
ANSWER_MS = 15_000
IDENTIFY_MS = 10_000
MAX_FRAME_BYTES = 4096
FRAMES = Bucket("gateway:frames", 600, 60)
IDENTIFY = Bucket("gateway:identify", 60, 60)
VOICE = Bucket("gateway:voice", 5, 10)


class _Envelope(Struct):
    op: int
    d: Any = None


_ALWAYS_ADMITTED = frames.Heartbeat, frames.Presence
_ENVELOPE = msgspec.json.Decoder(_Envelope)


class Gateway(Struct, frozen=True):
    """The services that every gateway connection uses."""

    accounts: Accounts
    settings: UserSettings
    guilds: Guilds
    guild_events: GuildEvents
    sessions: Sessions
    rooms: Rooms
    voice: Connections
    recovery: Recovery
    actions: Actions
    extensions: Extensions
    hooks: Hooks
    limits: Limits
    clock: Clock
    loop: Loop
    rng: Random

    def declaration(self) -> SocketRoute:
        """The socket with the ops and dispatches of the plugins, so ask once those are added."""
        ops = (handler.frame for handler in self.extensions.ops.values())
        receives = reduce(or_, ops, frames.ClientFrame)
        sends = frames.server_frames(self.extensions.dispatches)
        return SocketRoute("/gateway", receives, sends, FRAMES, MAX_FRAME_BYTES, 4008)

    def connect(self, peer: Peer) -> "Connection":
        """Events for a signed-in account, its voice connections, and table actions. Add `?v=1`."""
        return Connection(self, peer)

    def ready(self, user: User, session: Session) -> dict[str, Any]:
        """The data of READY. A plugin's field cannot replace one of the kernel's."""
        guilds: list[Any] = []
        for guild_id in self.guilds.memberships.of_user(user.id):
            self.clock.pause()
            guild, member = self.guilds.find(guild_id), self.guilds.member(guild_id, user.id)
            if guild and member:
                state = self.guild_events.subscribe(session, guild, member)
                guilds.append(msgspec.Raw(msgspec.json.encode(state)))
        location = self.rooms.location_of(user.id)
        table = frames.OwnTable(*location) if location else None
        ready = frames.Ready(session.id, 1, OwnUser.of(user), self.settings.of(user), guilds, table)
        return dict(
            ChainMap(msgspec.structs.asdict(ready), *self.hooks.hook.ready_fields(user=user))
        )


class Connection:
    __slots__ = (
        "_cancel_timer",
        "_gateway",
        "_heard_at",
        "_identify_by",
        "_peer",
        "_plays",
        "_session",
        "_token",
    )

    def __init__(self, gateway: Gateway, peer: Peer) -> None:
        self._gateway = gateway
        self._peer = peer
        self._session: Session | None = None
        self._token = ""
        self._plays = False
        self._heard_at = gateway.clock.now()
        self._identify_by = self._heard_at + IDENTIFY_MS
        self._cancel_timer: Callable[[], None] = self._check_at(self._identify_by)
        if peer.query.get("v") == "1":
            self._send(frames.Hello(frames.Greeting(HEARTBEAT_INTERVAL_MS, self._heard_at)))
        else:
            peer.close(4012, "Connect with v=1")

    def received(self, frame: frames.Frame) -> None:
        gateway, session = self._gateway, self._session
        self._heard_at = gateway.clock.now()
        if session and not isinstance(frame, _ALWAYS_ADMITTED):
            self._admit(gateway.accounts.get(session.user_id), frame)
        if session and isinstance(frame, frames.TableAction):
            move = frame.d
            gateway.actions.act_over_socket(
                session, move.channel_id, move.slot, move.version, move.action, move.nonce
            )
        elif isinstance(frame, frames.Heartbeat):
            self._heartbeat(frame.d)
        elif isinstance(frame, frames.Identify | frames.Resume):
            self._begin_in_turn(frame)
        elif session is None:
            self._peer.close(4003, "Identify first")
        elif isinstance(frame, frames.VoiceUpdate):
            with gateway.loop.turn(session.user_id, crowd=not self._plays):
                gateway.limits.spend((VOICE, session.user_id))
                gateway.recovery.check_scratch()
                if session.peer is self._peer:  # It may have ended while it waited.
                    gateway.voice.request(session, frame.d)
        elif not isinstance(frame, frames.Presence):
            with gateway.loop.turn(session.user_id):
                if session.peer is self._peer:
                    gateway.extensions.handle(session, frame)

    def refused(self, data: bytes, error: ApiError) -> None:
        try:
            frame = decode(data, _ENVELOPE)
        except ApiError:
            self._peer.close(4002, "Send JSON of at most 4096 bytes, with an op")
            return
        self._heard_at = self._gateway.clock.now()
        if frame.op in (1, 2, 6):
            codes = {400: 4002, 401: 4004, 403: 4004, 429: 4008, 503: 1013}
            self._peer.close(codes.get(error.status, 1011), error.code)
        elif frame.op not in (4, 40, *self._gateway.extensions.ops):
            self._peer.close(4001, "Unknown op")
        elif self._session is None:
            self._peer.close(4003, "Identify first")
        elif frame.op == 4:
            self._session.send(event("VOICE_STATE_ERROR", error.body()))
        else:
            refusal = {"nonce": _nonce(frame.d), "status": error.status, **error.body()}
            if frame.op == 40:
                self._session.send(event("TABLE_GAME_ERROR", refusal))
            else:
                self._session.send(event("OP_ERROR", {**refusal, "op": frame.op}))

    def closed(self, code: int | None) -> None:
        self._cancel_timer()
        session, sessions = self._session, self._gateway.sessions
        if session and session.peer is self._peer:
            (sessions.end if code in (1000, 1001) else sessions.drop)(session)

    def _heartbeat(self, seq: int | None) -> None:
        if self._session and seq is not None:
            if not 0 <= seq <= self._session.seq:
                self._peer.close(4007, "That sequence number was never sent")
                return
            self._session.acknowledge(seq)
        self._send(frames.HeartbeatAck())

    def _admit(self, user: User | None, frame: frames.Frame) -> None:
        if user:
            self._gateway.accounts.admit(user, f"op {frame.__struct_config__.tag}")

    def _begin_in_turn(self, frame: frames.Identify | frames.Resume) -> None:
        """The time that this takes does not count against the client's ten seconds."""
        clock = self._gateway.clock
        self._cancel_timer()
        try:
            with self._gateway.loop.turn(
                self._peer.address, crowd=isinstance(frame, frames.Identify)
            ):
                self._begin(frame)
        finally:
            self._identify_by += clock.now() - self._heard_at
            self._cancel_timer = self._check_at(self._identify_by)

    def _begin(self, frame: frames.Identify | frames.Resume) -> None:
        credentials = frame.d
        if self._session:
            self._peer.close(4005, "Identified already")
            return
        self._token = bare_token(credentials.token) or ""
        user = self._gateway.accounts.authenticate(self._token)
        if user is None:
            self._peer.close(4004, "Not a valid token")
            return
        self._gateway.limits.spend((IDENTIFY, user.id))
        self._admit(user, frame)
        if isinstance(credentials, frames.Resumption):
            self._resume(user, credentials)
        else:
            self._identify(user, scoped=credentials.scope == "channel")
            self._gateway.hooks.hook.signed_in(user=user, address=self._peer.address)

    def _identify(self, user: User, *, scoped: bool) -> None:
        gateway = self._gateway
        id_ = f"{gateway.rng.getrandbits(128):032x}"
        session = Session(id_, user.id, token_hash(self._token), scoped=scoped)
        if not gateway.sessions.add(session):
            self._peer.close(4008, "Too many sockets")
            return
        self._session = session
        gateway.sessions.attach(session, self._peer)
        with sent_first([session]) as first:
            try:
                # Once the client has READY, it may ask another node whether it is online.
                gateway.sessions.note_presence(user.id)
                gateway.sessions.started(session)
                ready = gateway.ready(user, session)
                first.append(event("READY", ready))
            except Exception:
                gateway.sessions.end(session)
                raise
        self._plays = ready["table_game"] is not None

    def _resume(self, user: User, asked: frames.Resumption) -> None:
        session = self._gateway.sessions.find(user.id, asked.session_id)
        if session and not 0 <= asked.seq <= session.seq:
            self._peer.close(4007, "That sequence number was never sent")
        elif session is None or not session.can_replay(asked.seq):
            self._send(frames.InvalidSession())
        else:
            if session.peer:
                session.peer.close(4000, "Resumed on another socket")
            self._gateway.sessions.attach(session, self._peer)
            self._session, session.token_hash = session, token_hash(self._token)
            session.replay(self._peer, asked.seq)
            self._gateway.recovery.resume(session)
            session.send(event("RESUMED", {}))

    def _check(self, asked_at: int | None) -> None:
        """Each socket has one timer, set again when it fires. `asked_at` is when op 1 was sent."""
        now = self._gateway.clock.now()
        if self._session is None:
            self._peer.close(4003, "Identify within 10 seconds")
        elif asked_at is not None and self._heard_at < asked_at:
            self._peer.close(4009, "No heartbeat")
        elif now >= self._heard_at + SILENCE_MS:
            self._cancel_timer = self._check_at(now + ANSWER_MS, asked_at=now)
            self._send(frames.HeartbeatRequest())
        else:
            self._cancel_timer = self._check_at(self._heard_at + SILENCE_MS)
            # Fan-out can lose the news of a revocation.
            if self._gateway.accounts.authenticate(self._token) is None:
                self._peer.close(4004, "The token was revoked")

    def _check_at(self, at: int, asked_at: int | None = None) -> Callable[[], None]:
        return self._gateway.clock.call_at(at, partial(self._check, asked_at))

    def _send(self, frame: frames.Frame) -> None:
        self._peer.send(msgspec.json.encode(frame))


def _nonce(data: Any) -> Any:
    try:
        return msgspec.convert(data["nonce"], Nonce)
    except (TypeError, KeyError, msgspec.ValidationError):
        return None
