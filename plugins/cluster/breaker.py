"""Bounding how many greenlets wait on a server, and for how long."""

from collections.abc import Iterator
from contextlib import contextmanager

from gevent.lock import Semaphore

from oyunhane.kernel import Unavailable

PATIENCE_SECONDS = 2


class Breaker:
    """Lets in so many callers at once. After a failure it lets in one, until one gets through.

    So a server that hangs holds up one caller at a time, and all the others get their 503 at once.
    """

    def __init__(self, server: str, width: int) -> None:
        self._server = server
        self._places = Semaphore(width)
        self._probed = False
        self._fault: str | None = None

    def enter(self) -> None:
        """Each call that returns needs its `leave`."""
        if not self._places.acquire(timeout=PATIENCE_SECONDS):
            raise Unavailable(self._fault or f"{self._server}: every connection is busy")

    def leave(self) -> None:
        self._places.release()

    @contextmanager
    def probing(self) -> Iterator[None]:
        """Wrap one exchange with the server."""
        probes = self._fault is not None
        if probes and self._probed:
            raise Unavailable(self._fault)
        self._probed |= probes
        try:
            yield
            self._fault = None
        finally:
            if probes:
                self._probed = False

    def trip(self, error: Exception) -> Unavailable:
        """Note a failure, and return what to raise for it."""
        cause = str(error).strip().partition("\n")[0]
        self._fault = f"{self._server}: {cause}"
        return Unavailable(self._fault)
