"""What must happen on the raw connection, around Falcon: bodies, upgrades and fairness."""

import socket
from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Any

import gevent

from oyunhane.kernel.errors import ApiError, invalid
from oyunhane.kernel.wire.endpoint import (
    BODY_REFUSAL,
    BODY_SECONDS,
    MAX_BODY_BYTES,
    TOO_LARGE,
    TOO_SLOW,
)
from oyunhane.kernel.wire.sockets import UPGRADE
from oyunhane.kernel.wire.websocket import WebSocket, linger

Environ = dict[str, Any]


class Front:
    """A WSGI wrapper. Raising StopIteration is how gunicorn is told to close and write nothing."""

    def __init__(self, app: Callable[..., Iterable[bytes]]) -> None:
        self.sockets: set[WebSocket] = set()
        self._app = app

    def __call__(self, environ: Environ, start_response: Callable[..., Any]) -> Iterable[bytes]:
        if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
            try:
                environ["wsgi.input"] = BytesIO(_read_body(environ))
            except ApiError as refusal:
                environ[BODY_REFUSAL] = refusal
                self._answer_by_hand(environ, start_response)
                linger(environ["gunicorn.socket"])
                raise StopIteration from None
        if "HTTP_UPGRADE" not in environ or environ["HTTP_UPGRADE"].lower() != "websocket":
            return self._app(environ, start_response)
        self._answer_by_hand(environ, start_response)
        if upgrade := environ.get(UPGRADE):
            sock: socket.socket = environ["gunicorn.socket"]
            peer = WebSocket(sock, upgrade.address, upgrade.query)
            self.sockets.add(peer)
            try:
                peer.serve(upgrade)
            finally:
                self.sockets.remove(peer)
        raise StopIteration

    def check_sockets(self) -> None:
        for peer in list(self.sockets):
            peer.check()

    def _answer_by_hand(self, environ: Environ, start_response: Callable[..., Any]) -> None:
        writers = []
        body = self._app(environ, lambda *response: writers.append(start_response(*response)))
        writers[0](b"".join(body))


def _read_body(environ: Environ) -> bytes:
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    if declared > MAX_BODY_BYTES:
        raise TOO_LARGE()
    try:
        with gevent.Timeout(BODY_SECONDS, TOO_SLOW()):
            body: bytes = environ["wsgi.input"].read(MAX_BODY_BYTES + 1)
    except ApiError:
        raise
    except Exception:
        raise invalid("", "The body is cut short, or its chunks are malformed") from None
    if len(body) > MAX_BODY_BYTES:
        raise TOO_LARGE()
    if len(body) < declared:
        raise invalid("", "The body is shorter than its Content-Length")
    return body
