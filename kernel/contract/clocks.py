"""Whose turn it is, and how long they have."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Speed = Literal["fast", "normal", "slow"]
Seconds = Annotated[float, Meta(ge=0.01, le=30 * 86400)]


class TurnClock(Struct, frozen=True):
    """Seconds for each turn. A turn that runs out is played by `Game.expire`."""

    fast: float
    normal: float
    slow: float


class BankClock(Struct, frozen=True):
    """Seconds for all of a player's turns together. The player who runs out loses."""

    fast: float
    normal: float
    slow: float


class Turn(Struct, frozen=True, array_like=True):
    """Who may act now.

    A new `number` restarts a turn clock, so several actions can share one deadline. `seconds`
    overrides a turn clock. A turn that does not count neither raises nor resets timeouts.
    A turn with no positions passes by running out. In an `intermission`, which lasts `seconds`,
    banks stand still and acting resets a player's timeouts.

    A turn that several positions share keeps its number until all have acted. Meanwhile their
    actions may name any version of the table since it began.
    """

    number: int
    positions: tuple[int, ...]
    seconds: float | None = None
    counts: bool = True
    intermission: bool = False


class Viewer(Struct, frozen=True):
    """Who a view is for, and what the clocks read.

    `position` is None for a spectator. A table can end without the rules knowing, by forfeit or
    on time, so trust `ended` over the state. Both timestamps are None once it has. `clocks_ms`
    holds each position's bank as the turn began, and is empty under a turn clock.
    """

    position: int | None
    ended: bool = False
    turn_started_at: str | None = None
    deadline_at: str | None = None
    clocks_ms: dict[int, int] = {}
