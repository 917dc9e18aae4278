"""Writing to clients without ever blocking on one."""

import socket
from collections import deque
from typing import Any

import gevent

from oyunhane.kernel.wire.reader import SocketReader

MAX_WRITERS_PER_PASS = 250


class WriteBatch:
    """Sends all that one pass of the event loop has written, in order, as the pass ends.

    A write wakes its reader, which costs more than the write. Done together they share that cost,
    and the moves of a busy pass run back to back on warm caches. Moves come first in a pass, so
    what is left over for later passes is the tail of an event for a crowd.
    """

    __slots__ = ("_later", "_left_over", "_next_pass", "_writers")

    def __init__(self) -> None:
        loop = gevent.get_hub().loop
        self._later = loop.run_callback
        self._next_pass = loop.timer(0)
        self._writers: list[SocketWriter] = []
        self._left_over: deque[SocketWriter] = deque()

    def add(self, writer: "SocketWriter") -> None:
        if not self._writers:
            self._later(self._flush)
        self._writers.append(writer)

    def _flush(self) -> None:
        writers, self._writers = self._writers, []
        if len(writers) > MAX_WRITERS_PER_PASS:
            self._left_over.extend(writers[MAX_WRITERS_PER_PASS:])
            del writers[MAX_WRITERS_PER_PASS:]
            self._next_pass.start(self._flush_left_over)
        for writer in writers:
            writer.flush()

    def _flush_left_over(self) -> None:
        for _ in range(min(len(self._left_over), MAX_WRITERS_PER_PASS)):
            self._left_over.popleft().flush()
        if self._left_over:
            self._next_pass.start(self._flush_left_over)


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
                self.flush()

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
