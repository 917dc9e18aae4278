"""Writing to clients without ever waiting for one."""

import socket
from typing import Any

import gevent

from oyunhane.kernel.wire.inlet import Inlet


class Batch:
    """Sends all that one turn of the event loop has written, in order, as the turn ends.

    A write wakes its reader, which costs more than the write. Done together they share that cost,
    and the moves of a busy turn run back to back on warm caches.
    """

    __slots__ = ("_later", "_outlets")

    def __init__(self) -> None:
        self._later = gevent.get_hub().loop.run_callback
        self._outlets: list[Outlet] = []

    def add(self, outlet: "Outlet") -> None:
        if not self._outlets:
            self._later(self._flush)
        self._outlets.append(outlet)

    def _flush(self) -> None:
        outlets, self._outlets = self._outlets, []
        for outlet in outlets:
            outlet.flush()


class Outlet:
    """What a client does not take at once stays in `unsent`, and a drainer waits for it."""

    __slots__ = ("_batch", "_drainer", "_ending", "_inlet", "_raw", "unsent")

    def __init__(self, inlet: Inlet, batch: Batch) -> None:
        self.unsent = b""
        self._inlet = inlet
        self._batch = batch
        self._raw = inlet.raw
        self._drainer: Any = None
        self._ending = False

    def write(self, data: bytes) -> None:
        if not self.unsent:
            self._batch.add(self)
        self.unsent += data

    def end(self, last: bytes) -> None:
        """Shut the writing side, once this has left too."""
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
            self._inlet.shut(socket.SHUT_WR)

    def wait(self) -> None:
        """Until everything has left, or the client is dropped."""
        while self.unsent:
            if self._drainer:
                self._drainer.join()
            else:
                gevent.sleep(0)

    def drop(self) -> None:
        """Give up on the client. This also wakes the reader and the drainer."""
        self.unsent = b""
        self._inlet.shut(socket.SHUT_RDWR)

    def _drain(self) -> None:
        try:
            while self.unsent:
                sent = self._inlet.sock.send(self.unsent)
                self.unsent = self.unsent[sent:]
        except OSError:
            self.drop()
        self._drainer = None
        if self._ending:
            self._inlet.shut(socket.SHUT_WR)
