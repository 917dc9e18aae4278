"""One seeded random game, with every check made along the way."""

import sys
from collections.abc import Callable
from functools import partial
from operator import methodcaller
from random import Random
from typing import Any

import msgspec

from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.testing import event_leaks
from oyunhane.kernel.testing.checked_table import CheckedTable, CheckFailed, Views, name_of
from oyunhane.kernel.testing.leaks import LeakCheck
from oyunhane.kernel.testing.setups import Setup

Move = Callable[[CheckedTable], None]
Listed = dict[int, list[Any]]

# Trying the alternatives to a move costs many times the move itself, so after the first few moves
# it is done less and less often: at move n, with probability EXPLORED_MOVES / n.
EXPLORED_MOVES = 8
MAX_LISTED_TRIED = 24
MAX_STALE_TRIED = 6
FULL_BUDGET_AT = (0, 5, 25, 125)
MAX_HANDS = 3
# A number at its highest can make a game as long as it likes, so only its beginning is played.
MAX_MOVES_AT_HIGHEST = 250


class Playout:
    """Plays the same moves on a table and on a replica, and compares the two.

    The replica is traced for clocks and randomness, and reloaded from storage before every move.
    """

    def __init__(
        self,
        game: type[Game[Any, Any]],
        seed: int,
        setup: Setup,
        leaks: LeakCheck,
    ) -> None:
        self._deal = partial(CheckedTable, game, seed, setup)
        self._setup = setup
        self._leaks = leaks
        self._rng = Random(f"choices {seed}")
        self._table = self._deal()
        # Tracing would replace a running profiler, and one written in C cannot be restored.
        self._replica = self._deal(traced=sys.getprofile() is None)
        self._history: list[Move] = []
        self._stale: list[Any] = []
        # Random play seldom gets far in some games, so in every other one a bot takes a position.
        self._bot = self._rng.choice(self._table.game.positions) if seed % 2 else None

    def run(self) -> int:
        """Play to the end, or until enough has been seen, and return the number of moves."""
        table = self._table
        event_leaks.check_told(table, self._rng)
        while table.running and not self._seen_enough():
            exploring = self._rng.random() * table.moves_since_break < EXPLORED_MOVES
            # The replica is checked first, or a view that reads a clock would seem to leak.
            self._check_replica(thoroughly=exploring)
            views, listed = self._check_views(table), self._list()
            if exploring:
                self._explore(listed, views)
            if table.moves in FULL_BUDGET_AT:
                self._try_bots(listed, table.game.bot_budget)
                if able := [position for position, actions in listed.items() if actions]:
                    table.try_levels(able[0])
                    self._replica.try_values(able[0])
            self._move(self._choose(listed), listed)
            self._stale += [self._rng.choice(actions) for actions in listed.values() if actions]
        self._check_replica(thoroughly=True)
        self._check_views(table)
        return table.moves

    def _seen_enough(self) -> bool:
        cut = self._setup.at_highest and self._table.moves_since_break >= MAX_MOVES_AT_HIGHEST
        return cut or self._table.breaks >= MAX_HANDS

    def _check_replica(self, thoroughly: bool) -> None:
        self._compare(lambda table: (table.state, table.events))
        self._replica.reload()
        if thoroughly:
            self._compare(lambda table: (table.result, table.views(), table.listed()))

    def _check_views(self, table: CheckedTable) -> Views:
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
            return CheckedTable.expire
        if self._table.eliminates and len(self._table.remaining) > 2 and self._rng.random() < 0.02:
            return methodcaller("leave", self._rng.choice(self._table.remaining))
        position = self._rng.choice(able)
        if position == self._bot or self._rng.random() < 0.05:
            return methodcaller("play_with_bot", position, self._table.game.bot_budget // 20 + 1)
        return methodcaller("play", position, self._rng.choice(listed[position]))

    def _move(self, move: Move, listed: Listed) -> None:
        before = self._table.fork()
        move(self._table)
        self._history.append(move)
        move(self._replica)
        event_leaks.check_move(before, move, self._table, self._rng)
        event_leaks.check_choices(before, listed, self._rng)

    def _explore(self, listed: Listed, views: Views) -> None:
        """On copies of the table, try other actions, the bot, a timeout and a forfeit."""
        table = self._table
        self._try_unlisted(listed, views)
        for position, actions in listed.items():
            for action in self._sample(actions, MAX_LISTED_TRIED):
                table.fork().play(position, action)
        self._try_bots(listed, 0)
        for move in (CheckedTable.expire, methodcaller("leave", self._rng.choice(table.remaining))):
            after = table.fork()
            move(after)
            move(self._replica.fork())
            self._check_views(after)
            event_leaks.check_move(table, move, after, self._rng)

    def _try_unlisted(self, listed: Listed, views: Views) -> None:
        """Try earlier actions and other players'. Any that is refused must change nothing."""
        current = [self._rng.choice(actions) for actions in listed.values() if actions]
        refusing = self._table.fork()
        for position in self._table.game.positions:
            stale = self._sample(self._stale, MAX_STALE_TRIED) if position in listed else []
            for action in current + stale:
                if action not in listed.get(position, ()):
                    trial = refusing.fork()
                    if not trial.attempt(position, action):
                        refusing = trial
        if (refusing.views(), refusing.listed()) != (views, listed):
            raise refusing.fail("the views or the legal actions changed after a refused action")

    def _try_bots(self, listed: Listed, budget: int) -> None:
        if able := [position for position, actions in listed.items() if actions]:
            self._table.fork().play_with_bot(self._rng.choice(able), budget)

    def _compare(self, reading: Callable[[CheckedTable], Any]) -> None:
        expected = reading(self._table)
        if reading(self._replica) != expected:
            raise self._table.fail(
                "play goes differently once the state has been stored and loaded"
                if self._replays_to(reading, expected)
                else "the same seed and actions gave two different games: the rules use "
                "randomness other than `rng`, or remember something outside the state"
            )

    def _replays_to(self, reading: Callable[[CheckedTable], Any], expected: Any) -> bool:
        """Whether replays with no storage give `expected`. A single one could match by chance."""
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
