"""One HTTP connection: requests in, Falcon's answers out, and perhaps a WebSocket after them.

gunicorn's own loop has no limit on a body's size or time and no way to hand over a socket, and it
costs as much as a move: a timer, a full environ and two writes for each request.
"""

import socket
from collections.abc import Callable, Iterable
from time import monotonic

import gevent
import msgspec
from falcon import code_to_http_status

from oyunhane.kernel.errors import ApiError
from oyunhane.kernel.wire.endpoint import BODY_REFUSAL, BODY_SECONDS, TOO_SLOW
from oyunhane.kernel.wire.inlet import Inlet
from oyunhane.kernel.wire.intake import Environ, Intake
from oyunhane.kernel.wire.outlet import Batch, Outlet
from oyunhane.kernel.wire.sockets import UPGRADE, Upgrade
from oyunhane.kernel.wire.websocket import WebSocket

Headers = list[tuple[str, str]]

IDLE_SECONDS = 75


class Service(msgspec.Struct):
    """What a worker's connections share. The worker keeps `date` current."""

    app: Callable[..., Iterable[bytes]]
    host: str
    port: str
    date: str = ""
    batch: Batch = msgspec.field(default_factory=Batch)


class Conversation:
    """The worker calls `check` each second, which is far cheaper than a timer for each request."""

    __slots__ = ("_answering", "_deadline", "_head", "_inlet", "_outlet", "_service", "_websocket")

    def __init__(self, service: Service, sock: socket.socket) -> None:
        self._service = service
        self._inlet = Inlet(sock)
        self._outlet = Outlet(self._inlet, service.batch)
        self._websocket: WebSocket | None = None
        self._answering = False
        self._deadline = monotonic() + IDLE_SECONDS
        self._head: tuple[str, Headers] = ("", [])

    @property
    def busy(self) -> bool:
        return self._answering or bool(self._outlet.unsent)

    def run(self, client: str) -> None:
        try:
            upgrade = self._answer_all(client)
            if upgrade:
                self._websocket = WebSocket(
                    self._inlet, self._outlet, upgrade.address, upgrade.query
                )
                self._websocket.serve(upgrade)
        except ApiError as refusal:
            self._refuse(refusal)
        except OSError:
            self._outlet.drop()
        finally:
            self._outlet.wait()
        self._inlet.finish()

    def check(self, now: float) -> None:
        if self._websocket:
            self._websocket.check(now)
        elif now > self._deadline:
            # A slow body is still answered, unless the client does not read either.
            late = now > self._deadline + BODY_SECONDS
            self._inlet.shut(socket.SHUT_RDWR if late else socket.SHUT_RD)

    def _answer_all(self, client: str) -> Upgrade | None:
        """Until the connection must end, or a handshake succeeds."""
        service = self._service
        intake = Intake(self._inlet, service.host, service.port, client)
        while environ := intake.head():
            self._outlet.wait()  # So that a client that does not read holds one reply only.
            self._answering = True
            keep_open = self._read_body(intake, environ) and intake.parser.should_keep_alive
            self._deadline = monotonic() + IDLE_SECONDS
            body = b"".join(service.app(environ, self._start_response))
            upgrade: Upgrade | None = environ.get(UPGRADE)
            if not upgrade and not (keep_open and intake.parser.http_version == (1, 1)):
                self._head[1].append(("connection", "keep-alive" if keep_open else "close"))
            self._write(body)
            if upgrade or not keep_open:
                return upgrade
            self._answering = False
            if self._inlet.unread:
                gevent.sleep(0.001)  # Pipelined requests wait their turn too.
        return None

    def _read_body(self, intake: Intake, environ: Environ) -> bool:
        """Whether it was whole. A refusal waits in the environ, to come after the credential's."""
        self._deadline = monotonic() + BODY_SECONDS
        asks = "HTTP_EXPECT" in environ and intake.parser.http_version == (1, 1)
        if asks and not intake.declares_too_much:
            self._outlet.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        try:
            environ["wsgi.input"] = intake.body()
        except ApiError as refusal:
            environ[BODY_REFUSAL] = TOO_SLOW() if monotonic() > self._deadline else refusal
            return False
        return True

    def _start_response(self, status: str, headers: Headers) -> None:
        self._head = status, headers

    def _refuse(self, error: ApiError) -> None:
        body = msgspec.json.encode(error.body())
        headers = {"content-type": "application/json", "content-length": str(len(body))}
        self._head = code_to_http_status(error.status), [*headers.items(), ("connection", "close")]
        self._write(body)

    def _write(self, body: bytes) -> None:
        status, headers = self._head
        lines = [f"HTTP/1.1 {status}", self._service.date, *map(": ".join, headers), "\r\n"]
        head = "\r\n".join(lines).encode("latin-1")
        if head.count(b"\n") != len(lines) or head.count(b"\r") != len(lines):
            raise ValueError("a response header holds a line break")
        self._outlet.write(head + body)
