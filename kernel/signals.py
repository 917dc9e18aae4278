"""How a lower layer of the kernel calls a higher one. app.py says what each signal calls."""

from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Signal(Generic[P]):
    """Calls its receivers in the order that they were connected. A fault reaches the sender."""

    def __init__(self) -> None:
        self._receivers: list[Callable[P, object]] = []

    def connect(self, *receivers: Callable[P, object]) -> None:
        self._receivers += receivers

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for receive in self._receivers:
            receive(*args, **kwargs)
