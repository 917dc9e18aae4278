"""A circuit breaker, which limits how many greenlets wait on a server and for how long."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from gevent.event import Event

from oyunhane.kernel import Unavailable

TIMEOUT_SECONDS = 2


class Breaker:
    """Admits `max_callers` at once. After a failure it admits one at a time, until one succeeds.

    A server that hangs therefore delays one caller at a time, and the others get 503 at once.
    """

    def __init__(self, server: str, max_callers: int) -> None:
        self._server = server
        self._free = max_callers
        self._waiting: deque[Event] = deque()
        self._probe_running = False
        self._failure: str | None = None

    def acquire(self) -> None:
        """Wait in line for a slot. Unless this raises, the caller must `release` it.

        gevent's semaphore lets a newcomer go first, so under load some would never get a slot.
        """
        if self._free:
            self._free -= 1
            return
        self._waiting.append(turn := Event())
        try:
            turn.wait(TIMEOUT_SECONDS)
            if not turn.is_set():
                raise Unavailable(self._failure or f"{self._server}: every connection is busy")
        except BaseException:
            if turn.is_set():
                self.release()
            else:
                self._waiting.remove(turn)
            raise

    def release(self) -> None:
        if self._waiting:
            self._waiting.popleft().set()
        else:
            self._free += 1

    @contextmanager
    def probing(self) -> Iterator[None]:
        """Wrap a call to the server. After a failure, it is refused while another is running."""
        is_probe = self._failure is not None
        if is_probe and self._probe_running:
            raise Unavailable(self._failure)
        self._probe_running |= is_probe
        try:
            yield
            self._failure = None
        finally:
            if is_probe:
                self._probe_running = False

    def trip(self, error: Exception) -> Unavailable:
        """Record a failure, and return the exception to raise for it."""
        cause = str(error).strip().partition("\n")[0]
        self._failure = f"{self._server}: {cause}"
        return Unavailable(self._failure)
