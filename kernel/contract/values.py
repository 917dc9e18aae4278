"""Saying how well a player stands, in a game that hides nothing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, cast

from msgspec import Struct

from oyunhane.kernel.contract.clocks import Viewer
from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.game import Action, Game


class ValueScale(Struct, frozen=True, kw_only=True):
    """What a game's values mean. Each number is larger than the one before it.

    A move that loses at most `slight` is as good as the best. One that loses `mistake` or `blunder`
    is marked as that. A lead of `decisive` has won, so no value counts for more.
    """

    slight: float
    mistake: float
    blunder: float
    decisive: float


class Effort(Struct, frozen=True):
    """The positions that one search may examine, and the operator's program if it is to be used."""

    budget: int
    engine: Sequence[str] = ()


class Judgement(Struct, frozen=True):
    """How well a player stands after their move, and how well they would after the `best` one."""

    value: float
    best_value: float
    best: Action


class WithValues(ABC):
    """A game that hides nothing, and can say how good a move is. Define `value`, or else `judge`.

    A value is a player's lead in the units of `value_scale`, and 0 is even. These methods run in
    another process, so `pickle` must carry the game and its state. Keep a move under a second.
    """

    value_scale: ClassVar[ValueScale]
    value_budget: ClassVar[int] = 1000

    @abstractmethod
    def state_of(self, view: Mapping[str, Any]) -> Any:
        """The state that a spectator's view of a running game shows. The view is JSON data.

        It needs no past, such as a count of repetitions. Ignore any field that you do not know.
        """

    def value(self, state: Any, position: int, effort: Effort) -> float:
        """How well a position stands in a running game, whoever is on turn."""
        raise NotImplementedError("a game with values defines value() or judge()")

    def judge(self, state: Any, position: int, action: Any, effort: Effort) -> Judgement:
        """Compare a legal action with the best. By default, `value` is asked after every action.

        Override it to search, to use an engine, or if `apply` draws on chance.
        """
        game = cast(Game[Any, Any], self)

        def after(tried: Action) -> float:
            reached = game.apply(state, position, tried, Random(0))
            if (result := game.result(reached)) is None:
                return self.value(reached, position, effort)
            won = position in (result.winners or ())
            return 0 if result.kind == "draw" else self.value_scale.decisive * (1 if won else -1)

        listed = game.actions(timeless_view(game, state, position))
        valued = [(after(tried), tried) for tried in (action, *listed)]
        best_value, best = max(valued, key=lambda each: each[0])
        return Judgement(valued[0][0], best_value, best)

    def luck(self, state: Any, events: Sequence[Event], effort: Effort) -> Mapping[int, float]:
        """What chance has given each position since the last move, beyond what it could expect.

        `events` are all that was told since then. A game with no chance leaves this out.
        """
        return {}


def timeless_view(game: Game[Any, Any], state: Any, position: int | None) -> Any:
    """A view of a state that is at no table, so its clocks read nothing."""
    return game.view(state, Viewer(position, clocks_ms=dict.fromkeys(game.positions, 0)))
