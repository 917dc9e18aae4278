"""Time, and the work that waits on it. Tests pass a fake."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Clock(Protocol):
    def now(self) -> int:
        """Milliseconds since 1970."""

    def call_at(self, at: int, work: Callable[[], object]) -> Callable[[], None]:
        """Run `work` in the background at a time. Call what this returns to cancel it."""

    def pause(self) -> None:
        """Let others run, if it is time. Long work calls this often, never in a transaction."""

    def in_thread(self, work: Callable[[], T]) -> T:
        """Wait for work that releases the GIL, while the server goes on. 503 if too much waits."""


class Loop(Protocol):
    """Sharing the event loop. Plugins need only the clock's `pause` and `in_thread`."""

    simulated: bool

    def wait_for_pass(self) -> None:
        """Let all the work that is ready now run first. This waits for nothing that comes later."""

    def turn(
        self, caller: str, *, crowd: bool = False, refusable: bool = False
    ) -> AbstractContextManager[None]:
        """Run a block behind moves, and in rotation with the work of other callers.

        `crowd` is for coming and going. `refusable` gets 503 while a crowd waits too long.
        """


class Job(Struct, frozen=True):
    """Work that every node repeats. `seconds` is the rest between one run and the next.

    With `one_node`, only one of the live nodes runs it. Two can overlap as a node comes or goes.

    A job first runs one period after the start. One that fails runs again all the same.
    """

    seconds: float
    run: Callable[[], object]
    one_node: bool = False


class Outage(Struct, frozen=True):
    """A stretch of time in which nobody could play. Outages are numbered from 1."""

    number: int
    began_at: int
    ended_at: int
