"""Finding out which moves a game made for a turn that ran out."""

from random import Random
from typing import Any

from oyunhane.kernel.contract.game import Action, Game


def play_out(game: Game[Any, Any], state: Any, rng: Random) -> tuple[Any, tuple[Action, ...]]:
    """The state after `expire`, and the actions that it applied to get there.

    `expire` returns a state and nothing else, so it runs on a copy of the game whose `apply`
    keeps notes. Actions that it only tried, such as those of a bot's search, are left out.
    """
    applied: list[tuple[Any, Action, Any]] = []

    def apply(before: Any, position: int, action: Action, rng: Random) -> Any:
        after = game.apply(before, position, action, rng)
        applied.append((before, action, after))
        return after

    observed = object.__new__(type(game))
    vars(observed).update(vars(game), apply=apply)
    reached = expired = observed.expire(state, rng)
    actions: list[Action] = []
    for before, action, after in reversed(applied):
        if after is reached:
            actions.insert(0, action)
            reached = before
    return expired, tuple(actions)
