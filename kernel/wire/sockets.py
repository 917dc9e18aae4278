"""Serving declared sockets: the handshake, limits and decoding. Framing is in websocket.py."""

from base64 import b64encode
from collections import Counter
from collections.abc import Callable
from hashlib import sha1
from typing import Any

import falcon
import msgspec

from oyunhane.kernel.clock import Clock, Loop
from oyunhane.kernel.decoding import decode
from oyunhane.kernel.errors import ACCESS_DENIED, UNAVAILABLE, ErrorCode, invalid
from oyunhane.kernel.wire.declarations import Bucket, Listener, Peer, SocketRoute
from oyunhane.kernel.wire.limits import ADDRESS, Limits
from oyunhane.kernel.wire.refusals import refusal
from oyunhane.kernel.wire.request import Site

# A successful handshake leaves an `Upgrade` under this key, for the worker to carry on with.
UPGRADE = "oyunhane.upgrade"
MAX_SOCKETS_PER_ADDRESS = 256
CONNECTS = Bucket("socket:connect", 300, 60)
UPGRADE_REQUIRED = ErrorCode(426, "UPGRADE_REQUIRED", "This is a WebSocket of version 13.")
_UPGRADE_HEADERS = {"Upgrade": "websocket", "Connection": "Upgrade"}
_ACCEPT_SUFFIX = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"


class OpenSocket:
    """Rate-limits and decodes the messages of one socket, and passes them to its listener."""

    __slots__ = ("_clock", "_endpoint", "_full_at", "_listener", "peer")

    def __init__(self, endpoint: "SocketEndpoint", peer: Peer, clock: Clock) -> None:
        self.peer = peer
        self._endpoint = endpoint
        self._clock = clock
        self._full_at = 0.0
        self._listener: Listener = endpoint.handler(peer)

    def received(self, data: bytes, *, text: bool = True) -> None:
        endpoint, now = self._endpoint, self._clock.now()
        cost, capacity = endpoint.price
        self._full_at = max(self._full_at, now) + cost
        if self._full_at - now > capacity:
            self.peer.close(endpoint.route.limit_code, "Too many messages")
            return
        try:
            if not text or len(data) > endpoint.route.max_bytes:
                data = b""
                raise invalid("", f"Send text of at most {endpoint.route.max_bytes} bytes")
            self._listener.received(decode(data, endpoint.decoder))
        except Exception as error:
            self._listener.refused(data, refusal(error))

    def closed(self, code: int | None) -> None:
        self._endpoint.forget(self)
        try:
            with self._endpoint.sockets.loop.turn(self.peer.address, crowd=True):
                self._listener.closed(code)
        except Exception as error:
            refusal(error)


class Upgrade(msgspec.Struct, frozen=True):
    """`connect` gives None when it has closed the peer, whose address has too many sockets."""

    connect: Callable[[Peer], OpenSocket | None]
    address: str
    query: dict[str, Any]
    pause: Callable[[], None]


class Sockets:
    """Every open socket of this process."""

    def __init__(self, limits: Limits, site: Site, clock: Clock, loop: Loop, most: int) -> None:
        self.loop = loop
        self.limits = limits
        self.site = site
        self.clock = clock
        self.most = most
        self.endpoints: list[SocketEndpoint] = []
        self.by_address: Counter[str] = Counter()

    def count(self) -> dict[str, int]:
        return {endpoint.route.path: len(endpoint.open_sockets) for endpoint in self.endpoints}

    def close_all(self) -> None:
        for endpoint in self.endpoints:
            for opened in list(endpoint.open_sockets):
                opened.peer.close(1012, "Connect again")


class SocketEndpoint:
    def __init__(
        self, owner: str, route: SocketRoute, handler: Callable[..., Any], sockets: Sockets
    ) -> None:
        self.owner = owner
        self.route = route
        self.handler = handler
        self.decoder = msgspec.json.Decoder(route.receives)
        self.price = sockets.limits.price(route.messages)
        self.open_sockets: set[OpenSocket] = set()
        self.sockets = sockets
        sockets.endpoints.append(self)

    def __call__(self, req: falcon.Request, resp: falcon.Response) -> None:
        sockets = self.sockets
        address = sockets.site.address(req)
        with sockets.loop.turn(address, crowd=True, refusable=True):
            sockets.limits.spend((ADDRESS, address), (CONNECTS, address))
        key = req.get_header("Sec-WebSocket-Key", default="")
        upgrade = req.get_header("Upgrade", default="").lower()
        options = map(str.strip, req.get_header("Connection", default="").lower().split(","))
        asked = upgrade, req.get_header("Sec-WebSocket-Version"), len(key)
        if asked != ("websocket", "13", 24) or "upgrade" not in options:
            error = UPGRADE_REQUIRED()
            error.headers = {**_UPGRADE_HEADERS, "Sec-WebSocket-Version": "13"}
            raise error
        if not sockets.site.admits_socket(req):
            raise ACCESS_DENIED("This origin is not in the server's allowed_origins.")
        if sum(sockets.count().values()) >= sockets.most:
            raise UNAVAILABLE("This server holds as many sockets as it can.")
        accept = b64encode(sha1(key.encode("latin-1") + _ACCEPT_SUFFIX).digest()).decode()
        resp.status = 101
        resp.set_headers({**_UPGRADE_HEADERS, "Sec-WebSocket-Accept": accept})
        req.env[UPGRADE] = Upgrade(self._connect, address, dict(req.params), sockets.clock.pause)

    def forget(self, opened: OpenSocket) -> None:
        self.open_sockets.remove(opened)
        by_address, address = self.sockets.by_address, opened.peer.address
        by_address[address] -= 1
        if not by_address[address]:
            del by_address[address]

    def _connect(self, peer: Peer) -> OpenSocket | None:
        sockets = self.sockets
        most = sockets.limits.scaled(MAX_SOCKETS_PER_ADDRESS, peer.address)
        if sockets.by_address[peer.address] >= most:
            sockets.limits.log_refusal("sockets", peer.address)
            peer.close(self.route.limit_code, "Too many sockets from this address")
            return None
        opened = OpenSocket(self, peer, sockets.clock)
        self.open_sockets.add(opened)
        sockets.by_address[peer.address] += 1
        return opened
