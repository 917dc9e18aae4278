"""Monte Carlo tree search over information sets: one tree of actions, shared by many deals."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from math import log, sqrt
from random import Random
from typing import Any

import msgspec

from oyunhane.kernel import Action
from oyunhane.plugins.kits.search.deepening import BudgetSpent
from oyunhane.plugins.kits.search.rules import CountedRules

EXPLORATION = 0.7
MAX_PLAYOUT = 400  # actions, after which a game is counted as drawn


class _Node:
    """An action of `position`. `offered` counts the visits to its parent in which it was legal."""

    __slots__ = ("children", "offered", "position", "score", "visits")

    def __init__(self, position: int) -> None:
        self.position = position
        self.children: dict[tuple[int, bytes], _Node] = {}
        self.offered = 1
        self.visits = 0
        self.score = 0.0

    def promise(self) -> float:
        return self.score / self.visits + EXPLORATION * sqrt(log(self.offered) / self.visits)

    def merit(self) -> float:
        """Its mean score, with a few losses added so that one lucky game counts for little."""
        return self.score / (self.visits + 2)


def most_promising(
    rules: CountedRules, deals: Sequence[Any], position: int, actions: Sequence[Action], rng: Random
) -> Action:
    root = _Node(0)
    with suppress(BudgetSpent):
        for deal in cycle(deals):
            _visit(rules, root, deal, position, list(actions), rng)
    unseen = _Node(position)
    return max(actions, key=lambda one: root.children.get(_key(position, one), unseen).merit())


def _visit(
    rules: CountedRules, node: _Node, state: Any, position: int, actions: list[Action], rng: Random
) -> None:
    """Go down the tree, add one node, play on at random, and score the nodes on the way."""
    path: list[_Node] = []
    shares = dict.fromkeys(rules.game.positions, 0.5)
    for _ in range(MAX_PLAYOUT):
        action = None
        if actions and (not path or node.visits):
            action, node = _select(node, position, actions, rng)
            path.append(node)
        elif actions:
            action = rng.choice(actions)
        state = rules.after(state, position, action, rng)
        if result := rules.game.result(state):
            shares = rules.shares(result)
            break
        position, actions = rules.choices(state)
    for node in path:
        node.visits += 1
        node.score += shares[node.position]


def _select(node: _Node, position: int, actions: list[Action], rng: Random) -> tuple[Action, _Node]:
    tried, untried = [], []
    for action in actions:
        if child := node.children.get(_key(position, action)):
            child.offered += 1
            tried.append((action, child))
        else:
            untried.append(action)
    if not untried:
        return max(tried, key=lambda pair: pair[1].promise())
    action = rng.choice(untried)
    return action, node.children.setdefault(_key(position, action), _Node(position))


def _key(position: int, action: Action) -> tuple[int, bytes]:
    return position, msgspec.json.encode(action)
