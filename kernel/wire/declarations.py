"""Routes and sockets, each declared once. Decoding, limits and the API documents follow from it."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeVar

from msgspec import Struct

from oyunhane.kernel.errors import ApiError, ErrorCode

F = TypeVar("F", bound=Callable[..., Any])
Credential = Literal["user", "admin", "none"]


class Bucket(Struct, frozen=True):
    """Holds `requests` and refills evenly over `seconds`, for each account or else address.

    A name such as `read::channel_id` also keeps one apart for each value of that path parameter.
    One that is `alone` is charged in place of the bucket that all of a caller's requests share.
    """

    name: str
    requests: int
    seconds: float
    alone: bool = False


class Content(Struct, frozen=True):
    """A reply that is not JSON. An iterator is sent as it is made, and should pause."""

    media_type: str
    data: bytes | Iterator[bytes]
    headers: Mapping[str, str] = {}


class Request(Protocol):
    """What a handler can ask of its request, beyond the typed parameters."""

    @property
    def address(self) -> str:
        """The client's, through trusted proxies. For IPv6 it is the /64 network."""

    @property
    def base_url(self) -> str:
        """How this client reaches the server. It can be forged, so keep it out of mail."""

    def header(self, name: str) -> str | None: ...

    def cookie(self, name: str) -> str | None:
        """Raises 403 for a request from another origin, as `set_cookie` does."""

    def set_cookie(self, name: str, value: str | None) -> None:
        """Keep a value in an HttpOnly cookie that only this path gets. None removes it."""

    def revalidate(self, tag: str) -> None:
        """Set the ETag. If the client has that one already, answer 304 in place of returning."""


class Peer(Protocol):
    """The client's end of a socket. Neither method blocks or raises."""

    address: str
    query: Mapping[str, Any]

    @property
    def unread(self) -> int:
        """How many bytes the server holds because the client has yet to take them."""

    def send(self, message: bytes, behind: bool = False) -> None:
        """Send JSON as a text frame. A client that stops reading is dropped.

        Send to an audience `behind`, so that on a busy server other sockets are written first.
        """

    def close(self, code: int, reason: str = "") -> None: ...


class Listener(Protocol):
    """The server's end of a socket."""

    def received(self, message: Any) -> None:
        """A message of the declared type. Raise to refuse it."""

    def refused(self, data: bytes, error: ApiError) -> None:
        """A message was malformed, or `received` raised. `data` is empty if it was too large."""

    def closed(self, code: int | None) -> None:
        """The socket is gone. `code` is the client's, if it was the one to close."""


class Route(Struct, frozen=True):
    method: str
    path: str
    bucket: Bucket
    credential: Credential
    status: int
    errors: Sequence[ErrorCode]
    etag: bool
    role: str | None
    quota: Bucket | None


class SocketRoute(Struct, frozen=True):
    path: str
    receives: Any
    sends: Sequence[type[Struct]]
    messages: Bucket
    max_bytes: int
    limit_code: int


class Op(Struct, frozen=True):
    number: int
    bucket: Bucket


Declaration = Route | SocketRoute | Op


class Served(Struct, frozen=True):
    """A route or socket that the server has. A route's `errors` include those of every request."""

    owner: str
    declaration: Route | SocketRoute
    handler: Callable[..., Any]


def route(
    method: str,
    path: str,
    bucket: Bucket,
    *,
    credential: Credential = "user",
    status: int = 200,
    errors: Sequence[ErrorCode] = (),
    etag: bool = False,
    role: str | None = None,
    quota: Bucket | None = None,
) -> Callable[[F], F]:
    """Declare a method as a route. Its annotations are the request and reply types.

    It may take `user`, `body`, `query`, `request` and the path's parameters. One that returns None
    answers 204. With `etag`, a reply is tagged by its bytes unless the handler calls `revalidate`.
    An admin route with a `role` also takes the token of an account that a plugin vouches for.
    A `quota` is a second, slower bucket, which bounds what one caller can store.
    """
    return _declare(Route(method, path, bucket, credential, status, errors, etag, role, quota))


def socket(
    path: str,
    *,
    receives: Any,
    sends: Sequence[type[Struct]],
    messages: Bucket,
    max_bytes: int = 4096,
    limit_code: int = 1008,
) -> Callable[[F], F]:
    """Declare a method that takes a `Peer` and returns a `Listener` as a WebSocket.

    `receives` is a union of tagged structs, and `sends` lists the structs that go the other way.
    A socket that goes past `messages`, or past its address's sockets, closes with `limit_code`.
    """
    return _declare(SocketRoute(path, receives, sends, messages, max_bytes, limit_code))


def op(number: int, bucket: Bucket) -> Callable[[F], F]:
    """Declare a method as a gateway op, which clients send once they have identified.

    It may take `user`, and `body` for the frame's `d`. A refusal is sent back as `OP_ERROR`.
    """
    return _declare(Op(number, bucket))


def origin_replaces_vary(handler: F) -> F:
    """Mark a GET route whose `Vary` is `Origin` alone when an origin is echoed.

    The API fixes this value for the two table reads. Other routes add `Origin` to their own.
    """
    handler.__dict__["origin_replaces_vary"] = True
    return handler


def streamed(handler: F) -> F:
    """Mark a route whose reply may hold iterators in place of lists, and is sent in slices."""
    handler.__dict__["streamed"] = True
    return handler


def compressed(handler: F) -> F:
    """Mark a route whose reply is long and holds no secret, to send it with gzip."""
    handler.__dict__["compressed"] = True
    return handler


def never_waits(handler: F) -> F:
    """Mark the route for moves. Every other request waits for its caller's turn."""
    handler.__dict__["never_waits"] = True
    return handler


def declared(*resources: object) -> Iterator[tuple[Declaration, Callable[..., Any]]]:
    """The declared methods of these objects."""
    for resource in resources:
        for name, function in inspect.getmembers(type(resource), inspect.isfunction):
            if declaration := getattr(function, "declaration", None):
                yield declaration, getattr(resource, name)


def _declare(declaration: Declaration) -> Callable[[F], F]:
    def mark(function: F) -> F:
        function.__dict__["declaration"] = declaration
        return function

    return mark
