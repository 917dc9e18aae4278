"""How a game tells what happened."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from msgspec import Struct, field


class Event(Struct, frozen=True, omit_defaults=True):
    """Something that happened. Everyone is told, so `values` must hold nothing hidden."""

    key: str
    position: int | None = None
    # With `dict` itself as the factory, empty values would be left off the wire.
    values: dict[str, Any] = field(default_factory=lambda: {})  # noqa: PIE807


class WithEvents(ABC):
    """A game that describes its changes. Like all of its methods, these are pure."""

    @abstractmethod
    def action_events(self, before: Any, position: int, action: Any, after: Any) -> Iterable[Event]:
        """What an action did. This includes each one that `expire` made with `self.apply`."""

    def deal_events(self, state: Any) -> Iterable[Event]:
        """What happened before the first turn."""
        return ()

    def change_events(self, before: Any, after: Any) -> Iterable[Event]:
        """What changed with no action: in a turn that ran out, or as a player was removed."""
        return ()
