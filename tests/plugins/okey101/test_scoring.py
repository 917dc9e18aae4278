from random import Random

import pytest

from oyunhane.plugins.okey101.game import Okey101
from tests.plugins.kits.tiles.notation import INDICATOR, discard, draw, pass_turns, tiles
from tests.plugins.okey101.positions import LOW_HAND, WORTH_101, after_opening, holding, meld

LAID = "R5 R6 J' | Y9 B9 K9 | Y2 B2 K2 R2 | K12 K12'"


def ending(rack, opened, **more):
    """2 holds 115 after sets, 3 holds 20 after pairs and has a penalty, and 4 has not opened."""
    others = [tiles("Y5 Y9 J'"), tiles("K7 K13"), None]
    opened = f"{opened} sets pairs none"
    return holding(rack, opened=opened, others=others, penalties=[0, 0, 101, 0], **more)


@pytest.mark.parametrize(
    ("thrown", "penalty"),
    [
        ("J", 101),
        ("R4", 101),
        ("R8", 101),
        ("R9", 101),
        ("R7", 0),
        ("F", 0),
        ("K9'", 0),
        ("Y2'", 0),
    ],
)
@pytest.mark.parametrize("opened", ["none", "sets"])
def test_throwing_a_joker_or_a_playable_tile_costs_101_once(thrown, penalty, opened):
    table = holding(f"{thrown} Y1", laid=LAID, opened=f"{opened} sets none none")
    table.act(1, discard(thrown))
    assert table.view(None)["penalties"] == [penalty, 0, 0, 0]


def test_a_tile_is_not_playable_on_a_pair():
    table = holding("K12' Y1", laid="K12 J")
    table.act(1, discard("K12'"))
    assert table.view(None)["penalties"] == [0, 0, 0, 0]


def test_penalties_add_up_to_the_discard_that_ends_the_hand():
    table = holding("J J' Y1", pile=tiles("K1 K2 K3 K4"))
    table.act(1, discard("J"))
    pass_turns(table, 2, 3, 4)
    table.act(1, draw())
    table.act(1, discard("J'"))
    assert table.view(None)["scores"] == [404, 202, 202, 202]
    assert table.result == {"kind": "win", "winners": [2, 3, 4], "reason": "score"}


@pytest.mark.parametrize(
    ("opened", "last", "scores", "finish"),
    [
        ("sets", "R1", [-101, 115, 141, 202], "normal"),
        ("sets", "J", [-202, 230, 181, 404], "okey"),
        ("pairs", "R1", [-202, 230, 181, 404], "normal"),
        ("pairs", "J", [-404, 460, 261, 808], "okey"),
    ],
)
def test_going_out_is_free_and_multiplies_all_but_penalties(opened, last, scores, finish):
    table = ending(last, opened, laid="R2 R3 R4")
    table.act(1, discard(last))
    view = table.view(None)
    assert (view["scores"], view["turn"], view["deadline_at"]) == (scores, None, None)
    assert table.result == {"kind": "win", "winners": [1], "reason": "score", "finish": finish}


@pytest.mark.parametrize("kept", ["Y12", "F F'"])
def test_an_empty_pile_scores_the_racks_with_no_finish(kept):
    table = ending(f"{kept} R1", "sets", pile=[])
    table.act(1, discard("R1"))
    assert table.view(None)["scores"] == [12, 115, 141, 202]
    assert table.result == {"kind": "win", "winners": [1], "reason": "score"}


@pytest.mark.parametrize(
    ("last", "scores", "finish"),
    [("B13", [-202, 404, 404, 404], "hand"), ("J", [-404, 808, 808, 808], "okey")],
)
def test_opening_and_going_out_in_one_turn_doubles(last, scores, finish):
    table = holding(f"{LOW_HAND} {last}")
    table.act(1, meld(LOW_HAND))
    table.act(1, discard(last))
    assert (table.view(None)["scores"], table.result["finish"]) == (scores, finish)


def test_going_out_on_the_turn_after_opening_is_no_hand_finish():
    table = holding(f"{WORTH_101} B1 Y10", pile=tiles("B2 B3 B4 B7"))
    table.act(1, meld(WORTH_101))
    table.act(1, discard("B1"))
    pass_turns(table, 2, 3, 4)
    table.act(1, draw())
    table.act(1, meld("", (0, "Y10", "start")))
    table.act(1, discard("B7"))
    assert (table.view(None)["scores"][0], table.result["finish"]) == (-101, "normal")


def test_the_lowest_score_wins_even_against_the_finisher():
    table = after_opening("R1", others=[tiles("Y3"), None, None], penalties=[202, 0, 0, 0])
    table.act(1, discard("R1"))
    assert table.result == {"kind": "win", "winners": [2], "reason": "score", "finish": "normal"}


def test_all_four_win_when_nothing_happens():
    table = holding("Y1 Y2", pile=[])
    table.act(1, discard("Y1"))
    assert (table.result["winners"], table.view(2)["scores"]) == ([1, 2, 3, 4], [202] * 4)
    assert table.view(None)["rack"] is None


def test_places_follow_the_scores_and_equals_share_one():
    game = Okey101()
    written = {"indicator": INDICATOR, "rack": ["t0"], "drawn": False, "pile": []}
    written |= {"discards": [[], [], [], ["t1"]], "penalties": [101, 0, 202, 0]}
    assert game.result(game.arrange(written, Random(0))).places == {1: 3, 2: 1, 3: 4, 4: 1}


@pytest.mark.parametrize(
    ("rack", "thrown", "penalty"),
    [("Y1 Y3 R4 J", "Y3", 0), ("R8 R4 J", "R4", 101), ("J J'", "J'", 101)],
)
def test_an_expired_turn_avoids_a_penalty_if_it_can(rack, thrown, penalty):
    table = after_opening(rack, laid="R5 R6 R7")
    table.advance(45)
    view = table.view(None)
    assert (view["discards"][0], view["penalties"][0]) == (tiles(thrown), penalty)


def test_an_expired_turn_with_one_tile_left_goes_out():
    table = after_opening("J")
    table.advance(45)
    assert (table.result["finish"], table.view(None)["scores"][0]) == ("okey", -202)
