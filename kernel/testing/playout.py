"""One seeded random game, with every check made along the way."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from operator import methodcaller
from random import Random
from typing import Any

import msgspec

from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.testing.leaks import LeakCheck
from oyunhane.kernel.testing.probe import CheckFailed, Probe, Views, name_of

Move = Callable[[Probe], None]
Listed = dict[int, list[Any]]

# Side branches cost many times the move itself. Move n gets them with a chance of this over n.
EXPLORED_MOVES = 8
MOST_LISTED_TRIED = 24
MOST_STALE_TRIED = 6
FULL_BUDGET_AT = (0, 5, 25, 125)


class Playout:
    """Plays on two tables. The twin is traced, and reloaded from storage before every move."""

    def __init__(
        self,
        game: type[Game[Any, Any]],
        seed: int,
        settings: Mapping[str, Any] | None,
        leaks: LeakCheck,
    ) -> None:
        self._deal = partial(Probe, game, seed, settings)
        self._leaks = leaks
        self._rng = Random(f"choices {seed}")
        self._table = self._deal()
        # Tracing needs the one profiler slot, and a profiler in C cannot be put back in it.
        self._twin = self._deal(traced=sys.getprofile() is None)
        self._history: list[Move] = []
        self._stale: list[Any] = []
        # Random play seldom gets far in some games, so in every other one a bot takes a position.
        self._bot = self._rng.choice(game.positions) if seed % 2 else None

    def run(self) -> int:
        """Play to the end, and return the number of moves."""
        table = self._table
        while table.turn:
            exploring = self._rng.random() * table.moves < EXPLORED_MOVES
            # The twin goes first, or a view that reads a clock would be reported as a leak.
            self._check_twin(thoroughly=exploring)
            views, listed = self._look(table), self._list()
            if exploring:
                self._explore(listed, views)
            if table.moves in FULL_BUDGET_AT:
                self._try_bots(listed, table.game.bot_budget)
            self._move(self._choose(listed))
            self._stale += [self._rng.choice(actions) for actions in listed.values() if actions]
        self._check_twin(thoroughly=True)
        self._look(table)
        return table.moves

    def _check_twin(self, thoroughly: bool) -> None:
        self._compare(lambda probe: probe.state)
        self._twin.reload()
        if thoroughly:
            self._compare(lambda probe: (probe.result, probe.views(), probe.listed()))

    def _look(self, table: Probe) -> Views:
        views = table.views()
        for viewer, view in views.items():
            shown = msgspec.json.decode(view)
            if not isinstance(shown, dict) or shown.get("game") != table.game.kind:
                problem = f"the view of {name_of(viewer)} must have `game` set to the kind"
                raise table.fail(problem, f"table.view({viewer})")
        self._leaks.check(table, views, self._rng)
        return views

    def _list(self) -> Listed:
        listed = self._table.listed()
        for position, actions in listed.items():
            if not actions and self._table.counts:
                problem = f"position {position} is on turn, and actions() lists nothing"
                raise self._table.fail(problem, f"table.actions({position})")
        return listed

    def _choose(self, listed: Listed) -> Move:
        able = [position for position, actions in listed.items() if actions]
        if not able or (self._table.survives_expiry and self._rng.random() < 0.03):
            return Probe.expire
        position = self._rng.choice(able)
        if position == self._bot or self._rng.random() < 0.05:
            return methodcaller("let_bot", position, self._table.game.bot_budget // 20 + 1)
        return methodcaller("play", position, self._rng.choice(listed[position]))

    def _move(self, move: Move) -> None:
        move(self._table)
        self._history.append(move)
        move(self._twin)

    def _explore(self, listed: Listed, views: Views) -> None:
        """Try, on forks, what the game itself is not going to do."""
        table = self._table
        self._try_unlisted(listed, views)
        for position, actions in listed.items():
            for action in self._sample(actions, MOST_LISTED_TRIED):
                table.fork().play(position, action)
        self._try_bots(listed, 0)
        expired, left = table.fork(), table.fork()
        expired.expire()
        self._look(expired)
        self._twin.fork().expire()
        left.leave(self._rng.choice(table.game.positions))
        self._look(left)

    def _try_unlisted(self, listed: Listed, views: Views) -> None:
        """Earlier and other players' actions may be legal. If they are not, nothing may change."""
        current = [self._rng.choice(actions) for actions in listed.values() if actions]
        refusing = self._table.fork()
        for position in self._table.game.positions:
            stale = self._sample(self._stale, MOST_STALE_TRIED) if position in listed else []
            for action in current + stale:
                if action not in listed.get(position, ()):
                    trial = refusing.fork()
                    if not trial.attempt(position, action):
                        refusing = trial
        if (refusing.views(), refusing.listed()) != (views, listed):
            raise refusing.fail("the views or the legal actions changed after a refused action")

    def _try_bots(self, listed: Listed, budget: int) -> None:
        if able := [position for position, actions in listed.items() if actions]:
            self._table.fork().let_bot(self._rng.choice(able), budget)

    def _compare(self, reading: Callable[[Probe], Any]) -> None:
        expected = reading(self._table)
        if reading(self._twin) != expected:
            raise self._table.fail(
                "play goes differently once the state has been stored and loaded"
                if self._replays_to(reading, expected)
                else "the same seed and actions gave two different games: the rules use "
                "randomness other than `rng`, or remember something outside the state"
            )

    def _replays_to(self, reading: Callable[[Probe], Any], expected: Any) -> bool:
        """Whether tables that are never stored agree. One alone could agree by luck."""
        try:
            for _ in range(8):
                again = self._deal()
                for move in self._history:
                    move(again)
                if reading(again) != expected:
                    return False
        except CheckFailed:
            return False
        return True

    def _sample(self, actions: list[Any], most: int) -> list[Any]:
        return self._rng.sample(actions, min(most, len(actions)))
