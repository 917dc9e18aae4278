"""The Call Break socket: builds what its connections share, and routes each message."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from oyunhane.kernel import ApiError, Bucket, Host, Job, Peer, hookimpl, route, socket
from oyunhane.plugins.callbreak.rooms import messages
from oyunhane.plugins.callbreak.rooms.feed import RoomFeed, Subscriptions
from oyunhane.plugins.callbreak.rooms.identities import Identities
from oyunhane.plugins.callbreak.rooms.lockout import Lockout, too_many
from oyunhane.plugins.callbreak.rooms.room import REFUSED, STALE, VENUE, Member
from oyunhane.plugins.callbreak.rooms.session import PlayerSession
from oyunhane.plugins.callbreak.rooms.sockets import Sockets
from oyunhane.plugins.callbreak.rooms.venue import RoomVenue
from oyunhane.plugins.callbreak.settings import Settings

PATH = "/callbreak/ws"
SOCKET_MESSAGES = Bucket("callbreak:socket", 300, 10)
ADDRESS_MESSAGES = Bucket("callbreak:messages", 1500, 10)
DOCUMENT = Bucket("callbreak:document", 20, 10)
LOBBIES = Bucket("callbreak:lobbies", 120, 10)
PRUNE_SECONDS = 3600

POLICY_VIOLATION = 1008
TRY_AGAIN_LATER = 1013

VIOLATION_MESSAGES = {
    "game_over": "The game is over",
    "not_your_turn": "It is not your turn",
    "wrong_phase": "That does not fit this phase of the round",
    "invalid_bid": "A bid is from 1 to {max_bid}",
    "card_not_in_hand": "You do not hold that card",
    "illegal_move": "That card is not legal: follow suit, and win the trick if you can",
}


class Lobbies(Struct, frozen=True):
    founders: bool


class RoomService:
    def __init__(self, host: Host, settings: Settings) -> None:
        self.host = host
        self.settings = settings
        self.is_open = host.registration is True if settings.rooms is None else settings.rooms
        self.identities = Identities(host, settings.token_days)
        self.sockets = Sockets(host)
        self.subscriptions = Subscriptions(host)
        self.venue = RoomVenue(host, settings, self.subscriptions)

    @hookimpl
    def routes(self) -> list[object]:
        """With no rooms, the venue stays, so that those which were open can close."""
        return [self] if self.is_open else []

    @hookimpl(optionalhook=True)
    def page_config(self) -> dict[str, bool]:
        return {"lobby": self.is_open}

    @hookimpl
    def venues(self) -> list[RoomVenue]:
        return [self.venue]

    @hookimpl
    def jobs(self) -> list[Job]:
        return [Job(60, self.sockets.close_moved), Job(PRUNE_SECONDS, self._prune)]

    @hookimpl
    def presence_repaired(self, ids: Sequence[str]) -> None:
        tables, done = self.host.tables, set()
        for player_id in ids:
            if (code := tables.location_of(VENUE, player_id)) and code not in done:
                done.add(code)
                with suppress(ApiError):  # The room has just closed.
                    tables.change(VENUE, code, self.venue.on_presence)
            self.host.clock.pause()

    @socket(
        PATH,
        receives=messages.ClientMessage,
        sends=messages.SERVER_MESSAGES,
        messages=SOCKET_MESSAGES,
    )
    def connect(self, peer: Peer) -> "Connection":
        """Call Break with friends, strangers or bots. It needs no account."""
        return Connection(self, peer)

    @route("GET", "/callbreak/asyncapi.json", DOCUMENT, credential="none", etag=True)
    def get_asyncapi(self) -> dict[str, Any]:
        """The messages of the Call Break socket."""
        return self.host.asyncapi(PATH)

    @route("GET", "/callbreak/lobbies", LOBBIES, credential="none")
    def get_lobbies(self) -> Lobbies:
        """Whether this server has a Founders lobby."""
        return Lobbies(founders=bool(self.settings.founders_password))

    def _prune(self) -> None:
        self.identities.touch(list(self.sockets.peers))
        self.identities.expire()
        Lockout(self.host).prune()


class _Envelope(Struct):
    """The fields of a refused message that decide whether its socket stays open."""

    t: Any = None
    v: Any = None


class Connection:
    """One socket. It gets a `PlayerSession` once its `hello` is accepted."""

    def __init__(self, service: RoomService, peer: Peer) -> None:
        self._service = service
        self._peer = peer
        self._session: PlayerSession | None = None

    def received(self, message: messages.ClientMessage) -> None:
        service, session = self._service, self._session
        service.host.limits.spend((ADDRESS_MESSAGES, self._peer.address))
        if isinstance(message, messages.Hello):
            self._hello(message)
        elif session is None:
            raise REFUSED("Send hello first")
        elif isinstance(message, messages.Ping):
            self._send(messages.Pong(len(service.sockets.peers)))
        elif isinstance(message, messages.EntryRequest):
            session.enter(message, service.settings.founders_password)
        else:
            session.act(message)

    def refused(self, data: bytes, error: ApiError) -> None:
        self._send(messages.Error(self._explain(error)))
        envelope = _Envelope()
        with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            envelope = msgspec.json.decode(data, type=_Envelope)
        if envelope.t == "hello":
            if type(envelope.v) is not int or envelope.v != messages.VERSION:
                self._peer.close(POLICY_VIOLATION, "Unknown protocol version")
            elif error.status >= 429:
                self._peer.close(TRY_AGAIN_LATER, "Try again later")
        elif self._session is None:
            self._peer.close(POLICY_VIOLATION, "Send hello first")
        elif error.code == STALE.code:
            self._session.feed.repeat_state()

    def closed(self, code: int | None) -> None:
        if session := self._session:
            session.feed.detach()
            self._service.sockets.disconnect(session.member.id, self._peer)
            session.end()
            self._service.identities.touch([session.member.id])

    def _hello(self, hello: messages.Hello) -> None:
        service, peer = self._service, self._peer
        if hello.v != messages.VERSION:
            raise REFUSED(f"This server speaks version {messages.VERSION} of the protocol")
        if self._session:
            raise REFUSED("You have said hello already")
        token, player_id = service.identities.identify(hello.token, peer.address)
        member = Member(player_id, hello.name, hello.avatar)
        feed = RoomFeed(service.subscriptions, peer, player_id)
        self._session = PlayerSession(service.host, service.venue, feed, member, peer.address)
        service.sockets.connect(player_id, peer)
        self._send(messages.Welcome(token, player_id))
        self._session.begin()

    def _explain(self, error: ApiError) -> str:
        if reason := error.extras.get("reason"):
            return VIOLATION_MESSAGES[reason].format(max_bid=self._service.settings.max_bid)
        if seconds := error.extras.get("retry_after"):
            return too_many(seconds)
        return error.message

    def _send(self, message: messages.Message) -> None:
        self._peer.send(msgspec.json.encode(message))
