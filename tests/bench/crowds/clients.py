"""Clients that cost far less than the server: they look for bytes, and parse almost nothing."""

import asyncio
import json
import re
from random import Random

from oyunhane.kernel.testing.server import HANDSHAKE

PATIENCE = 60
PAGE_PATIENCE = 10
PAGE_READS = ("/table-games/games", "/room-themes", "/experiments")
TEXT, CLOSE = 0x81, 0x88


def head(method, path, headers):
    lines = [f"{method} {path} HTTP/1.1", "Host: bench", *map(": ".join, headers.items())]
    return "\r\n".join([*lines, "", ""]).encode()


class Socket(asyncio.Protocol):
    """Keeps what arrives only while an answer is awaited."""

    def __init__(self):
        self.open = True
        self.heard = bytearray()
        self._wanted = self._arrived = None

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        if self._wanted:
            start = max(0, len(self.heard) - len(self._wanted))
            self.heard += data
            if self.heard.find(self._wanted, start) >= 0:
                self._answer(True)
            elif self.heard.startswith(b"HTTP/1.1 503"):
                self.transport.abort()

    def connection_lost(self, error):
        self.open = False
        self._answer(False)

    async def exchange(self, data, wanted):
        """Send these bytes, and return all that came up to the `wanted` ones."""
        self.heard, self._wanted = bytearray(), wanted
        self._arrived = asyncio.get_running_loop().create_future()
        self.transport.write(data)
        if not (self.open and await self._arrived):
            raise ConnectionResetError
        heard, self.heard = self.heard, bytearray()
        return heard

    async def ask(self, op, data, wanted):
        return await self.exchange(frame(json.dumps({"op": op, "d": data}).encode()), wanted)

    def _answer(self, arrived):
        self._wanted = None
        if self._arrived and not self._arrived.done():
            self._arrived.set_result(arrived)


def frame(payload, opcode=TEXT):
    """Masked with zeros, which changes nothing."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([opcode]) + length + bytes(4) + payload


async def call(port, token, *requests):
    """Send `(method, path, body)` requests in turn on one connection. All must succeed."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        for method, path, body in requests:
            data = json.dumps(body).encode() if body else b""
            headers = {"Authorization": token, "Content-Length": str(len(data))}
            writer.write(head(method, f"/v1{path}", headers) + data)
            answer = await reader.readuntil(b"\r\n\r\n")
            assert answer.startswith(b"HTTP/1.1 200"), answer
            await reader.readexactly(int(re.search(rb"content-length: (\d+)", answer)[1]))
    finally:
        writer.close()


class Client:
    """One account on the gateway. `channel` is where it joins voice."""

    def __init__(self, port, token, channel=None):
        self.port, self.token, self.channel = port, token, channel
        self.socket = self.connection = self.ready_bytes = None

    async def greet(self):
        loop = asyncio.get_running_loop()
        _, self.socket = await loop.create_connection(Socket, "127.0.0.1", self.port)
        await self.socket.exchange(head("GET", "/gateway?v=1", HANDSHAKE), b'"op":10')

    async def identify(self, scope="channel"):
        asked = {"token": self.token, "scope": scope}
        self.ready_bytes = len(await self.socket.ask(2, asked, b'"table_game":'))

    async def connect(self, scope="channel"):
        await self.greet()
        await self.identify(scope)

    async def join(self):
        heard = await self.socket.ask(4, {"channel_id": self.channel}, b'"endpoint":null')
        self.connection = re.search(rb'"connection_id":"(\w+)","token"', heard)[1].decode()

    async def arrive(self, scope="channel"):
        await self.connect(scope)
        await self.join()

    async def come_back(self):
        """As the page does: back off, fail to resume, identify, read three routes and join."""
        rng, failures = Random(self.token), 0
        while True:
            await asyncio.sleep(min(3, 0.2 * 2**failures) * rng.uniform(0.5, 1))
            failures += 1
            try:
                async with asyncio.timeout(PAGE_PATIENCE):
                    await self.greet()
                    session = {"token": self.token, "session_id": "lost", "seq": 1}
                    await self.socket.ask(6, session, b'"op":9')
                    await self.identify()
                await call(self.port, self.token, *(("GET", path, None) for path in PAGE_READS))
                return await self.join()
            except OSError:
                self.socket.transport.abort()

    async def catch_up(self):
        await self.socket.ask(1, None, b'"op":11')

    async def leave(self):
        """Close with 1000, and wait for the server to end the connection."""
        try:
            await self.socket.exchange(frame((1000).to_bytes(2), CLOSE), b"\xff never")
        except ConnectionResetError:
            return


async def together(works):
    """Returns how many of them lost their connection."""
    async with asyncio.timeout(PATIENCE):
        outcomes = await asyncio.gather(*works, return_exceptions=True)
    failures = [each for each in outcomes if isinstance(each, Exception)]
    for failure in failures:
        if not isinstance(failure, OSError):
            raise failure
    return len(failures)
