"""A game that extends `WithSearchBot` has bots, with no more code."""

from copy import copy
from pathlib import Path
from string import Template

import pytest
from msgspec import Struct
from msgspec.structs import replace

import oyunhane.plugins.authoring
from oyunhane.kernel import Action, Game, Result, RuleViolation, Turn, TurnClock
from oyunhane.kernel.testing import Sandbox, check_game
from oyunhane.plugins.kits.search import WithSearchBot


def scaffolded():
    template = Path(oyunhane.plugins.authoring.__file__).parent / "scaffold/rules.py.template"
    module = {}
    exec(Template(template.read_text()).substitute(name="noughts"), module)
    return module["Rules"]


@pytest.mark.parametrize("bot", [1, 3])
def test_the_scaffolded_tic_tac_toe_loses_to_no_line_of_play(bot):
    seen, results = set(), set()

    def explore(table):
        board = table.view(None)["board"]
        if table.result:
            results.add(tuple(table.result.get("winners", ())))
        elif board not in seen:
            seen.add(board)
            [position] = table.turn
            for action in [None] if position == bot else table.actions(position):
                fork = copy(table)
                fork.act(position, action) if action else fork.play_bot(bot)
                explore(fork)

    explore(Sandbox(scaffolded()))
    assert results == {(), (bot,)}


class Guess(Action, tag="guess"):
    side: int


class Coins(Struct, frozen=True):
    """Each player's coin, and the guesses so far."""

    coins: tuple[int, ...]
    guesses: tuple[int, ...] = ()


class NextCoin(WithSearchBot, Game[Coins, Guess]):
    """Three players each guess in turn the side of the next player's coin, which is hidden.

    Coins show 1 three times in four, so the best guess is always 1.
    """

    kind = "next_coin"
    positions = (1, 2, 3)
    clock = TurnClock(fast=5, normal=20, slow=100)

    def start(self, rng):
        return self.redeal(Coins((0, 0, 0)), None, rng)

    def arrange(self, written, rng):
        return Coins(tuple(written["coins"]))

    def turn(self, state):
        return Turn(len(state.guesses), (len(state.guesses) + 1,))

    def apply(self, state, position, action, rng):
        if action.side not in (0, 1):
            raise RuleViolation("no_such_side")
        return replace(state, guesses=(*state.guesses, action.side))

    def result(self, state):
        if len(state.guesses) < 3:
            return None
        right = [p for p in self.positions if state.guesses[p - 1] == state.coins[p % 3]]
        return Result.win(*right, reason="guessed") if right else Result.draw("all_wrong")

    def view(self, state, viewer):
        own = state.coins[viewer.position - 1] if viewer.position and not viewer.ended else None
        return {"game": self.kind, "own": own, "guesses": state.guesses}

    def actions(self, view):
        return [Guess(0), Guess(1)]

    def redeal(self, state, position, rng):
        if len(state.guesses) == 3:
            return state
        tossed = [int(rng.random() < 0.75) for _ in state.coins]
        kept = [old if at == position else tossed[at - 1] for at, old in enumerate(state.coins, 1)]
        return replace(state, coins=tuple(kept))


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_what_is_hidden_never_changes_a_bots_choice(level):
    def choices(coins):
        tables = [Sandbox(NextCoin, seed, {"coins": coins}) for seed in range(10)]
        return [table.play_bot(1, 30, level=level) for table in tables]

    assert choices([0, 0, 0]) == choices([0, 1, 0]) == choices([0, 1, 1])


def test_the_bot_plays_the_odds_of_what_is_hidden_even_when_they_mislead():
    for seed in range(5):
        assert Sandbox(NextCoin, seed, {"coins": [0, 0, 0]}).play_bot(1, 600)["side"] == 1


def test_a_game_with_the_kit_keeps_the_contract():
    assert check_game(NextCoin, games=4).warning is None


class Stake(Action, tag="stake"):
    sides: int


class Throw(WithSearchBot, Game[Coins, Stake]):
    """Position 1 picks a die and wins by throwing a 1. Position 3 waits, and then time runs out."""

    kind = "throw"
    positions = (1, 3)
    clock = TurnClock(fast=5, normal=20, slow=100)

    def start(self, rng):
        return Coins(())

    def turn(self, state):
        return Turn(1, (), counts=False) if state.coins else Turn(0, (1,))

    def apply(self, state, position, action, rng):
        return Coins((rng.randint(1, action.sides),))

    def expire(self, state, rng):
        return replace(state, guesses=(1,))

    def result(self, state):
        return Result.win(1 if state.coins == (1,) else 3, reason="die") if state.guesses else None

    def view(self, state, viewer):
        return {"game": self.kind}

    def actions(self, view):
        return [Stake(20), Stake(2), Stake(8)]

    def redeal(self, state, position, rng):
        return state


def test_the_bot_weighs_chance_and_waits_out_a_turn_with_nobody_on_it():
    assert [Sandbox(Throw, seed).play_bot(1, 900)["sides"] for seed in range(5)] == [2] * 5


def test_a_game_that_cannot_redeal_is_told_so():
    class Undealt(Throw):
        redeal = Game.redeal

    with pytest.raises(TypeError, match=r"throw needs a redeal\(\)"):
        Sandbox(Undealt).play_bot(1)


def test_a_game_that_never_ends_costs_no_more_than_the_budget():
    applied = []

    class Endless(Throw):
        def apply(self, state, position, action, rng):
            applied.append(action)
            return Coins((), (*state.guesses, action.sides)[-20:])

        def result(self, state):
            return None

    Sandbox(Endless).play_bot(1, 1500)
    assert 1000 < len(applied) <= 1500 + 1
