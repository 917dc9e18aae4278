"""Following the moves that a game makes for a turn that ran out."""

from collections.abc import Callable
from random import Random
from typing import Any

from oyunhane.kernel.contract.game import Action, Game


def expire_through(
    game: Game[Any, Any], state: Any, rng: Random, apply: Callable[[Any, int, Action, Random], Any]
) -> Any:
    """Run `game.expire` with each call of its `self.apply` going to this `apply` instead.

    `expire` returns a state and nothing else, so this is how its moves are learned.
    """
    observed = object.__new__(type(game))
    vars(observed).update(vars(game), apply=apply)
    return observed.expire(state, rng)
