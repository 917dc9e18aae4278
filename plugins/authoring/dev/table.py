"""The steps that an author can take at a table."""

from typing import Any

from msgspec import Struct

from oyunhane.kernel.testing import Sandbox


class Act(Struct, frozen=True, tag="act"):
    position: int
    action: dict[str, Any]


class Bot(Struct, frozen=True, tag="bot"):
    position: int


class Leave(Struct, frozen=True, tag="leave"):
    position: int


class Expire(Struct, frozen=True, tag="expire"):
    pass


Move = Act | Leave | Expire


def after(table: Sandbox, move: Move) -> Sandbox:
    """A new table. The given one stays as it is, whatever the game raises."""
    table = table.fork()
    match move:
        case Act():
            table.act(move.position, move.action)
        case Leave():
            table.forfeit(move.position)
        case Expire():
            table.expire()
    return table


def bot_move(table: Sandbox, position: int) -> Act:
    """It is chosen on a copy, so that replaying its action gives the same game."""
    return Act(position, table.fork().play_bot(position))
