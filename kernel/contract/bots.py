"""Bots of several strengths."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Literal

from msgspec import Struct

from oyunhane.kernel.contract.game import Action

Level = Literal["easy", "normal", "hard", "master"]


class BotLevel(Struct, frozen=True, kw_only=True):
    """What one level needs. A level that can take more than 20 ms must be `pooled`.

    It is given `deals` whole states. One that needs an `engine` is offered only where the operator
    has configured a program for the game, and is always pooled.
    """

    budget: int = 0
    pooled: bool = False
    deals: int = 0
    engine: bool = False


class BotTurn(Struct, frozen=True, kw_only=True):
    """All that a bot is told. `engine` is the command that starts the operator's program.

    `deals` are states that `redeal` made for this position, so they hold guesses in place of
    whatever it cannot see.
    """

    level: Level
    position: int
    view: Any
    rng: Random
    budget: int
    deals: Sequence[Any] = ()
    engine: Sequence[str] = ()


class WithBotLevels(ABC):
    """A game with the bots in `bot_levels`. Unless it lists `normal`, that level is `Game.bot`.

    `Game.bot` also moves for any level whose search raises, is late or picks an illegal action.
    A pooled level runs in another process, so the game, its view and its state must pickle.

    `retired_levels` are not offered, but whoever asks for one gets the strongest level below it.
    """

    bot_levels: Mapping[Level, BotLevel]
    retired_levels: ClassVar[tuple[Level, ...]] = ()

    @abstractmethod
    def choose(self, turn: BotTurn) -> Action:
        """The action of a listed level, after examining at most `turn.budget` positions."""


class Decision(Struct, frozen=True):
    """One move that a bot has to choose. Every bot's move is made through one, and it pickles.

    A level that the game has `listed` is asked with `choose`, and any other with `bot`.
    """

    game: Any
    turn: BotTurn
    listed: bool = False

    def make(self) -> Action:
        game, turn = self.game, self.turn
        action: Action = (
            game.choose(turn) if self.listed else game.bot(turn.view, turn.rng, turn.budget)
        )
        return action
