"""Writing to clients without ever blocking on one."""

import socket
from collections import deque
from collections.abc import Callable
from typing import Any

import gevent

from oyunhane.kernel.wire.reader import SocketReader

MAX_WRITERS_PER_PASS = 250


class WriteBatch:
    """Sends all that one pass of the event loop has written, in order, as the pass ends.

    A write wakes its reader, which costs more than the write. Done together they share that cost,
    and the moves of a busy pass run back to back on warm caches. What is for an audience goes
    `behind` the rest, and only so many of those go in a pass. So a crowd delays no player, and
    under load a socket that waits gets several messages in one write.

    No byte leaves before `flush_store` has returned. So all the commits of a pass share one flush
    of the disk, and nobody learns of one that a power cut could undo.
    """

    __slots__ = ("_ahead", "_behind", "_is_due", "_later", "_next_pass", "flush_store")

    def __init__(self, flush_store: Callable[[], None]) -> None:
        self.flush_store = flush_store
        loop = gevent.get_hub().loop
        self._later = loop.run_callback
        self._next_pass = loop.timer(0)
        self._ahead: list[SocketWriter] = []
        self._behind: deque[SocketWriter] = deque()
        self._is_due = False

    def add(self, writer: "SocketWriter", behind: bool) -> None:
        (self._behind if behind else self._ahead).append(writer)
        if not self._is_due:
            self._schedule()

    def _schedule(self) -> None:
        self._next_pass.stop()
        self._is_due = True
        self._later(self._flush)

    def _flush(self) -> None:
        self.flush_store()
        ahead, behind = self._ahead, self._behind
        self._ahead, self._is_due = [], False
        behind.extend(ahead[MAX_WRITERS_PER_PASS:])
        for writer in ahead[:MAX_WRITERS_PER_PASS]:
            writer.send()
        for _ in range(min(len(behind), MAX_WRITERS_PER_PASS)):
            behind.popleft().send()
        if behind:
            self._next_pass.start(self._schedule)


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

    def write(self, data: bytes, behind: bool = False) -> None:
        if not (behind and self.unsent):
            self._batch.add(self, behind)
        self.unsent += data

    def end(self, last: bytes) -> None:
        """Send these last bytes, and then shut the writing side."""
        self._ending = True
        self.write(last)

    def flush(self) -> None:
        """Send now, ahead of the batch."""
        self._batch.flush_store()
        self.send()

    def send(self) -> None:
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
        if self.unsent:
            gevent.sleep(0)  # The batch goes first, so that this shares its flush of the store.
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
                self._batch.flush_store()
                sent = self._reader.sock.send(self.unsent)
                self.unsent = self.unsent[sent:]
        except OSError:
            self.drop()
        self._drainer = None
        if self._ending:
            self._reader.shut(socket.SHUT_WR)
