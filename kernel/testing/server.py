"""The whole server in the test's own process, on a fake clock and a seeded random source."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, Self

import falcon.testing
import peewee

from oyunhane.kernel.app import App
from oyunhane.kernel.config import Config
from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.opening import open_storage
from oyunhane.kernel.testing.clients import Headers, Response, Socket
from oyunhane.kernel.testing.clock import FakeClock, FakeLock
from oyunhane.kernel.testing.people import ADMIN_KEY, Server
from oyunhane.kernel.wire.sockets import UPGRADE, Upgrade

Sections = Mapping[str, Mapping[str, Any]]

DEFAULTS: Sections = {
    "server": {"admin_key": ADMIN_KEY},
    "features": {"rooms": True, "games": True, "ranked": True},
}
HANDSHAKE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}
HEARTBEAT_MS = 40_000


def merged(*configs: Sections) -> dict[str, dict[str, Any]]:
    """Config data in which the keys of a later config replace those of an earlier one."""
    sections: dict[str, dict[str, Any]] = {}
    for config in configs:
        for name, values in config.items():
            sections[name] = {**sections.get(name, {}), **values}
    return sections


class InProcessServer(Server):
    """A server that keeps its data in `folder`, with the features on.

    `config` has the sections of a config file. Set `address` to call from somewhere else.
    `games` are offered beside those of the plugins, with their default settings.
    """

    def __init__(
        self,
        folder: Path,
        config: Sections | None = None,
        *,
        seed: int = 0,
        clock: FakeClock | None = None,
        games: Sequence[type[Game[Any, Any]]] = (),
    ) -> None:
        self.folder = folder
        self.config = merged(DEFAULTS, config or {})
        self.clock = clock or FakeClock()
        self.address = "127.0.0.1"
        self._games = games
        self._rng = Random(seed)
        self._sockets: list[InProcessSocket] = []
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()

    def start(self) -> None:
        config = Config(self.folder / "oyunhane.toml", self.config, {})
        self.plugins = Plugins(config)
        self.plugins.games += [game() for game in self._games]
        self.storage = open_storage(config, self.plugins, self.clock)
        if isinstance(database := self.storage.database, peewee.SqliteDatabase):
            database.synchronous = "off"  # No test cuts the power, and flushes would slow each one.
        self.app = App(config, self.plugins, self.storage, self.clock, self.clock.loop, self._rng)
        self.host = self.app.host
        self.app.start()
        self.clock.advance()

    def kill(self) -> None:
        """As kill -9 does: memory, timers and sockets go, and nobody is told."""
        self.clock.cancel_all()
        while self._sockets:
            self._sockets.pop().open = False
        self.storage.close()

    def restart(self, down: float = 0, config: Sections | None = None) -> None:
        """Kill the server, let `down` seconds pass, and start it with `config` merged in."""
        self.kill()
        self.clock.skip(down)
        self.config = merged(self.config, config or {})
        self.start()

    def advance(self, seconds: float) -> None:
        self.clock.advance(seconds)

    def request(
        self, method: str, path: str, body: bytes | None = None, headers: Headers | None = None
    ) -> Response:
        return self._call(method, path, body, headers)[0]

    def connect(self, path: str, headers: Headers | None = None) -> "InProcessSocket":
        response, environ = self._call("GET", path, None, {**HANDSHAKE, **(headers or {})})
        assert response.status == 101, response
        socket = InProcessSocket(environ[UPGRADE], self.clock, path.startswith("/gateway"))
        self._sockets = [*(other for other in self._sockets if other.open), socket]
        self.clock.advance()
        return socket

    def _call(
        self, method: str, target: str, body: bytes | None, headers: Headers | None
    ) -> tuple[Response, dict[str, Any]]:
        path, _, query = target.partition("?")
        environ = falcon.testing.create_environ(
            path, query, method=method, headers=headers, body=body or b"", remote_addr=self.address
        )
        started = falcon.testing.StartResponseMock()
        content = b"".join(self.app.wsgi(environ, started))
        self.clock.advance()
        answered = {name.lower(): value for name, value in started.headers or ()}
        return Response(int(str(started.status)[:3]), answered, content), environ


class InProcessSocket(Socket):
    """A client's end. On the gateway it heartbeats by itself, until `beating` is turned off."""

    def __init__(self, upgrade: Upgrade, clock: FakeClock, beating: bool) -> None:
        super().__init__()
        self.beating = beating
        self.open = True
        self._clock = clock
        self._reading = FakeLock(clock)  # A server finishes with one frame before it reads on.
        self._server_side = upgrade.connect(_Peer(self, upgrade))
        self._beat_later()

    def close(self, code: int | None = 1000) -> None:
        self._end(code)
        self._clock.advance()

    def drop(self) -> None:
        """Lose the connection, with no close frame."""
        self.close(None)

    def _send(self, message: str | bytes) -> None:
        if self.open and self._server_side:
            data = message.encode() if isinstance(message, str) else message
            with self._reading:
                if self.open:
                    self._server_side.received(data, text=isinstance(message, str))
            self._clock.advance()

    def _wait(self) -> bool:
        return False

    def _end(self, code: int | None) -> None:
        def tell_server() -> None:
            if self._server_side:
                with self._reading:
                    self._server_side.closed(code)

        if self.open:
            self.open = False
            self._clock.call_at(0, tell_server)

    def _beat_later(self) -> None:
        def beat() -> None:
            if self.open and self.beating:
                self.send({"op": 1, "d": None})
                self.frames = [frame for frame in self.frames if frame.get("op") != 11]
                self._beat_later()

        self._clock.call_at(self._clock.now() + HEARTBEAT_MS, beat)


class _Peer:
    """What the server holds of an `InProcessSocket`."""

    unread = 0

    def __init__(self, client: InProcessSocket, upgrade: Upgrade) -> None:
        self.address = upgrade.address
        self.query: Mapping[str, Any] = upgrade.query
        self._client = client

    def send(self, message: bytes, behind: bool = False) -> None:
        if self._client.open:
            self._client._hear(message)

    def close(self, code: int, reason: str = "") -> None:
        if self._client.open:
            self._client.close_code = code
            self._client._end(None)
