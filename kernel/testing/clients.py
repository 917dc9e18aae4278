"""A test's HTTP client and its end of a socket."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

Headers = Mapping[str, str]


@dataclass
class Response:
    """`headers` is by lower-case name."""

    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body) if self.body else None

    @property
    def refusal(self) -> tuple[Any, ...]:
        """The status and code, and the reason if there is one."""
        body = self.json if self.status >= 400 else {}
        return (self.status, *(body[key] for key in ("code", "reason") if key in body))

    @property
    def fault(self) -> Any:
        """The path that an INVALID_FORM_BODY names."""
        assert self.refusal == (400, "INVALID_FORM_BODY"), self.body
        return self.json["errors"][0]["path"]

    def ok(self, *statuses: int) -> Any:
        """The JSON body. Fails the test unless the status is a success, or one of these."""
        assert self.status in (statuses or (200, 201, 204)), (self.status, self.body)
        return self.json


class Socket(ABC):
    """`frames` holds those that the test has not taken yet, and `heard` the bytes of all."""

    def __init__(self) -> None:
        self.heard: list[bytes] = []
        self.frames: list[Any] = []
        self.close_code: int | None = None

    def send(self, message: Any) -> None:
        """A string goes as a text frame and bytes as a binary one. Anything else goes as JSON."""
        self._send(message if isinstance(message, str | bytes) else json.dumps(message))

    def take(self, **fields: Any) -> Any:
        """The oldest frame with these fields. On a real network, this waits for it."""
        while True:
            for frame in self.frames:
                if fields.items() <= frame.items():
                    self.frames.remove(frame)
                    return frame
            assert self._wait(), f"no {fields} in {self.frames}; close code {self.close_code}"

    def closed(self) -> int | None:
        """The code with which the server closed. On a real network, this waits for it."""
        while self._wait():
            pass
        return self.close_code

    def event(self, name: str) -> Any:
        """Take the oldest dispatch of this name, and return its data."""
        return self.take(t=name)["d"]

    def events(self, name: str) -> list[Any]:
        """Take all the dispatches of this name that have arrived, and return their data."""
        found = [frame["d"] for frame in self.frames if frame.get("t") == name]
        self.frames = [frame for frame in self.frames if frame.get("t") != name]
        return found

    def _hear(self, data: bytes) -> None:
        self.heard.append(data)
        self.frames.append(json.loads(data))

    @abstractmethod
    def _send(self, message: str | bytes) -> None: ...

    @abstractmethod
    def _wait(self) -> bool:
        """Wait for one more frame. False if none can come."""


class Transport(Protocol):
    def request(
        self, method: str, path: str, body: bytes | None = None, headers: Headers | None = None
    ) -> Response: ...

    def connect(self, path: str, headers: Headers | None = None) -> Socket: ...


class Caller:
    """Sends requests with one credential. `heard` keeps the bytes of every reply."""

    def __init__(self, server: Transport, credential: str | None = None) -> None:
        self.server = server
        self.credential = credential
        self.heard: list[bytes] = []

    def call(
        self, method: str, path: str, body: Any = None, headers: Headers | None = None
    ) -> Response:
        """`path` goes after /v1. A body of bytes is sent as it is."""
        sent = {"Authorization": self.credential} if self.credential else {}
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        response = self.server.request(method, f"/v1{path}", data, {**sent, **(headers or {})})
        self.heard.append(response.body)
        return response

    def get(self, path: str, headers: Headers | None = None) -> Response:
        return self.call("GET", path, None, headers)

    def post(self, path: str, body: Any = None) -> Response:
        return self.call("POST", path, body)

    def put(self, path: str, body: Any = None) -> Response:
        return self.call("PUT", path, body)

    def patch(self, path: str, body: Any) -> Response:
        return self.call("PATCH", path, body)

    def delete(self, path: str) -> Response:
        return self.call("DELETE", path)
