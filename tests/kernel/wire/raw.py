"""A client that writes its own bytes, for what no well-behaved library would send."""

import json
import socket
import struct
from http.client import parse_headers

from oyunhane.kernel.testing.clients import Response
from oyunhane.kernel.testing.server import HANDSHAKE
from tests.support.live import PATIENCE

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10


def frame(payload=b"", opcode=TEXT, *, fin=True, mask=b"\x12\x34\x56\x78", reserved=0, size=None):
    """`size` is the length to claim, and an empty `mask` leaves the frame unmasked."""
    size, masked = len(payload) if size is None else size, 0x80 if mask else 0
    if size < 126:
        length = bytes([masked | size])
    elif size < 2**16:
        length = bytes([masked | 126]) + size.to_bytes(2)
    else:
        length = bytes([masked | 127]) + size.to_bytes(8)
    if mask:
        payload = bytes(byte ^ mask[index % 4] for index, byte in enumerate(payload))
    return bytes([fin << 7 | reserved << 4 | opcode]) + length + mask + payload


def read_frames(stream):
    """The server's frames as `(opcode, payload)`, until it stops."""
    while len(head := stream.read(2)) == 2:
        assert (head[0] >> 4, head[1] >> 7) == (0b1000, 0), "final, and not masked"
        size = head[1] if head[1] < 126 else int.from_bytes(stream.read(2 if head[1] == 126 else 8))
        yield head[0] & 15, stream.read(size)


def head(method, path, headers=None):
    lines = [f"{name}: {value}" for name, value in {"Host": "127.0.0.1", **(headers or {})}.items()]
    return "\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode("latin-1")


class Raw:
    """One connection to a `LiveServer`."""

    def __init__(self, server, data=b""):
        self.socket = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
        self.stream = self.socket.makefile("rb")
        self.frames = read_frames(self.stream)
        self.send = self.socket.sendall
        self.send(data)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        """Resets, so that the server need not work through what is left of a flood."""
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.stream.close()
        self.socket.close()

    @classmethod
    def gateway(cls, server, person=None, headers=None):
        """A socket that has read Hello, and with a `person` READY."""
        raw = cls(server, head("GET", "/gateway?v=1", HANDSHAKE | (headers or {})))
        assert raw.response().status == 101
        assert raw.message()["op"] == 10
        if person:
            raw.send(frame(json.dumps({"op": 2, "d": {"token": person.credential}}).encode()))
            assert raw.message()["t"] == "READY"
        return raw

    def response(self):
        status = int(self.stream.readline().split()[1])
        headers = {name.lower(): value for name, value in parse_headers(self.stream).items()}
        return Response(status, headers, self.stream.read(int(headers.get("content-length", 0))))

    def message(self):
        return json.loads(next(self.frames)[1])

    def close_code(self):
        """None if the connection ends with no close frame."""
        closes = (payload for opcode, payload in self.frames if opcode == CLOSE)
        return next((int.from_bytes(payload[:2]) for payload in closes), None)
