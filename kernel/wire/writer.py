"""Writing to clients without ever blocking on one."""

import socket
from typing import Any

import gevent

from oyunhane.kernel.wire.reader import SocketReader


class WriteBatch:
    """Sends all that one turn of the event loop has written, in order, as the turn ends.

    A write wakes its reader, which costs more than the write. Done together they share that cost,
    and the moves of a busy turn run back to back on warm caches.
    """

    __slots__ = ("_later", "_writers")

    def __init__(self) -> None:
        self._later = gevent.get_hub().loop.run_callback
        self._writers: list[SocketWriter] = []

    def add(self, writer: "SocketWriter") -> None:
        if not self._writers:
            self._later(self._flush)
        self._writers.append(writer)

    def _flush(self) -> None:
        writers, self._writers = self._writers, []
        for writer in writers:
            writer.flush()


class SocketWriter:
    """What a client does not take at once stays in `unsent`, and a greenlet sends it later."""

    __slots__ = ("_batch", "_drainer", "_ending", "_raw", "_reader", "unsent")

    def __init__(self, reader: SocketReader, batch: WriteBatch) -> None:
        self.unsent = b""
        self._reader = reader
        self._batch = batch
        self._raw = reader.raw
        self._drainer: Any = None
        self._ending = False

    def write(self, data: bytes) -> None:
        if not self.unsent:
            self._batch.add(self)
        self.unsent += data

    def end(self, last: bytes) -> None:
        """Send these last bytes, and then shut the writing side."""
        self._ending = True
        self.write(last)

    def flush(self) -> None:
        if self._drainer or not self.unsent:
            return
        try:
            self.unsent = self.unsent[self._raw.send(self.unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self.drop()
        if self.unsent:
            self._drainer = gevent.spawn(self._drain)
        elif self._ending:
            self._reader.shut(socket.SHUT_WR)

    def wait(self) -> None:
        """Wait until everything has been sent, or the client is dropped."""
        while self.unsent:
            if self._drainer:
                self._drainer.join()
            else:
                gevent.sleep(0)

    def drop(self) -> None:
        """Give up on the client. This also wakes the reader and the drainer."""
        self.unsent = b""
        self._reader.shut(socket.SHUT_RDWR)

    def _drain(self) -> None:
        try:
            while self.unsent:
                sent = self._reader.sock.send(self.unsent)
                self.unsent = self.unsent[sent:]
        except OSError:
            self.drop()
        self._drainer = None
        if self._ending:
            self._reader.shut(socket.SHUT_WR)
