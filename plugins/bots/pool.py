"""The low-priority processes in which bots search. Each starts when it is first needed."""

import logging
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf

import gevent
import msgspec
from gevent.subprocess import PIPE, Popen

from oyunhane.kernel import Clock, Decision
from oyunhane.plugins.bots.process import Answer, Work, perform

log = logging.getLogger("oyunhane.bots")

Answered = Callable[[Answer], object]

WAITING_PER_PROCESS = 8
NICENESS = 19
# On a busy machine a process starts slowly. It outlives its first searches, or it would never run.
HUNG_SECONDS = 10
STARTING_SECONDS = 60
FULL_WARNING_MS = 60_000


class InlinePool:
    """Searches on the clock's own timer, so that a server on a fake clock replays from its seed."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def ask(self, decision: Decision, until: int, answered: Answered) -> bool:
        self.ask_behind(decision.make, answered)
        return True

    def ask_behind(self, work: Work, answered: Answered) -> None:
        self._clock.call_at(0, lambda: answered(msgspec.json.decode(perform(work))))


class ProcessPool:
    def __init__(self, size: int, clock: Clock) -> None:
        self._clock = clock
        self._idle = [_Process() for _ in range(size)]
        self._most_waiting = size * WAITING_PER_PROCESS
        self._waiting: deque[tuple[bytes, float, Answered]] = deque()
        self._behind: deque[tuple[bytes, float, Answered]] = deque()
        self._warn_at = 0

    def ask(self, decision: Decision, until: int, answered: Answered) -> bool:
        """Start a search, or return False if too many wait. It is wanted no later than `until`.

        `answered` is later given the action as JSON data, or None if the search failed.
        """
        if len(self._waiting) >= self._most_waiting:
            if self._clock.now() >= self._warn_at:
                self._warn_at = self._clock.now() + FULL_WARNING_MS
                log.warning("the bots' pool is full, so some play weaker moves; see bots.processes")
            return False
        self._waiting.append((pickle.dumps(decision.make), until, answered))
        self._wake()
        return True

    def ask_behind(self, work: Work, answered: Answered) -> None:
        """Start work that waits, however long, for as long as any search does."""
        self._behind.append((pickle.dumps(work), inf, answered))
        self._wake()

    def _wake(self) -> None:
        if self._idle:
            gevent.spawn(self._work, self._idle.pop())

    def _work(self, process: "_Process") -> None:
        try:
            while queue := self._waiting or self._behind:
                question, until, answered = queue.popleft()
                if self._clock.now() < until:
                    self._clock.call_at(0, partial(answered, process.answer(question)))
        finally:
            self._idle.append(process)


class _Process:
    """One process, in a group of its own with any engine that it starts."""

    def __init__(self) -> None:
        self._child: Popen | None = None

    def answer(self, question: bytes) -> Answer:
        if self._child and self._child.poll() is not None:
            self._kill()
        try:
            child = self._child or self._start()
            with gevent.Timeout(HUNG_SECONDS, TimeoutError):
                child.stdin.write(pickle.dumps(question))
                child.stdin.flush()
                answer: Answer = msgspec.json.decode(child.stdout.readline(), type=Answer)
        except (OSError, msgspec.DecodeError) as error:
            log.warning("a bots' process was lost and will be replaced: %s", type(error).__name__)
            self._kill()
            return None
        return answer

    def _start(self) -> Popen:
        """The server's secrets are left out of its environment, which engines inherit."""
        self._child = child = Popen(
            [sys.executable, "-P", "-c", "from oyunhane.plugins.bots.process import main; main()"],
            stdin=PIPE,
            stdout=PIPE,
            process_group=0,
            env={
                name: text for name, text in os.environ.items() if not name.startswith("OYUNHANE_")
            },
        )
        os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
        with gevent.Timeout(STARTING_SECONDS, TimeoutError):
            child.stdout.readline()
        return child

    def _kill(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            with suppress(OSError), child:  # This closes its pipes and collects it.
                pass
