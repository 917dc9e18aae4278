"""The socket, and all that stands behind it."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from oyunhane.kernel import ApiError, Bucket, Host, Job, Peer, hookimpl, route, socket
from oyunhane.plugins.callbreak.rooms import messages as wire
from oyunhane.plugins.callbreak.rooms.identities import Identities
from oyunhane.plugins.callbreak.rooms.lockout import Lockout, too_many
from oyunhane.plugins.callbreak.rooms.presence import RENEW_SECONDS, Presence
from oyunhane.plugins.callbreak.rooms.room import REFUSED, STALE, Guest
from oyunhane.plugins.callbreak.rooms.screen import Audience, Screen
from oyunhane.plugins.callbreak.rooms.venue import RoomVenue
from oyunhane.plugins.callbreak.rooms.visit import Visit
from oyunhane.plugins.callbreak.settings import Settings

PATH = "/callbreak/ws"
SOCKET_MESSAGES = Bucket("callbreak:socket", 300, 10)
ADDRESS_MESSAGES = Bucket("callbreak:messages", 1500, 10)
DOCUMENT = Bucket("callbreak:document", 20, 10)
EXPIRY_SECONDS = 3600

BREACH = 1008
TRY_AGAIN = 1013

RULES = {
    "game_over": "The game is over",
    "not_your_turn": "It is not your turn",
    "wrong_phase": "That does not fit this phase of the round",
    "invalid_bid": "A bid is from 1 to {max_bid}",
    "card_not_in_hand": "You do not hold that card",
    "illegal_move": "That card is not legal: follow suit, and win the trick if you can",
}


class Club:
    def __init__(self, host: Host, settings: Settings) -> None:
        self.host = host
        self.settings = settings
        self.identities = Identities(host, settings.token_days)
        self.presence = Presence(host)
        self.audience = Audience(host.clock)
        self.venue = RoomVenue(settings, self.presence, self.audience)

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @hookimpl
    def venues(self) -> list[RoomVenue]:
        return [self.venue]

    @hookimpl
    def jobs(self) -> list[Job]:
        return [Job(RENEW_SECONDS, self.presence.renew), Job(EXPIRY_SECONDS, self._prune)]

    @socket(PATH, receives=wire.ClientMessage, sends=wire.SERVER_MESSAGES, messages=SOCKET_MESSAGES)
    def connect(self, peer: Peer) -> "Connection":
        """Call Break with friends, strangers or bots. It needs no account."""
        return Connection(self, peer)

    @route("GET", "/callbreak/asyncapi.json", DOCUMENT, credential="none", etag=True)
    def get_asyncapi(self) -> dict[str, Any]:
        """The messages of the Call Break socket."""
        return self.host.asyncapi(PATH)

    def _prune(self) -> None:
        self.identities.touch(self.presence.here())
        self.identities.expire()
        Lockout(self.host).prune()


class _Greeting(Struct):
    """As much of a refused message as decides whether its socket stays open."""

    t: Any = None
    v: Any = None


class Connection:
    def __init__(self, club: Club, peer: Peer) -> None:
        self._club = club
        self._peer = peer
        self._visit: Visit | None = None

    def received(self, message: wire.ClientMessage) -> None:
        club, visit = self._club, self._visit
        club.host.limits.spend((ADDRESS_MESSAGES, self._peer.address))
        if isinstance(message, wire.Hello):
            self._hello(message)
        elif visit is None:
            raise REFUSED("Send hello first")
        elif isinstance(message, wire.Ping):
            self._send(wire.Pong(club.presence.count()))
        elif isinstance(message, wire.Entry):
            visit.enter(message, club.settings.founders_password)
        else:
            visit.act(message)

    def refused(self, data: bytes, error: ApiError) -> None:
        self._send(wire.Error(self._explain(error)))
        greeting = _Greeting()
        with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            greeting = msgspec.json.decode(data, type=_Greeting)
        if greeting.t == "hello":
            if type(greeting.v) is not int or greeting.v != wire.VERSION:
                self._peer.close(BREACH, "Unknown protocol version")
            elif error.status >= 429:
                self._peer.close(TRY_AGAIN, "Try again later")
        elif self._visit is None:
            self._peer.close(BREACH, "Send hello first")
        elif error.code == STALE.code:
            self._visit.screen.repeat_state()

    def closed(self, code: int | None) -> None:
        if visit := self._visit:
            visit.screen.detach()
            self._club.presence.depart(visit.guest.id, self._peer)
            visit.end()
            self._club.identities.touch([visit.guest.id])

    def _hello(self, hello: wire.Hello) -> None:
        club, peer = self._club, self._peer
        if hello.v != wire.VERSION:
            raise REFUSED(f"This server speaks version {wire.VERSION} of the protocol")
        if self._visit:
            raise REFUSED("You have said hello already")
        token, player_id = club.identities.identify(hello.token, peer.address)
        guest = Guest(player_id, hello.name, hello.avatar)
        screen = Screen(club.audience, peer, player_id)
        self._visit = Visit(club.host, club.venue, screen, guest, peer.address)
        club.presence.arrive(player_id, peer)
        self._send(wire.Welcome(token, player_id))
        self._visit.begin()

    def _explain(self, error: ApiError) -> str:
        if reason := error.extras.get("reason"):
            return RULES[reason].format(max_bid=self._club.settings.max_bid)
        if seconds := error.extras.get("retry_after"):
            return too_many(seconds)
        return error.message

    def _send(self, message: wire.Message) -> None:
        self._peer.send(msgspec.json.encode(message))
