"""Games in which players take sides, or go out before the end."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from random import Random
from typing import Any


class WithSides(ABC):
    """A game of partners. When one resigns, forfeits or runs out of time, their side loses.

    In the game's own results, name both partners.
    """

    @abstractmethod
    def sides(self) -> Sequence[tuple[int, ...]]:
        """The positions of each side at this table, or nothing if all play for themselves."""


class WithElimination:
    """A game that goes on with fewer players. Whoever is out never has a turn again.

    They may leave at no cost. Unless the result has `places`, those who went later place higher.
    """

    def out(self, state: Any) -> Collection[int]:
        """The positions that the rules have put out."""
        return ()

    def remove(self, state: Any, position: int, rng: Random) -> Any:
        """The state without a player who left, resigned or ran out of time, on turn or off.

        If the turn passes to someone else, give it a new number. None ends the game as usual.
        """
        return None
