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

from oyunhane.kernel.clock import Loop
from oyunhane.kernel.errors import ApiError
from oyunhane.kernel.wire.endpoint import BODY_REFUSAL, BODY_SECONDS, TOO_SLOW
from oyunhane.kernel.wire.parser import Environ, RequestParser
from oyunhane.kernel.wire.reader import SocketReader
from oyunhane.kernel.wire.refusals import refusal
from oyunhane.kernel.wire.sockets import UPGRADE, Upgrade
from oyunhane.kernel.wire.websocket import WebSocket
from oyunhane.kernel.wire.writer import SocketWriter, WriteBatch

Headers = list[tuple[str, str]]

IDLE_SECONDS = 75


class WorkerContext(msgspec.Struct):
    """What a worker's connections share. The worker keeps `date` current."""

    app: Callable[..., Iterable[bytes]]
    loop: Loop
    batch: WriteBatch
    host: str
    port: str
    date: str = ""


class HttpConnection:
    """The worker calls `check` each second, which is far cheaper than a timer for each request."""

    __slots__ = ("_answering", "_deadline", "_head", "_reader", "_service", "_websocket", "_writer")

    def __init__(self, service: WorkerContext, sock: socket.socket) -> None:
        self._service = service
        self._reader = SocketReader(sock)
        self._writer = SocketWriter(self._reader, service.batch)
        self._websocket: WebSocket | None = None
        self._answering = False
        self._deadline = monotonic() + IDLE_SECONDS
        self._head: tuple[str, Headers] = ("", [])

    @property
    def busy(self) -> bool:
        return self._answering or bool(self._writer.unsent)

    def run(self, client: str) -> None:
        try:
            upgrade = self._answer_all(client)
            if upgrade:
                self._websocket = WebSocket(self._reader, self._writer, upgrade)
                self._websocket.serve()
        except ApiError as error:
            self._refuse(error)
        except OSError:
            self._writer.drop()
        finally:
            self._writer.wait()
        self._reader.finish()

    def check(self, now: float) -> None:
        if self._websocket:
            self._websocket.check(now)
        elif now > self._deadline:
            # A slow body is still answered, unless the client does not read either.
            late = now > self._deadline + BODY_SECONDS
            self._reader.shut(socket.SHUT_RDWR if late else socket.SHUT_RD)

    def _answer_all(self, client: str) -> Upgrade | None:
        """Answer requests until the connection must end, or a WebSocket handshake succeeds."""
        service = self._service
        self._reader.unread = self._reader.recv()
        if b"websocket" in self._reader.unread:
            with service.loop.turn(client, crowd=True):
                pass  # Thousands of handshakes can come in one pass, so even their parsing waits.
        requests = RequestParser(self._reader, service.host, service.port, client)
        while environ := requests.head():
            self._writer.wait()  # A client that does not read can hold only one reply.
            self._answering = True
            keep_open = self._read_body(requests, environ) and requests.parser.should_keep_alive
            self._deadline = monotonic() + IDLE_SECONDS
            body = service.app(environ, self._start_response)
            upgrade: Upgrade | None = environ.get(UPGRADE)
            is_modern = requests.parser.http_version == (1, 1)
            keep_open = keep_open and (is_modern or isinstance(body, list))
            if not upgrade and not (keep_open and is_modern):
                self._head[1].append(("connection", "keep-alive" if keep_open else "close"))
            if isinstance(body, list):
                self._write(b"".join(body))
            else:
                self._stream(body, chunked=is_modern)
            if upgrade or not keep_open:
                return upgrade
            self._answering = False
            if self._reader.unread:
                gevent.sleep(0.001)  # Let others run between pipelined requests too.
        return None

    def _read_body(self, requests: RequestParser, environ: Environ) -> bool:
        """Returns whether it was whole. A refusal is raised later, after the credential check."""
        self._deadline = monotonic() + BODY_SECONDS
        asks = "HTTP_EXPECT" in environ and requests.parser.http_version == (1, 1)
        if asks and not requests.declares_too_much:
            self._writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        try:
            environ["wsgi.input"] = requests.body()
        except ApiError as error:
            environ[BODY_REFUSAL] = TOO_SLOW() if monotonic() > self._deadline else error
            return False
        return True

    def _stream(self, slices: Iterable[bytes], *, chunked: bool) -> None:
        """Makes each slice once the last is taken. A failure leaves the reply visibly cut short."""
        if chunked:
            self._head[1].append(("transfer-encoding", "chunked"))
        self._write(b"")
        try:
            for data in slices:
                self._deadline = monotonic() + IDLE_SECONDS
                self._writer.wait()
                self._service.batch.flush_store()
                self._reader.sock.sendall(b"%x\r\n%b\r\n" % (len(data), data) if chunked else data)
        except OSError:
            raise
        except Exception as error:
            refusal(error)
            raise ConnectionAbortedError from None
        if chunked:
            self._writer.write(b"0\r\n\r\n")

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
        self._writer.write(head + body)
