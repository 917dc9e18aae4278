"""How a game ends, and how it refuses a move."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, structs


class RuleViolation(Exception):
    """The rules refuse an action. `reason` goes to the player, so it must name nothing hidden."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Result(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """How a game ended. Games make wins and draws; venues make the other two kinds.

    In a forfeit, `loser` caused it. `losers` is their side, in a game of partners. `cause`
    says more than `reason`, whose values are fixed: `staff` ended the table, or its loser was
    `removed` from the room. A table that was opened with no terms has none.
    """

    kind: Literal["win", "forfeit", "draw", "canceled"]
    winners: tuple[int, ...] | None = None
    loser: int | None = None
    reason: str
    finish: str | None = None
    places: dict[int, int] | None = None
    losers: tuple[int, ...] | None = None
    scores: dict[int, int | float] | None = None
    cause: str | None = None

    @classmethod
    def win(
        cls,
        *winners: int,
        reason: str,
        finish: str | None = None,
        places: Mapping[int, int] | None = None,
        scores: Mapping[int, float] | None = None,
    ) -> "Result":
        """`places` ranks every position from 1. Clients never get it, but they get `scores`."""
        return cls(
            kind="win",
            winners=winners,
            reason=reason,
            finish=finish,
            places=dict(places) if places else None,
            scores=dict(scores) if scores else None,
        )

    @classmethod
    def draw(cls, reason: str) -> "Result":
        return cls(kind="draw", reason=reason)

    @classmethod
    def forfeit(cls, loser: int, reason: str, cause: str | None = None) -> "Result":
        return cls(kind="forfeit", loser=loser, reason=reason, cause=cause)

    @classmethod
    def canceled(cls, reason: str, cause: str | None = None) -> "Result":
        return cls(kind="canceled", reason=reason, cause=cause)

    def place_of(self, position: int) -> int | None:
        """1 is best, and equals share a place. A canceled game has no places."""
        if self.places:
            return self.places[position]
        if self.kind == "canceled":
            return None
        losers = self.losers or (self.loser,)
        lost = position not in self.winners if self.winners else position in losers
        return 2 if lost else 1

    def public(self) -> "Result":
        """The result as clients get it."""
        return structs.replace(self, places=None)


class Standing(Struct, frozen=True):
    """How a game of several hands stands: the number finished, and the totals and places so far."""

    hands: int
    totals: dict[int, int]
    places: dict[int, int]


class WithStanding(ABC):
    """A game whose record says how it stood when someone resigned, forfeited or lost on time."""

    @abstractmethod
    def standing(self, state: Any) -> Standing:
        """It counts finished hands only, and must hold nothing hidden."""
