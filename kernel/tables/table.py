"""A table as a value. These structs are the stored format."""

from typing import Any, Literal

from msgspec import Struct, field

from oyunhane.kernel.contract.clocks import Speed, Turn
from oyunhane.kernel.contract.results import Result

Status = Literal["lobby", "playing", "ended"]


class Player(Struct, frozen=True, omit_defaults=True):
    """Who holds a position. `automatic` means that the bot moves for it, as for every bot.

    A player is `deleted` once their account is, and the game will not be listed under their ID.
    """

    position: int
    id: str
    bot: bool = False
    automatic: bool = False
    connected: bool = True
    timeouts: int = 0
    turns: int = 0
    deleted: bool = False


class Timing(Struct, frozen=True, omit_defaults=True):
    """The running turn. `shared_since` is the version at which a turn of several began."""

    turn: Turn
    started_at: int
    deadline_at: int
    banks: dict[int, int] = {}
    shared_since: int | None = None


class Play(Struct, frozen=True, array_like=True):
    """One game at a table, which can host several in a row. `entries` counts its history rows."""

    id: str
    started_at: int
    entries: int = 0


class Table(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Everything known about one table. Times are milliseconds since 1970.

    `state` is the game's struct and `venue_data` the venue's. `settings` is the game's settings
    as JSON, as they were when the table opened. `outage` is the number of the last outage that its
    clocks have been corrected for.
    `held_at` is when its clocks stopped because no installed plugin could read its state.
    """

    venue: str
    location: str = field(name="place")
    id: str
    version: int
    kind: str
    speed: Speed
    ranked: bool = False
    settings: str
    state_format: int
    status: Status = "lobby"
    players: tuple[Player, ...] = ()
    play: Play | None = None
    state: Any = None
    timing: Timing | None = None
    result: Result | None = None
    venue_data: Any = field(default=None, name="room")
    deadlines: dict[str, int] = {}
    bot_at: int | None = None
    changed_at: int
    outage: int = 0
    held_at: int | None = None

    def player(self, player_id: str) -> Player | None:
        for player in self.players:
            if player.id == player_id:
                return player
        return None

    def at(self, position: int) -> Player | None:
        for player in self.players:
            if player.position == position:
                return player
        return None

    @property
    def humans(self) -> list[Player]:
        return [player for player in self.players if not player.bot]

    @property
    def held(self) -> bool:
        """Whether the game waits, untouched, for a plugin that can read it."""
        return self.held_at is not None

    @property
    def on_turn(self) -> tuple[int, ...]:
        """The positions that may act."""
        return self.timing.turn.positions if self.timing and self.status == "playing" else ()

    @property
    def deadline_at(self) -> int | None:
        """The earliest of the clock and the venue's deadlines."""
        if self.held_at is not None:
            return None
        earliest = self.timing.deadline_at if self.timing and self.status == "playing" else None
        for at in self.deadlines.values():
            if earliest is None or at < earliest:
                earliest = at
        return earliest

    @property
    def due_at(self) -> int | None:
        """When the table next changes by itself: at a deadline, or by a bot's move."""
        deadline = self.deadline_at
        if self.bot_at is None or deadline is None:
            return deadline
        return min(deadline, self.bot_at)
