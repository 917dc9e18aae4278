"""One HTTP connection: gunicorn parses each request, and Falcon answers it.

gunicorn's own loop has no limit on a body's size or time and no way to hand over a socket, and it
costs as much as a move: a timer, a full environ and two writes for each request.
"""

import socket
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from io import BytesIO
from time import monotonic
from typing import Any
from urllib.parse import unquote

import gevent
import msgspec
from falcon import code_to_http_status
from gunicorn.http import RequestParser, errors

from oyunhane.kernel.errors import ApiError, ErrorCode, invalid
from oyunhane.kernel.wire.endpoint import (
    BODY_REFUSAL,
    BODY_SECONDS,
    MAX_BODY_BYTES,
    TOO_LARGE,
    TOO_SLOW,
)
from oyunhane.kernel.wire.inlet import Inlet
from oyunhane.kernel.wire.sockets import UPGRADE
from oyunhane.kernel.wire.websocket import WebSocket

Environ = dict[str, Any]
Headers = list[tuple[str, str]]

IDLE_SECONDS = 75
MAX_HEAD_BYTES = 32_768
_UNPARSED = {
    errors.LimitRequestLine: ErrorCode(414, "URI_TOO_LONG", "The request line is too long."),
    errors.LimitRequestHeaders: ErrorCode(431, "HEADERS_TOO_LARGE", "The headers are too large."),
}
_MALFORMED = ErrorCode(400, "BAD_REQUEST", "This is not valid HTTP.")
_UNPREFIXED = {"CONTENT-TYPE": "CONTENT_TYPE", "CONTENT-LENGTH": "CONTENT_LENGTH"}


class Service(msgspec.Struct):
    """What a worker's connections share. The worker keeps `date` current."""

    app: Callable[..., Iterable[bytes]]
    gunicorn_config: Any
    host: str
    port: str
    date: str = ""


class Conversation:
    """The worker calls `check` each second, which is far cheaper than a timer for each request."""

    __slots__ = (
        "_allowance",
        "_client",
        "_deadline",
        "_head",
        "_inlet",
        "_service",
        "busy",
        "websocket",
    )

    def __init__(self, service: Service, sock: socket.socket, client: tuple[Any, ...]) -> None:
        self.busy = False
        self.websocket: WebSocket | None = None
        self._service = service
        self._inlet = Inlet(sock)
        self._client = client
        self._allowance = MAX_HEAD_BYTES
        self._deadline = monotonic() + IDLE_SECONDS
        self._head: tuple[str, Headers] = ("", [])

    def run(self) -> None:
        parser = RequestParser(self._service.gunicorn_config, self, self._client)
        with suppress(OSError):
            try:
                for request in parser:
                    if not self._answer(request):
                        break
                    self.busy, self._allowance = False, MAX_HEAD_BYTES
                    if parser.unreader.buf.tell():
                        gevent.sleep(0.001)  # Pipelined requests wait their turn too.
            except errors.ParseException as error:
                self._refuse(_UNPARSED.get(type(error), _MALFORMED)())
        self._inlet.finish()

    def recv(self, wanted: int = 0) -> bytes:
        """For the parser, which would hold 800 KB of unfinished headers for anyone."""
        if self._allowance <= 0:
            raise errors.LimitRequestHeaders("")
        chunk = self._inlet.recv()
        self._allowance -= len(chunk)
        return chunk

    def check(self, now: float) -> None:
        if self.websocket:
            self.websocket.check(now)
        elif now > self._deadline:
            # A slow body is still answered, unless the client does not read either.
            late = now > self._deadline + BODY_SECONDS
            self._inlet.shut(socket.SHUT_RDWR if late else socket.SHUT_RD)

    def _answer(self, request: Any) -> bool:
        """Whether the connection can take another request."""
        self.busy = True
        environ = self._environ(request)
        keep_open = not request.should_close()
        if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
            try:
                environ["wsgi.input"] = BytesIO(self._read_body(request, environ))
            except ApiError as refusal:
                environ[BODY_REFUSAL], keep_open = refusal, False
        self._deadline = monotonic() + IDLE_SECONDS
        body = b"".join(self._service.app(environ, self._start_response))
        upgrade = environ.get(UPGRADE)
        if not upgrade and not (keep_open and request.version == (1, 1)):
            self._head[1].append(("connection", "keep-alive" if keep_open else "close"))
        self._write(body)
        if upgrade:
            self.websocket = WebSocket(self._inlet, upgrade.address, upgrade.query)
            self.websocket.serve(upgrade)
        return keep_open and not upgrade

    def _environ(self, request: Any) -> Environ:
        path, service = request.path, self._service
        environ: Environ = {
            "REQUEST_METHOD": request.method,
            "PATH_INFO": unquote(path, "latin-1") if "%" in path else path,
            "QUERY_STRING": request.query,
            "SERVER_NAME": service.host,
            "SERVER_PORT": service.port,
            "REMOTE_ADDR": self._client[0],
            "wsgi.url_scheme": request.scheme,
            "wsgi.input": request.body,
            "wsgi.errors": sys.stderr,
        }
        for name, value in request.headers:
            key = _UNPREFIXED.get(name) or f"HTTP_{name.replace('-', '_')}"
            environ[key] = f"{environ[key]},{value}" if key in environ else value
        return environ

    def _read_body(self, request: Any, environ: Environ) -> bytes:
        declared = int(environ.get("CONTENT_LENGTH", 0))
        if declared > MAX_BODY_BYTES:
            raise TOO_LARGE()
        self._deadline = monotonic() + BODY_SECONDS
        self._allowance = 2 * MAX_BODY_BYTES  # Chunks have framing.
        if "HTTP_EXPECT" in environ and request.version == (1, 1):
            self._inlet.sock.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
        body: bytes | None = None
        with suppress(OSError, errors.ParseException):
            body = request.body.read(declared or MAX_BODY_BYTES + 1)
        if body is None or len(body) < declared:
            if monotonic() > self._deadline:
                raise TOO_SLOW()
            raise invalid("", "The body is cut short, or its chunks are malformed")
        if len(body) > MAX_BODY_BYTES:
            raise TOO_LARGE()
        return body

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
        self._inlet.sock.sendall(head + body)
