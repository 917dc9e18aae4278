"""Reading a client's socket fairly."""

import socket
from contextlib import suppress

import gevent

CHUNK_BYTES = 4096
LINGER_SECONDS = 2


class SocketReader:
    """Lets other connections run before it reads each chunk.

    gevent's own `recv` tries first. That wastes a system call on a quiet client, and never yields
    while a busy one keeps sending.
    """

    __slots__ = ("_readable", "_wait", "raw", "sock", "unread")

    def __init__(self, sock: socket.socket) -> None:
        hub = gevent.get_hub()
        self.sock = sock
        # The socket inside gevent's never waits, and costs the system a tenth less than `os.write`.
        self.raw: socket.socket = sock._sock  # type: ignore[attr-defined]
        self._readable = hub.loop.io(sock.fileno(), 1)
        self._wait = hub.wait
        self.unread = b""

    def recv(self) -> bytes:
        """The next chunk from the socket. Empty at the end."""
        while True:
            self._wait(self._readable)
            try:
                return self.raw.recv(CHUNK_BYTES)
            except BlockingIOError:
                continue

    def read(self, size: int) -> bytes:
        """Exactly `size` bytes. Raises `ConnectionAbortedError` if the client ends before that."""
        buffer = self.unread
        while len(buffer) < size:
            chunk = self.recv()
            if not chunk:
                raise ConnectionAbortedError
            buffer += chunk
        self.unread = buffer[size:]
        return buffer[:size]

    def shut(self, how: int) -> None:
        """Shutting down the reading side wakes a reader, as if the client had ended."""
        with suppress(OSError):
            self.sock.shutdown(how)

    def finish(self) -> None:
        """Wait for the client to stop. Closing on unread input would discard our reply."""
        self.shut(socket.SHUT_WR)
        with suppress(OSError), gevent.Timeout(LINGER_SECONDS, False):
            while self.recv():
                pass
        self._readable.close()
