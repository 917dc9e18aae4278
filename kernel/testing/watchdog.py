"""Stops a game whose code never returns."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile
from traceback import walk_stack
from types import FrameType

MAX_CALL_SECONDS = 10.0
TICK_SECONDS = 0.1
MAX_FRAMES_SHOWN = 5
DEBUGGERS = frozenset({"bdb", "pydevd"})


class CallTimeout(BaseException):
    """Says where a game was stopped. A game's `except Exception` does not catch it."""


class _Watchdog:
    """Looks at the stack on every tick, and counts the ticks that find the same call running."""

    def __init__(self, caller: str) -> None:
        self._caller = caller
        self.problem: str | None = None
        self._call: FrameType | None = None
        self._ticks = 0

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        frames = _game_frames(frame, self._caller)
        if not frames:
            return
        self._ticks = self._ticks + 1 if frames[0] is self._call else 1
        self._call = frames[0]
        if self.problem is None and self._ticks * TICK_SECONDS >= MAX_CALL_SECONDS:
            self.problem = _describe(frames)
        if self.problem:  # Raised on every later tick too, in case a bare `except` caught it.
            raise CallTimeout(self.problem)


@contextmanager
def limit_calls(caller: str = __package__) -> Iterator[None]:
    """Raise `CallTimeout` if one call into a game takes too long. Any earlier alarm is paused.

    `caller` is the package that calls the game, and whose own work is not timed.

    Only a signal can interrupt a sleep or a regular expression. Python handles signals in the main
    thread alone, and Windows has no timer signal, so elsewhere there is no limit.
    """
    if threading.current_thread() is not threading.main_thread() or sys.platform == "win32":
        yield
        return
    watchdog = _Watchdog(caller)
    earlier_handler = signal.signal(signal.SIGALRM, watchdog.tick)
    earlier_timer = signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS, TICK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *earlier_timer)
        signal.signal(signal.SIGALRM, earlier_handler)
    if watchdog.problem:
        raise CallTimeout(watchdog.problem)


def _game_frames(innermost: FrameType | None, caller: str) -> list[FrameType]:
    """The running frames of the game's own code, outermost first. Empty at a breakpoint."""
    stack = [frame for frame, _ in walk_stack(innermost)][::-1]
    if any(_module(frame) in DEBUGGERS for frame in stack):
        return []
    return [
        frame
        for frame in dropwhile(lambda f: not _module(f).startswith(caller), stack)
        if not _module(frame).startswith(("oyunhane.kernel", caller))
        and _module(frame).partition(".")[0] not in sys.stdlib_module_names
    ]


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _describe(frames: list[FrameType]) -> str:
    lines = [f"{f.f_code.co_name}() ({f.f_code.co_filename}:{f.f_lineno})" for f in frames[::-1]]
    where = ", called from ".join(list(dict.fromkeys(lines))[:MAX_FRAMES_SHOWN])
    call = frames[0].f_code.co_name
    return f"{call}() did not return in {MAX_CALL_SECONDS:g} seconds, and was stopped in {where}"
