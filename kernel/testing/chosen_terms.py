"""Checking a game that lets a table choose who is first, or take moves back."""

from random import Random
from typing import Any

from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.tables import terms
from oyunhane.kernel.testing.checked_table import CheckFailed
from oyunhane.kernel.testing.sandbox import Sandbox
from oyunhane.kernel.testing.setups import Setup

MAX_MOVES = 40


def check_terms(kind: type[Game[Any, Any]], seed: int, setup: Setup) -> None:
    rules = Sandbox(kind, seed, **setup.arguments)._rules
    for position in rules.game.positions if terms.allows_first(rules) else ():
        _Script(kind, seed, first=position, **setup.arguments)
    if terms.allows_takebacks(rules):
        _take_moves_back(_Script(kind, seed, takebacks=True, **setup.arguments), Random(seed))


class _Script:
    """A sandbox whose faults come with the lines that lead to them."""

    def __init__(self, kind: type[Game[Any, Any]], seed: int, **arguments: Any) -> None:
        written = "".join(f", {name}={value!r}" for name, value in arguments.items())
        self._seed = seed
        self._lines = [
            "from oyunhane.kernel.testing import Sandbox",
            f"from {kind.__module__} import {kind.__name__}",
            f"table = Sandbox({kind.__name__}, seed={seed}{written})",
        ]
        try:
            self.table = Sandbox(kind, seed, **arguments)
        except Exception as error:
            raise self.fail(f"the table could not be opened: {error}") from error

    def act(self, position: int, action: Any) -> None:
        self._lines.append(f"table.act({position}, {action!r})")
        try:
            self.table.act(position, action)
        except Exception as error:
            raise self.fail(f"{action['type']} failed: {error!r}") from error

    def fail(self, problem: str) -> CheckFailed:
        return CheckFailed(problem, self._seed, "\n".join(self._lines))


def _take_moves_back(script: _Script, rng: Random) -> None:
    """Each player takes a turn back once, and then the game goes on."""
    table = script.table
    positions = table._rules.game.positions
    waiting = list(positions)
    for _ in range(MAX_MOVES):
        if len(table.turn) > 1:
            raise script.fail("a game with takebacks has a turn that both players share")
        if not (table.turn and (listed := table.actions(mover := table.turn[0]))):
            return
        before = table._table
        script.act(mover, rng.choice(listed))
        began_turn = table._table.past_turns != before.past_turns
        if mover in waiting and began_turn and table.result is None and rng.random() < 0.5:
            waiting.remove(mover)
            script.act(mover, {"type": "offer_takeback"})
            script.act(sum(positions) - mover, {"type": "accept_takeback"})
            if table._table.state != before.state or table.actions(mover) != listed:
                raise script.fail("a takeback did not bring back the state of before the move")
