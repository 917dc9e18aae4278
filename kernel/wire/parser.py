"""A client's bytes as WSGI requests, each whole and within the limits of size."""

import re
import sys
from functools import lru_cache
from io import BytesIO
from typing import Any
from urllib.parse import unquote, urlsplit

from gunicorn_h1c import H1CProtocol, LimitRequestHeaders, LimitRequestLine

from oyunhane.kernel.errors import ErrorCode, invalid
from oyunhane.kernel.wire.endpoint import MAX_BODY_BYTES, TOO_LARGE
from oyunhane.kernel.wire.reader import SocketReader

Environ = dict[str, Any]

MAX_LINE_BYTES = 4_094
MAX_HEAD_BYTES = 32_768
_MALFORMED = ErrorCode(400, "BAD_REQUEST", "This is not valid HTTP.")
_UNPARSED = {
    LimitRequestLine: ErrorCode(414, "URI_TOO_LONG", "The request line is too long."),
    LimitRequestHeaders: ErrorCode(431, "HEADERS_TOO_LARGE", "The headers are too large."),
}
# Repeated headers are joined with commas, so this also refuses a second Host.
_HOST = re.compile(r"[^\s,/?#@\\]+")
_UNPREFIXED = {b"content-type": "CONTENT_TYPE", b"content-length": "CONTENT_LENGTH"}


class RequestParser:
    """gunicorn's C parser checks the syntax and the framing, and joins chunks."""

    __slots__ = ("_body", "_over", "_reader", "_received", "_shared", "parser")

    def __init__(self, reader: SocketReader, host: str, port: str, client: str) -> None:
        self._reader = reader
        self._body = bytearray()
        self._received = 0
        self._over = False
        self._shared = {
            "SERVER_NAME": host,
            "SERVER_PORT": port,
            "REMOTE_ADDR": client,
            "wsgi.url_scheme": "http",
            "wsgi.errors": sys.stderr,
        }
        self.parser = H1CProtocol(on_body=self._body.extend, limit_request_line=MAX_LINE_BYTES)

    def head(self) -> Environ | None:
        """The next request, or None if the client has ended. Raises the refusal of a bad head."""
        parser = self.parser
        parser.reset()
        self._body.clear()
        self._received = 0
        while not parser.method:
            if self._over:
                return None
            if self._received >= MAX_HEAD_BYTES:
                raise _UNPARSED[LimitRequestHeaders]()
            self._feed()
        path, _, query = parser.path.decode("latin-1").partition("?")
        if path[0] != "/":  # A whole URL, as it is sent to a proxy.
            try:
                path = urlsplit(path).path
            except ValueError:
                raise _MALFORMED() from None
        environ = {
            **self._shared,
            "REQUEST_METHOD": parser.method.decode(),
            "PATH_INFO": unquote(path, "latin-1") if "%" in path else path,
            "QUERY_STRING": query,
            "wsgi.input": BytesIO(),
        }
        for name, raw in parser.asgi_headers:
            if key := _environ_key(name):
                value = raw.decode("latin-1")
                environ[key] = f"{environ[key]},{value}" if key in environ else value
        if parser.http_version == (1, 1) and not _HOST.fullmatch(environ.get("HTTP_HOST", "")):
            raise _MALFORMED("HTTP/1.1 needs one valid Host header.")
        return environ

    @property
    def declares_too_much(self) -> bool:
        return (self.parser.content_length or 0) > MAX_BODY_BYTES

    def body(self) -> BytesIO:
        """The rest of the request. Raises the refusal of a bad body."""
        parser, self._received = self.parser, 0
        while not parser.is_complete:
            if self.declares_too_much or len(self._body) > MAX_BODY_BYTES:
                raise TOO_LARGE()
            if self._over or self._received > 2 * MAX_BODY_BYTES:  # Chunks have framing.
                raise invalid("", "The body is cut short, or its chunks are malformed")
            self._feed()
        if len(self._body) > MAX_BODY_BYTES:
            raise TOO_LARGE()
        self._reader.unread = parser.remaining()
        return BytesIO(self._body)

    def _feed(self) -> None:
        reader = self._reader
        data, reader.unread = reader.unread or reader.recv(), b""
        self._received += len(data)
        self._over = not data
        try:
            self.parser.feed(data)
        except ValueError as error:  # The library has two unrelated classes named ParseError.
            if not self.parser.method:
                raise _UNPARSED.get(type(error), _MALFORMED)() from None
            self._over = True


@lru_cache
def _environ_key(name: bytes) -> str | None:
    """None for a name that WSGI would spell like a header that a proxy has checked."""
    if b"_" in name:
        return None
    return _UNPREFIXED.get(name) or "HTTP_" + name.decode().upper().replace("-", "_")
