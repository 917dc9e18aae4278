"""The easy and hard bots of 101."""

import pytest

from tests.plugins.kits.tiles.notation import discard, draw
from tests.plugins.okey101.positions import WORTH_101, after_opening, holding, swap


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_each_level_opens_swaps_and_avoids_penalties(level):
    assert holding(f"{WORTH_101} B10").play_bot(1, level=level)["type"] == "meld"
    table = after_opening("R6 K1 Y13", laid="R5 J R7", options={"swap_joker": True})
    assert table.play_bot(1, level=level) == swap(0, "R6")
    assert holding("R4 K9", laid="R5 R6 R7").play_bot(1, level=level) == discard("K9")


def test_easy_overlooks_the_discard_that_would_open_its_rack():
    rack = WORTH_101.replace("Y13", "B10")
    assert holding(rack, offered="Y13").play_bot(1, level="easy") == draw()
    assert holding(rack, offered="Y13").play_bot(1, level="hard")["type"] == "take_discard"


def test_easy_keeps_its_high_tiles_after_opening():
    assert after_opening("K1 Y13 B7").play_bot(1, level="easy") == discard("K1")


def test_hard_keeps_a_high_tile_that_a_laid_run_is_about_to_reach():
    position = {"rack": "R9 K2", "laid": "R5 R6 R7"}
    assert after_opening(**position).play_bot(1) == discard("R9")
    assert after_opening(**position).play_bot(1, level="hard") == discard("K2")
    assert after_opening(**position, pile=[]).play_bot(1, level="hard") == discard("R9")
