from random import Random

import pytest

from oyunhane.kernel import Viewer
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.okey101.game import Okey101
from tests.plugins.kits.tiles.notation import INDICATOR, discard, draw, tiles
from tests.plugins.okey101.positions import (
    FIVE_PAIRS,
    LOW_HAND,
    WORTH_100,
    WORTH_101,
    after_opening,
    holding,
    meld,
    take,
)


def play_turn(table, budget=None):
    while table.turn == (1,):
        table.play_bot(1, budget)


@pytest.mark.parametrize(
    ("rack", "opened"), [(WORTH_101, "sets"), (LOW_HAND, "sets"), (FIVE_PAIRS, "pairs")]
)
def test_an_opening_is_listed_and_the_bot_makes_it(rack, opened):
    listed, played = holding(f"{rack} B13"), holding(f"{rack} B13", pile=tiles("R13"))
    listed.act(1, listed.actions(1)[0])
    play_turn(played)
    assert listed.view(None)["opened"][0] == played.view(None)["opened"][0] == opened


def test_no_opening_is_listed_a_point_short():
    assert {action["type"] for action in holding(f"{WORTH_100} B1").actions(1)} == {"discard"}


@pytest.mark.parametrize(
    ("rack", "offered", "action"),
    [
        ("K1", "R8", take("", (0, "R8", "end"))),
        ("R3 J K1", "R2", take("", (0, "R2 R3 J", "start"))),
        ("K1 K2 Y13", "K3", take("K1 K2 K3")),
    ],
)
def test_takes_are_listed_and_the_bot_goes_out_on_them(rack, offered, action):
    table = after_opening(rack, laid="R5 R6 R7", offered=offered)
    assert action in table.actions(1)
    play_turn(table)
    assert table.result["winners"] == [1]


def test_no_take_is_listed_that_would_empty_the_rack():
    assert after_opening("K1 K2", offered="K3").actions(1) == [draw()]


@pytest.mark.parametrize("budget", [0, None])
def test_the_bot_takes_the_tile_that_completes_an_opening(budget):
    table = holding(WORTH_101.replace("K12", "B1"), offered="K12")
    assert table.play_bot(1, budget)["type"] == "take_discard"


def test_each_place_for_a_tile_is_listed():
    listed = after_opening("R8 K1", laid="R5 R6 R7 | Y8 B8 K8 | R9 R10 R11").actions(1)
    for addition in [(0, "R8", "end"), (1, "R8", "end"), (2, "R8", "start")]:
        assert listed.count(meld("", addition)) == 1


def test_the_bot_bridges_with_a_joker_and_goes_out_on_the_other():
    table = after_opening("K1 K2 K3 R9 J J'", laid="R5 R6 R7")
    play_turn(table)
    assert (table.result["winners"], table.result["finish"]) == ([1], "okey")


@pytest.mark.parametrize("budget", [0, None])
def test_the_bot_avoids_penalties(budget):
    table = holding("R1 J K12 K13", laid="R2 R3 R4")
    assert table.play_bot(1, budget) in (discard("K12"), discard("K13"))


def test_once_opened_the_bot_sheds_its_highest_loose_tile():
    assert after_opening("Y2 K13 B8").play_bot(1) == discard("K13")


@pytest.mark.parametrize(
    "settings", [{}, {"opening_points": 30, "opening_pairs": 3, "add_on_opening_turn": True}]
)
def test_every_listed_action_is_accepted_in_games_between_bots(settings):
    game, listed = Okey101(Okey101.settings_type(**settings)), set()
    for seed in range(8):
        rng = Random(seed)
        state = game.start(rng)
        while not game.result(state):
            view = game.view(state, Viewer(state.position))
            for action in game.actions(view):
                assert game.apply(state, state.position, action, rng) != state
                listed.add(type(action).__struct_config__.tag)
            state = game.apply(state, state.position, game.bot(view, rng, 0), rng)
    assert listed == {"draw", "take_discard", "meld", "discard"}


def test_the_bot_beats_random_players_more_often_than_not():
    wins = 0
    for seed in range(30):
        table, rng = Sandbox(Okey101, seed), Random(seed)
        while table.result is None:
            (position,) = table.turn
            if position == 1:
                table.play_bot(1)
            else:
                table.act(position, rng.choice(table.actions(position)))
        wins += table.result["winners"] == [1]
    assert wins > 15


def test_an_opening_is_listed_even_when_the_budget_misses_it():
    class Hasty(Okey101):
        bot_budget = 0

    rack = tiles(WORTH_101.replace("K12", "J") + " B1")
    table = Sandbox(Hasty, arrange={"indicator": INDICATOR, "rack": rack})
    table.act(1, table.actions(1)[0])
    assert table.view(None)["opened"][0] == "sets"
