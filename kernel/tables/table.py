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
    """Who holds a position."""

    position: int
    id: str
    bot: bool = False
    automatic: bool = False
    """Whether the bot moves for it, as for every bot."""
    connected: bool = True
    timeouts: int = 0
    turns: int = 0
    deleted: bool = False
    """Their account is gone, and the game will not be listed under their ID."""
    out: int = 0
    """0 while they are in the game, and then counts from 1 in the order of going out."""
    left: bool = False
    """One who is out and has left is kept only for the result."""
    replaces: str | None = None
    """The person who left for good, and whose position this bot has."""
    may_offer_at: int = 0
    """How many turns they need for their next draw offer."""
    may_ask_at: int = 0
    """How many they need to ask for their next takeback."""
    level: Level = "normal"
    """The bot's."""
    removed: bool = False
    """They lost the right to be in the room during the game, and have not been back."""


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


class PastTurn(Struct, frozen=True, array_like=True):
    """What a takeback returns to: the state as JSON, and the last history row, before a turn."""

    position: int
    number: int
    state: str
    entries: int


class Table(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Everything known about one table. Times are milliseconds since 1970."""

    venue: str
    location: str = field(name="place")
    id: str
    version: int
    kind: str
    speed: Speed
    ranked: bool = False
    settings: str
    """The game's settings as JSON, as they were when the table opened."""
    state_format: int
    status: Status = "lobby"
    players: tuple[Player, ...] = ()
    play: Play | None = None
    """It has the game's `id` and `started_at`, once one has started."""
    state: Any = None
    """The game's struct."""
    timing: Timing | None = None
    """It has the `deadline_at` of the running turn."""
    result: Result | None = None
    venue_data: Any = field(default=None, name="room")
    """The venue's struct."""
    deadlines: dict[str, int] = {}
    """Those that the venue has set, by name."""
    bot_at: int | None = None
    changed_at: int
    outage: int = 0
    """The number of the last outage that its clocks have been corrected for."""
    held_at: int | None = None
    """When its clocks stopped because no installed plugin could read its state."""
    paused_at: int | None = None
    """When its venue stopped its clocks."""
    terms: Terms = NO_TERMS
    """As the opener gave them."""
    options: str | None = None
    """All of the game's, as JSON."""
    events: tuple[Event, ...] = ()
    """Those of the latest change."""
    draw_offer: int | None = None
    takeback_offer: int | None = None
    past_turns: tuple[PastTurn, ...] = ()
    unmoved_since: int | None = None
    """Since this version, offers have been made or declined and nothing else has happened."""
    labels: dict[str, str] = {}
    """Those of the plugin that opened it."""
    awaited: tuple[str, ...] = ()
    """The accounts for whom a position was reserved, and who have never sat down."""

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
        """Whether the game waits, untouched, for a plugin that can read it.

        Meanwhile its `state` is plain JSON data, and a step counts only if it ends the game.
        """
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
