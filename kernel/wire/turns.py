"""Sharing the event loop fairly among all the work that can wait."""

from collections import OrderedDict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import Any

import gevent
from gevent.hub import Waiter

from oyunhane.kernel.errors import UNAVAILABLE

SLICE_SECONDS = 0.005
LEAST_SHARE = 0.25
MAX_SLICE_SECONDS = 0.025
MAX_CROWD_RUNNING = 4
MAX_CROWD_WAIT_SECONDS = 5

_caller = ContextVar("caller", default="")


class Queue:
    """Waiting greenlets, served one for each caller in rotation."""

    def __init__(self) -> None:
        self.callers: OrderedDict[str, deque[tuple[float, Any]]] = OrderedDict()
        self.last_wait = 0.0

    def add(self, caller: str, waiter: Any, *, first: bool) -> None:
        own = self.callers.setdefault(caller, deque())
        (own.appendleft if first else own.append)((monotonic(), waiter))

    def pop(self) -> Any:
        caller, own = self.callers.popitem(last=False)
        since, waiter = own.popleft()
        if own:
            self.callers[caller] = own
        self.last_wait = monotonic() - since if self.callers else 0
        return waiter


class Turns:
    """Each pass of the loop handles what is ready, such as moves, and then one slice of the queues.

    All who are coming or going share the crowd's queue, which alternates with everybody else's.
    """

    simulated = False

    def __init__(self) -> None:
        self._loop = loop = gevent.get_hub().loop
        self._timer = loop.timer(0, priority=loop.MINPRI)
        self._others, self._crowd = Queue(), Queue()
        self._order = deque([self._others, self._crowd])
        self._crowd_running = 0
        self._asked_at: float | None = None
        self._slice_ends_at = 0.0

    @contextmanager
    def turn(self, caller: str, *, crowd: bool = False, refusable: bool = False) -> Iterator[None]:
        if refusable and self._crowd.last_wait > MAX_CROWD_WAIT_SECONDS:
            error = UNAVAILABLE("Too many are arriving at once. Try again shortly.")
            error.headers["Retry-After"] = str(MAX_CROWD_WAIT_SECONDS)
            raise error
        self._wait(self._crowd if crowd else self._others, caller, first=False)
        _caller.set(caller)
        # On shared storage work yields, and a crowd must not queue for every connection to it.
        self._crowd_running += crowd
        try:
            yield
        finally:
            self._crowd_running -= crowd
            if crowd:
                self._ask_for_slice()

    def pause(self) -> None:
        """What has begun goes before its caller's other work, so few things are half done."""
        if monotonic() >= self._slice_ends_at:
            self._wait(self._others, _caller.get(), first=True)

    def wait_for_pass(self) -> None:
        if self._loop.pendingcnt:  # Sockets and timers of this pass that are yet to run.
            gevent.sleep(0)  # Runs with the loop's callbacks, which come before its next poll.

    def _wait(self, queue: Queue, caller: str, *, first: bool) -> None:
        waiter = Waiter()
        queue.add(caller, waiter, first=first)
        self._ask_for_slice()
        waiter.get()

    def _ask_for_slice(self) -> None:
        if self._asked_at is None and any(map(self._can_serve, self._order)):
            self._asked_at = monotonic()
            self._timer.start(self._run_slice)

    def _run_slice(self) -> None:
        """Runs in the hub, to which each greenlet comes back when it next waits for anything."""
        now = monotonic()
        # However busy moves keep the loop, the queues still get a share of it.
        share = (now - (self._asked_at or now)) * LEAST_SHARE
        self._slice_ends_at = now + min(max(SLICE_SECONDS, share), MAX_SLICE_SECONDS)
        while monotonic() < self._slice_ends_at and (
            queue := next(filter(self._can_serve, self._order), None)
        ):
            if queue is self._order[0]:
                self._order.rotate()
            queue.pop().switch(None)
        self._timer.stop()
        self._asked_at, self._slice_ends_at = None, 0
        self._ask_for_slice()

    def _can_serve(self, queue: Queue) -> bool:
        is_full = queue is self._crowd and self._crowd_running >= MAX_CROWD_RUNNING
        return bool(queue.callers) and not is_full
