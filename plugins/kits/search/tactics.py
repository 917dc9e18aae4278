"""Exact search, for two players who take turns with nothing hidden and nothing left to chance."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any, NoReturn

import msgspec

from oyunhane.kernel import Action
from oyunhane.plugins.kits.search.deepening import MAX_DEPTH, BudgetSpent
from oyunhane.plugins.kits.search.rules import CountedRules


class _ChanceMet(Exception):
    """The rules asked for a random number, so no line of play is certain."""


class _NoChance(Random):
    def random(self) -> NoReturn:
        raise _ChanceMet

    def getrandbits(self, k: int, /) -> NoReturn:
        raise _ChanceMet


def soundest(
    rules: CountedRules, state: Any, position: int, actions: Sequence[Action]
) -> list[Action]:
    """The actions that force the fastest win, or else all those that put off a loss the longest.

    It looks one action further on each pass, until the budget is spent or the game is solved.
    """
    search, kept = _Proof(rules, position), list(actions)
    with suppress(BudgetSpent, _ChanceMet):
        for depth in range(MAX_DEPTH):
            search.horizons, safe = 0, []
            for action in kept:
                after = rules.after(state, position, action, search.rng)
                if search.forces(after, depth, win=True):
                    return [action]
                if search.forces(after, depth, win=False):
                    safe.append(action)
            kept = safe or kept
            if len(safe) <= 1 or not search.horizons:
                break
    return kept


class _Proof:
    def __init__(self, rules: CountedRules, position: int) -> None:
        self.rng = _NoChance(0)
        self.horizons = 0  # how often an answer was a guess, because the depth had run out
        self._rules = rules
        self._position = position
        self._expanded: dict[bytes, tuple[float | None, int, list[Action]]] = {}
        self._reached: dict[tuple[bytes, int], tuple[bytes, Any]] = {}
        self._answers: dict[tuple[bytes, int, bool], tuple[bool, bool]] = {}

    def forces(self, state: Any, depth: int, *, win: bool) -> bool:
        """Whether our side can force a win within `depth` actions, or else avoid a loss."""
        return self._forces(msgspec.json.encode(state), state, depth, win)

    def _forces(self, key: bytes, state: Any, depth: int, win: bool) -> bool:
        share, mover, actions = self._expanded.get(key) or self._expand(key, state)
        if share is not None:
            return share > 0.5 if win else share >= 0.5
        if depth == 0:
            self.horizons += 1
            return not win
        if known := self._answers.get((key, depth, win)):
            self.horizons += known[1]
            return known[0]
        before = self.horizons
        outcomes = (
            self._forces(*self._child(key, state, mover, actions, index), depth - 1, win)
            for index in range(len(actions) or 1)
        )
        answer = any(outcomes) if mover == self._position else all(outcomes)
        self._answers[key, depth, win] = answer, self.horizons > before
        return answer

    def _expand(self, key: bytes, state: Any) -> tuple[float | None, int, list[Action]]:
        if result := self._rules.game.result(state):
            self._expanded[key] = self._rules.shares(result)[self._position], 0, []
        else:
            self._expanded[key] = None, *self._rules.choices(state)
        return self._expanded[key]

    def _child(
        self, key: bytes, state: Any, mover: int, actions: list[Action], index: int
    ) -> tuple[bytes, Any]:
        """Each position is made once, so a deeper pass pays only for those that are new."""
        if (key, index) not in self._reached:
            child = self._rules.after(state, mover, actions[index] if actions else None, self.rng)
            self._reached[key, index] = msgspec.json.encode(child), child
        return self._reached[key, index]
