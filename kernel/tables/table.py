"""A table as a value. These structs are the stored format."""

from typing import Any, Literal

from msgspec import Struct, field

from oyunhane.kernel.contract.bots import Level
from oyunhane.kernel.contract.clocks import Speed, Turn
from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.options import NO_TERMS, Terms
from oyunhane.kernel.contract.results import Result

Status = Literal["lobby", "playing", "ended"]


class Player(Struct, frozen=True, omit_defaults=True):
    """Who holds a position. `automatic` means that the bot moves for it, as for every bot.

    A player is `deleted` once their account is, and the game will not be listed under their ID.
    `out` is 0 while they are in the game, and then counts from 1 in the order of going out. One who
    is out and has `left` is kept only for the result. A bot `replaces` a person who left for good.
    `may_offer_at` is how many turns they need for their next draw offer. `level` is the bot's.
    """

    position: int
    id: str
    bot: bool = False
    automatic: bool = False
    connected: bool = True
    timeouts: int = 0
    turns: int = 0
    deleted: bool = False
    out: int = 0
    left: bool = False
    replaces: str | None = None
    may_offer_at: int = 0
    level: Level = "normal"


class Timing(Struct, frozen=True, omit_defaults=True):
    """The running turn. `shared_since` is the version at which a turn of several began."""

    turn: Turn
    started_at: int
    deadline_at: int
    banks: dict[int, int] = {}
    shared_since: int | None = None

    @property
    def on_banks(self) -> bool:
        """Whether this turn is paid for from its players' banks."""
        return bool(self.banks and self.turn.positions) and not self.turn.intermission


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
    `held_at` is when its clocks stopped because no installed plugin could read its state, and
    `paused_at` when its venue stopped them.

    `terms` are as the opener gave them, and `options` has all of the game's, as JSON. `events` are
    those of the latest change. Since the version `unmoved_since`, draws have been offered or
    declined and nothing else has happened.

    `labels` are those of the plugin that opened it. `awaited` has the accounts for whom a position
    was reserved, and who have never sat down.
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
    paused_at: int | None = None
    terms: Terms = NO_TERMS
    options: str | None = None
    events: tuple[Event, ...] = ()
    draw_offer: int | None = None
    unmoved_since: int | None = None
    labels: dict[str, str] = {}
    awaited: tuple[str, ...] = ()

    def player(self, player_id: str) -> Player | None:
        for player in self.players:
            if player.id == player_id and not player.left:
                return player
        return None

    def at(self, position: int) -> Player | None:
        for player in self.players:
            if player.position == position:
                return player
        return None

    @property
    def humans(self) -> list[Player]:
        """The people who play here, without those who are out."""
        return [player for player in self.players if not (player.bot or player.out)]

    @property
    def held(self) -> bool:
        """Whether the game waits, untouched, for a plugin that can read it."""
        return self.held_at is not None

    @property
    def stopped_at(self) -> int | None:
        """When its game's clock was stopped, while it is held or paused."""
        return self.paused_at or self.held_at

    @property
    def bot_on_turn(self) -> Player | None:
        """The first position on turn that a bot moves for."""
        on_turn = self.on_turn
        for player in self.players:
            if player.automatic and player.position in on_turn:
                return player
        return None

    @property
    def bot_moment(self) -> object:
        """Equal for two versions if the same bot has the same move to choose."""
        bot = self.bot_on_turn if self.bot_at else None
        return bot and (self.play, bot.position)

    @property
    def on_turn(self) -> tuple[int, ...]:
        """The positions that may act."""
        return self.timing.turn.positions if self.timing and self.status == "playing" else ()

    @property
    def deadline_at(self) -> int | None:
        """The earliest of the clock and the venue's deadlines."""
        if self.held_at is not None:
            return None
        running = self.status == "playing" and self.paused_at is None
        earliest = self.timing.deadline_at if self.timing and running else None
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
