"""Finding out which moves a game made for a turn that ran out."""

from random import Random
from typing import Any, NamedTuple

from oyunhane.kernel.contract.game import Action, Game


class Move(NamedTuple):
    before: Any
    position: int
    action: Action
    after: Any


def play_out(game: Game[Any, Any], state: Any, rng: Random) -> tuple[Any, list[Move]]:
    """The state after `expire`, and the moves that it applied to get there.

    `expire` returns a state and nothing else, so it runs on a copy of the game whose `apply`
    keeps notes. Actions that it only tried, such as those of a bot's search, are left out.
    """
    applied: list[Move] = []

    def apply(before: Any, position: int, action: Action, rng: Random) -> Any:
        after = game.apply(before, position, action, rng)
        applied.append(Move(before, position, action, after))
        return after

    observed = object.__new__(type(game))
    vars(observed).update(vars(game), apply=apply)
    reached = expired = observed.expire(state, rng)
    moves: list[Move] = []
    for move in reversed(applied):
        if move.after is reached:
            moves.insert(0, move)
            reached = move.before
    return expired, moves
