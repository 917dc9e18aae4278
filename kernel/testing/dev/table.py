"""A Sandbox that shows everything, and the steps that an author can take on it."""

from copy import copy
from random import Random
from typing import Any, Self

import msgspec
from msgspec import Struct

from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.testing.sandbox import Sandbox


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


class OpenTable(Sandbox):
    @property
    def positions(self) -> tuple[int, ...]:
        return self._rules.game.positions

    @property
    def state(self) -> Any:
        return msgspec.json.decode(msgspec.json.encode(self._table.state))

    def after(self, move: Move) -> Self:
        """A new table. This one stays as it is, whatever the game raises."""
        table = copy(self)
        table._rng = copy(self._rng)
        match move:
            case Act():
                table.act(move.position, move.action)
            case Leave():
                table.forfeit(move.position)
            case Expire():
                table.advance(((self._table.deadline_at or self._now) - self._now) / 1000)
        return table

    def bot_move(self, position: int) -> Act:
        """It has randomness of its own, so that replaying its action gives the same game."""
        game, view = self._rules.game, Snapshot(self._table, self._rules).view(position)
        action = game.bot(view, Random(), game.bot_budget)
        return Act(position, msgspec.json.decode(msgspec.json.encode(action)))
