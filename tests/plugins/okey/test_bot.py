from random import Random

import pytest

from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.okey.game import Okey
from tests.plugins.kits.tiles.notation import INDICATOR, discard, draw, tiles

ELEVEN = "K1 K2 K3 K4 K9 K10 K11 K12 Y8 B8 R8"


def holding(rack, **more):
    return Sandbox(Okey, arrange={"indicator": INDICATOR, "rack": tiles(rack), **more})


@pytest.mark.parametrize(
    ("rack", "finish"),
    [
        (f"{ELEVEN} R12 R13 R1 Y3", "normal"),
        (f"{ELEVEN} R3 R4 R5 J", "okey"),
        ("Y1 Y1' Y9 Y9' B2 B2' K4 K4' K13 K13' F F' R11 J R2", "pairs"),
    ],
)
def test_the_listed_finish_and_the_bots_both_win(rack, finish):
    listed, played = holding(rack), holding(rack)
    listed.act(1, listed.actions(1)[0])
    played.play_bot(1)
    assert listed.result["finish"] == played.result["finish"] == finish


def test_five_melds_of_three_are_no_finish():
    rack = "Y1 Y2 Y3 K5 K6 K7 R9 R10 R11 Y13 B13 K13 B1 B2 B3"
    assert holding(rack).actions(1) == [discard(name) for name in rack.split()]


@pytest.mark.parametrize("budget", [0, None])
@pytest.mark.parametrize(
    ("thrown", "source"), [("R5", "discard"), ("J", "discard"), ("B1", "pile")]
)
def test_the_bot_takes_only_a_useful_discard(thrown, source, budget):
    table = holding(f"{ELEVEN} R3 R4 Y13", drawn=False, discards=[[], [], [], tiles(thrown)])
    assert table.actions(1) == [draw(), draw("discard")]
    assert table.play_bot(1, budget) == draw(source)


def test_the_bot_gives_up_a_near_meld_whose_tiles_are_gone():
    table = holding(f"{ELEVEN} R3 R4 Y3 Y5", discards=[[], tiles("Y4 Y4' B3 B3' K3'"), [], []])
    assert table.play_bot(1) in (discard("Y3"), discard("Y5"))


@pytest.mark.parametrize("budget", [0, None])
def test_the_bot_beats_random_players(budget):
    winners = []
    for seed in range(10):
        table, rng = Sandbox(Okey, seed), Random(seed)
        while table.result is None:
            (position,) = table.turn
            if position == 1:
                table.play_bot(1, budget)
            else:
                table.act(position, rng.choice(table.actions(position)))
        winners += table.result.get("winners", [])
    assert winners.count(1) >= 7
