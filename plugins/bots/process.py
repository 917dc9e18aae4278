"""One process of the bots' pool. It reads pickled work, and answers each with a line of JSON."""

import logging
import os
import pickle
import signal
import sys
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any

import msgspec

from oyunhane.kernel import log_to_stderr

log = logging.getLogger("oyunhane.bots")

Work = Callable[[], object]
Answer = dict[str, Any] | None


def perform(work: Work) -> bytes:
    """What the work gives, as JSON, or `null` if it failed."""
    try:
        return msgspec.json.encode(work())
    except Exception:
        log.exception("a search failed in the pool")
        return b"null"


def main() -> None:
    log_to_stderr("warning")
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A game that prints must spoil no answer.
    questions: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[questions], daemon=True).start()
    answers.write(b"ready\n")
    while True:
        try:
            work = pickle.loads(questions.get())
        except Exception:
            log.exception("a search could not be read in the pool")
            answers.write(b"null\n")
        else:
            answers.write(perform(work) + b"\n")


def _listen(questions: SimpleQueue[bytes]) -> None:
    """The pipe closes however the server ends. This process then goes at once, with its engines."""
    try:
        while True:
            questions.put(pickle.load(sys.stdin.buffer))
    finally:
        os.killpg(os.getpid(), signal.SIGKILL)
