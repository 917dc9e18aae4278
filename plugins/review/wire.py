"""A review as clients get it, and an account's agreement as other plugins do."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from oyunhane.kernel import Event, GameAction, ValueScale, documented_as

Status = Literal["unasked", "running", "done", "failed"]
Mark = Literal["mistake", "blunder"]


class BetterMove(Struct, frozen=True):
    action: Annotated[Any, documented_as(GameAction)]
    event: Event | None


class ReviewedMove(Struct, frozen=True, omit_defaults=True):
    """`frame` is the `number` of the replay's frame that shows the move made, and `event` the
    first that the game tells of it.

    `value` is the mover's lead after it, and `loss` how much more the best move would have left.
    A move with a `mark` has a `better` one. There was no `choice` if it was forced, or if the game
    was decided. `luck` is what chance gave each position since the move before.
    """

    frame: int
    position: int
    value: float
    loss: float
    choice: bool
    event: Event | None = None
    mark: Mark | None = None
    better: BetterMove | None = None
    luck: dict[int, float] = {}


class Review(Struct, frozen=True):
    """While it runs, `moves` has the first of the `total`. `engine` is false for the game's bot."""

    status: Status
    engine: bool
    scale: ValueScale
    total: int
    moves: Annotated[Any, documented_as(list[ReviewedMove])]


class Agreement(Struct, frozen=True):
    """An account's real choices in its reviewed games of one kind.

    `best_moves` matched the best move or lost next to nothing. `mean_loss` is in the game's units.
    """

    games: int
    moves: int
    best_moves: int
    mean_loss: float
