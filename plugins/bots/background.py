"""The pool as other plugins use it: `host.service("pool")`."""

from collections.abc import Callable, Mapping, Sequence

from oyunhane.plugins.bots.pool import Answered, InlinePool, ProcessPool


class Background:
    """Work that can wait. `available` is False where the operator allows no processes."""

    def __init__(
        self, pool: InlinePool | ProcessPool, engines: Mapping[str, Sequence[str]], available: bool
    ) -> None:
        self._pool = pool
        self._engines = engines
        self.available = available

    def engine(self, kind: str) -> Sequence[str]:
        """The command of the operator's program for a game. It is empty if there is none."""
        return self._engines.get(kind, ())

    def run(self, work: Callable[[], object], answered: Answered) -> None:
        """Call `work` in a process, once no bot waits for one. Keep it under a second.

        `pickle` must carry `work`, which returns a struct or a dict. `answered` is later given that
        as JSON data, or None if it failed. Nothing is refused, so ask for a few pieces at a time.
        """
        self._pool.ask_behind(work, answered)
