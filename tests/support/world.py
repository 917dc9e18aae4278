"""The whole app in this process, on a fake clock and a seeded random source."""

from random import Random

import falcon.testing

from oyunhane.kernel.app import App
from oyunhane.kernel.config import Config
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.opening import open_storage
from oyunhane.kernel.wire.sockets import UPGRADE
from tests.support.clock import FakeClock
from tests.support.people import Response, Server, Socket, settings

HANDSHAKE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}
HEARTBEAT_MS = 40_000


class FakeSocket(Socket):
    """A client's end. On the gateway it heartbeats by itself, until `beating` is turned off."""

    def __init__(self, upgrade, clock, beating):
        super().__init__()
        self.beating = beating
        self.open = True
        self._clock = clock
        self._link = upgrade.connect(_ServerEnd(self, upgrade))
        self._beat_later()

    def close(self, code=1000):
        """None is a connection that merely drops."""
        self._end(code)
        self._clock.advance()

    def drop(self):
        self.close(None)

    def _send(self, message):
        if self.open:
            text = isinstance(message, str)
            self._link.received(message.encode() if text else message, text=text)
            self._clock.advance()

    def _wait(self):
        return False

    def _end(self, code):
        if self.open:
            self.open = False
            self._clock.call_at(0, lambda: self._link and self._link.closed(code))

    def _beat_later(self):
        def beat():
            if self.open and self.beating:
                self.send({"op": 1, "d": None})
                self.frames = [frame for frame in self.frames if frame.get("op") != 11]
                self._beat_later()

        self._clock.call_at(self._clock.now() + HEARTBEAT_MS, beat)


class _ServerEnd:
    def __init__(self, client, upgrade):
        self.address = upgrade.address
        self.query = upgrade.query
        self._client = client

    def send(self, message):
        if self._client.open:
            self._client._hear(message)

    def close(self, code, reason=""):
        if self._client.open:
            self._client.close_code = code
            self._client._end(None)


class World(Server):
    """`config` is merged over `settings()`. Set `address` to come from somewhere else."""

    def __init__(self, folder, config=None, *, seed=0, clock=None):
        self.folder = folder
        self.config = settings(config or {})
        self.clock = clock or FakeClock()
        self.address = "127.0.0.1"
        self._rng = Random(seed)
        self._sockets = []
        self.start()

    def start(self):
        config = Config(self.folder / "oyunhane.toml", self.config, {})
        self.plugins = Plugins(config)
        self.storage = open_storage(config, self.plugins, self.clock)
        self.app = App(config, self.plugins, self.storage, self.clock, self._rng)
        self.host = self.app.host
        self.app.start()
        self.clock.advance()

    def kill(self):
        """As kill -9 does: memory, timers and sockets go, and nobody is told."""
        self.clock.cancel_all()
        while self._sockets:
            self._sockets.pop().open = False
        self.storage.close()

    def restart(self, down=0, config=None):
        """Kill the server, let `down` seconds pass, and start it with `config` merged in."""
        self.kill()
        self.clock.skip(down)
        self.config = settings(self.config, config or {})
        self.start()

    def advance(self, seconds):
        self.clock.advance(seconds)

    def request(self, method, path, body=None, headers=None):
        return self._call(method, path, body, headers)[0]

    def connect(self, path, headers=None):
        response, environ = self._call("GET", path, None, HANDSHAKE | (headers or {}))
        assert response.status == 101, response
        socket = FakeSocket(environ[UPGRADE], self.clock, path.startswith("/gateway"))
        self._sockets = [*(other for other in self._sockets if other.open), socket]
        self.clock.advance()
        return socket

    def _call(self, method, target, body, headers):
        path, _, query = target.partition("?")
        environ = falcon.testing.create_environ(
            path, query, method=method, headers=headers, body=body or b"", remote_addr=self.address
        )
        started = falcon.testing.StartResponseMock()
        content = b"".join(self.app.wsgi(environ, started))
        self.clock.advance()
        answered = {name.lower(): value for name, value in started.headers}
        return Response(int(started.status[:3]), answered, content), environ
