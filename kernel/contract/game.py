"""The class that a game author extends."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel.contract.clocks import BankClock, Seconds, Turn, TurnClock, Viewer
from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.results import Result

MAX_ACTIONS_PER_TURN = 1000


class Action(Struct, frozen=True, tag_field="type"):
    """Base of a game's actions. The tag is the wire `type`: `class Mark(Action, tag="mark")`."""


class OffTurnAction(Action, frozen=True):
    """An action that `apply` gets from any player who is not out, on turn or off.

    Leave it out of `actions`, so that no bot or timeout plays it.
    """


class GameSettings(Struct, frozen=True, kw_only=True):
    """A game's config section. Extend it, with a default for every field."""

    fast: Seconds | None = None
    normal: Seconds | None = None
    slow: Seconds | None = None


StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT", bound=Action)


class TranscriptEntry(Struct, Generic[ActionT], frozen=True):
    """One change: the actions that `position` played, if any, and the spectator's view after it.

    `number` is that of its frame in the archive.
    """

    position: int | None
    actions: tuple[ActionT, ...]
    view: dict[str, Any]
    events: tuple[Event, ...]
    number: int = 0


class Paced(tuple[Any, ...]):
    """A tuple that pauses while it is walked, so that pure code can take long over a long game."""

    pause: Callable[[], None]

    def __new__(cls, items: Iterable[Any], pause: Callable[[], None] = lambda: None) -> Self:
        paced = super().__new__(cls, items)
        paced.pause = pause
        return paced

    def __iter__(self) -> Iterator[Any]:
        for item in super().__iter__():
            self.pause()
            yield item


class Transcript(Struct, Generic[ActionT], frozen=True):
    """A finished game, whose `entries` begin with the deal. Only a bank has `bank_seconds`."""

    names: dict[int, str]
    started_at: datetime
    result: Result
    entries: tuple[TranscriptEntry[ActionT], ...]
    bank_seconds: float | None = None
    increment_seconds: int = 0

    @property
    def first_view(self) -> dict[str, Any]:
        """The spectator's view at the start, as JSON data."""
        return self.entries[0].view

    @property
    def actions(self) -> tuple[ActionT, ...]:
        """Those of all the entries, in order. Games stored by 0.1.0 lack those of timeouts."""
        played = (action for entry in self.entries for action in entry.actions)
        return Paced(played, getattr(self.entries, "pause", lambda: None))

    def with_entries(self, entries: Iterable[TranscriptEntry[Any]]) -> "Transcript[Any]":
        """The same game with other entries, for a game that passes the export to another."""
        return replace(self, entries=Paced(entries, getattr(self.entries, "pause", lambda: None)))


class Export(Struct, frozen=True):
    """A game in a notation that other programs read."""

    extension: str
    media_type: str
    text: str


class Game(ABC, Generic[StateT, ActionT]):
    """The rules of one kind of game, as pure functions: `class Mine(Game[State, Put | Pass])`.

    The state is a frozen struct that survives a trip through JSON. No method changes its
    arguments, reads a clock, or takes randomness from anywhere but `rng`.
    """

    kind: ClassVar[str]
    positions: ClassVar[tuple[int, ...]]
    """Those that must be filled."""
    clock: ClassVar[TurnClock | BankClock]

    resignable: ClassVar[bool] = False
    rankable: ClassVar[bool] = True
    settings_type: ClassVar[type[GameSettings]] = GameSettings
    """The game's config section, which it reads in `self.settings`."""
    state_format: ClassVar[int] = 1
    """Raise it when the state changes shape, or a setting or an option goes. See `upgrade`."""
    bot_budget: ClassVar[int] = 1000
    board: ClassVar[Sequence[Path]] = ()
    """The files of its browser board. With none, it has the generic one."""

    state_type: ClassVar[Any]
    """This and `action_type` are read from the type arguments of `Game[...]`."""
    action_type: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in cls.__dict__.get("__orig_bases__", ()):
            if getattr(base, "__origin__", None) is Game:
                cls.state_type, cls.action_type = get_args(base)

    def __init__(self, settings: GameSettings | None = None) -> None:
        self.settings: Any = settings or self.settings_type()

    @abstractmethod
    def start(self, rng: Random) -> StateT:
        """Deal a new game."""

    @abstractmethod
    def turn(self, state: StateT) -> Turn:
        """Who may act. Not asked once `result` has an answer."""

    @abstractmethod
    def apply(self, state: StateT, position: int, action: ActionT, rng: Random) -> StateT:
        """The state after an action, or raise `RuleViolation`. The position is on turn."""

    @abstractmethod
    def result(self, state: StateT) -> Result | None:
        """How the game ended, or None while it runs."""

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> Any:
        """A struct built up from what this viewer may know, with `game` set to the kind."""

    @abstractmethod
    def actions(self, view: Any) -> Iterable[ActionT]:
        """Legal actions, from the view of a player on turn. A selection will do.

        Only a turn that does not count may have none. It then passes by running out.
        """

    def supports(self, action: ActionT) -> bool:
        """False refuses a well-formed action as `unsupported_action`, on turn or off."""
        return True

    def bot(self, view: Any, rng: Random, budget: int) -> ActionT:
        """Choose an action, examining at most `budget` positions. 0 asks for the cheapest choice.

        Set `bot_budget` so that a choice takes under 20 ms. By default it is a random legal one.
        """
        return rng.choice(list(self.actions(view)))

    def expire(self, state: StateT, rng: Random) -> StateT:
        """Play out the whole of a turn whose time ran out. Override it for turns of nobody's.

        Make each move with `self.apply`, so that it reaches the events and the transcript.
        """
        number = self.turn(state).number
        for _ in range(MAX_ACTIONS_PER_TURN):
            position = self.turn(state).positions[0]
            action = self.bot(self.view(state, Viewer(position)), rng, 0)
            state = self.apply(state, position, action, rng)
            if self.result(state) or self.turn(state).number != number:
                break
        return state

    def upgrade(self, stored: Any, state_format: int) -> Any:
        """Turn a stored state, as JSON data, from `state_format` into the next format."""
        raise NotImplementedError(f"{self.kind} cannot upgrade state format {state_format}")

    def arrange(self, written: Mapping[str, Any], rng: Random) -> StateT:
        """A state from a written position, for tests. The network cannot reach it."""
        raise NotImplementedError(f"{self.kind} has no arrange()")

    def redeal(self, state: StateT, position: int | None, rng: Random) -> StateT | None:
        """Reshuffle all that this viewer cannot see, for the leak check.

        A game that hides nothing returns the state. None means that it cannot be checked.
        """
        return None

    def export(self, transcript: Transcript[ActionT]) -> Export | None:
        """Write a finished game in a standard notation. It must show nothing hidden.

        It runs with the table's own settings and options. The server does other work while you
        walk the transcript's `actions` or `entries`, so do the slow part inside that walk.
        """
        return None
