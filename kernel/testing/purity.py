"""Checks that each call to a game is pure, as the contract requires."""

import gc
import os
import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import date
from functools import partial
from itertools import islice
from traceback import extract_tb, walk_stack
from types import FrameType
from typing import Any, NamedTuple

import msgspec

from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.contract.results import RuleViolation

# The name of each method's first argument, for messages. `start` takes only the random source.
FIRST_ARGUMENTS = {
    "start": "",
    "turn": "state",
    "apply": "state",
    "result": "state",
    "view": "state",
    "expire": "state",
    "redeal": "state",
    "supports": "action",
    "actions": "view",
    "bot": "view",
    "out": "state",
    "remove": "state",
    "deal_events": "state",
    "action_events": "state",
    "change_events": "state",
    "sides": "",
    "standing": "state",
    "default_options": "options",
    "check_options": "",
    "for_table": "",
    "state_of": "view",
    "judge": "state",
    "luck": "state",
}
NARRATING = ("deal_events", "action_events", "change_events")
MAX_ACTIONS = 1_000_000
MAX_EVENTS = 10_000
CLOCKS = ("time", "monotonic", "perf_counter", "process_time", "thread_time", "clock_gettime")
RANDOM_SOURCES = ("urandom", "random", "getrandbits", "seed")
IMPURE_FUNCTIONS = frozenset(
    (*CLOCKS, *(f"{clock}_ns" for clock in CLOCKS), "now", "utcnow", "today", *RANDOM_SOURCES)
)


class ContractViolation(Exception):
    """What a game did wrong, in a sentence."""


class Narration(NamedTuple):
    """A call for events. The last argument is the state that they lead to."""

    method: str
    arguments: tuple[Any, ...]
    events: list[Event]


class PurityChecker:
    """Wraps a game. With `traced`, which is slow, it also detects clocks and other randomness.

    `narrations` collects the calls that asked for events.
    """

    def __init__(self, game: Game[Any, Any], traced: bool) -> None:
        self.game = game
        self._traced = traced
        self.narrations: list[Narration] = []

    def __getattr__(self, name: str) -> Any:
        member = getattr(self.game, name)
        if name in FIRST_ARGUMENTS:
            member = vars(self)[name] = partial(self.call, name, member)
        return member

    def call(self, name: str, method: Callable[..., Any], *arguments: Any) -> Any:
        given = [argument for argument in arguments if not isinstance(argument, random.Random)]
        before = encode(given, f"the {FIRST_ARGUMENTS[name]}")
        try:
            with _tracing(name) if self._traced else nullcontext():
                answer = method(*arguments)
                if name in NARRATING:
                    answer = _list_events(name, answer)
                    self.narrations.append(Narration(name, arguments, answer))
                return _list_actions(answer) if name == "actions" else answer
        except (RuleViolation, ContractViolation):
            raise
        except Exception as error:
            raise ContractViolation(f"{name}() raised {describe(error)}") from error
        finally:
            if encode(given, f"the {FIRST_ARGUMENTS[name]}") != before:
                raise ContractViolation(
                    f"{name}() changed the {FIRST_ARGUMENTS[name]} that it was given"
                )


def encode(value: Any, what: str) -> bytes:
    try:
        return msgspec.json.encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise ContractViolation(f"{what} cannot be encoded as JSON: {error}") from error


def describe(error: Exception) -> str:
    frame = extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({frame.filename}:{frame.lineno})"


def _list_actions(actions: Iterable[Any]) -> list[Any]:
    """An endless iterator would fill memory before the watchdog could stop it."""
    listed = list(islice(actions, MAX_ACTIONS + 1))
    if len(listed) > MAX_ACTIONS:
        raise ContractViolation(f"actions() lists more than {MAX_ACTIONS:,} actions")
    return listed


def _list_events(method: str, events: Iterable[Any]) -> list[Event]:
    listed = list(islice(events, MAX_EVENTS + 1))
    if len(listed) > MAX_EVENTS:
        raise ContractViolation(f"{method}() tells more than {MAX_EVENTS:,} events")
    for event in listed:
        if not isinstance(event, Event):
            raise ContractViolation(f"{method}() gave {event!r:.200}, which is not an Event")
        try:
            msgspec.json.decode(encode(event, f"an event of {method}()"), type=Event)
        except msgspec.ValidationError as error:
            raise ContractViolation(f"{method}() gave a malformed event: {error}") from error
    return listed


@contextmanager
def _tracing(method: str) -> Iterator[None]:
    """A profiler sees `from time import time` and `datetime.now`, which patching would miss."""
    impurities: list[str] = []

    def on_call(frame: FrameType, event: str, called: Any) -> None:
        if (
            event == "c_call"
            and called.__name__ in IMPURE_FUNCTIONS
            and (impurity := _impurity(called))
        ):
            impurities.append(f"{impurity} ({_caller(frame)})")

    # Garbage collection runs other libraries' callbacks, and some of those read a clock.
    collecting = gc.isenabled()
    gc.disable()
    sys.setprofile(on_call)
    try:
        yield
    finally:
        sys.setprofile(None)
        if collecting:
            gc.enable()
        if impurities:
            raise ContractViolation(f"{method}() {impurities[0]}")


def _caller(frame: FrameType) -> str:
    """The nearest calling line outside the standard library. This module always supplies one."""
    return next(
        f"{caller.f_code.co_filename}:{line}"
        for caller, line in walk_stack(frame)
        if caller.f_globals.get("__name__", "").partition(".")[0] not in sys.stdlib_module_names
    )


def _impurity(called: Any) -> str | None:
    owner = called.__self__
    if owner is time or (isinstance(owner, type) and issubclass(owner, date)):
        return f"reads the clock, with {owner.__name__}.{called.__name__}()"
    if called is os.urandom:
        return "takes randomness from `secrets` or `os.urandom`, not from `rng`"
    if owner is random.random.__self__:  # type: ignore[attr-defined]
        return "takes randomness from the `random` module, not from `rng`"
    return None
