"""The easy and hard bots of Classic Okey."""

import pytest

from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.okey.game import Okey
from tests.plugins.kits.tiles.notation import INDICATOR, discard, draw, tiles

ELEVEN = "K1 K2 K3 K4 K9 K10 K11 K12 Y8 B8 R8"


def holding(rack, offered=None, options=None, **more):
    written = {"indicator": INDICATOR, "rack": tiles(rack), **more}
    if offered:
        written |= {"drawn": False, "discards": [[], [], [], tiles(offered)]}
    return Sandbox(Okey, arrange=written, options=options)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_each_level_shows_the_indicator_takes_the_winning_tile_and_finishes(level):
    table = holding("K1 K2 K3 K4 K9 K10 K11 K12 B3 B4 B5' R3 R4 Y13", "J", {"points": 20})
    assert table.play_bot(1, level=level) == {"type": "show_indicator"}
    assert table.play_bot(1, level=level) == draw("discard")
    assert table.play_bot(1, level=level)["type"] == "finish"


def test_easy_overlooks_a_discard_that_only_lengthens_a_set():
    rack = "K1 K2 K3 K9 K10 K11 Y8 B8 R8 R3 R4 R5 Y13 B1"
    assert holding(rack, "K4").play_bot(1, level="easy") == draw()
    assert holding(rack, "K4").play_bot(1, level="hard") == draw("discard")


def test_easy_waits_for_tiles_that_are_gone_and_hard_does_not():
    rack, gone = f"{ELEVEN} Y1 Y2 R4 R6", [[], tiles("Y3 Y3' Y13 Y13'"), [], []]
    assert holding(rack, discards=gone).play_bot(1, level="hard") in (discard("Y1"), discard("Y2"))
    rack = f"{ELEVEN} R4 Y1 Y2 R6"
    assert holding(rack, discards=gone).play_bot(1, level="easy") == discard("R4")


def test_hard_takes_a_discard_that_widens_its_wait_though_it_melds_nothing():
    rack = f"{ELEVEN} R3 R5 Y13"
    assert holding(rack, "R2").play_bot(1) == draw()
    assert holding(rack, "R2").play_bot(1, level="hard") == draw("discard")


def test_of_two_useless_tiles_hard_throws_the_one_that_the_next_player_has_thrown():
    for safe in ("Y13", "B13"):
        rack = f"{ELEVEN} R3 R4 Y13 B13"
        other = {"Y13": "B13", "B13": "Y13"}[safe]
        table = holding(rack, discards=[[], tiles(f"{safe}'"), tiles(f"{other}'"), []])
        assert table.play_bot(1, level="hard") == discard(safe)


def test_hard_still_moves_when_its_budget_runs_out():
    table = holding("Y1 Y3 Y4 Y7 Y9 Y11 Y13 K2 K4 K6 K8 K10 K12 R1 R3")
    assert table.play_bot(1, 0, level="hard")["type"] == "discard"
