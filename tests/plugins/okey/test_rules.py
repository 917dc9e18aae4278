import pytest

from oyunhane.kernel import ApiError
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.okey.game import Okey
from tests.plugins.kits.tiles.notation import (
    INDICATOR,
    discard,
    draw,
    melds,
    pass_turns,
    refusal,
    tile,
    tiles,
)
from tests.support.vectors import vectors

ELEVEN = "K1 K2 K3 K4 | K9 K10 K11 K12 | Y8 B8 R8"
COMPLETE = f"{ELEVEN} | R3 R4 R5"
FINISHES = vectors("okey_finish")


def holding(rack, **more):
    return Sandbox(Okey, arrange={"indicator": INDICATOR, "rack": tiles(rack), **more})


def finish(sets, thrown):
    return {"type": "finish", "sets": melds(sets), "tile": tile(thrown)}


def won(kind, position=1):
    return {"kind": "win", "winners": [position], "reason": "finish", "finish": kind}


@pytest.mark.parametrize("case", FINISHES, ids=lambda case: case["id"])
def test_finish_vectors(case):
    table = Sandbox(Okey, arrange={"indicator": case["indicator"], "rack": case["rack"]})
    action = {"type": "finish", "sets": case["sets"], "tile": case["tile"]}
    if case["valid"]:
        assert table.actions(1)[0]["type"] == "finish"
        table.act(1, action)
        assert table.result == won(case["finish"])
    else:
        assert refusal(table, action) == case["reason"]


def test_the_view_has_exactly_the_documented_fields():
    assert holding(f"{COMPLETE} R13").view(1) == {
        "game": "okey",
        "indicator": INDICATOR,
        "pile_count": 48,
        "discards": [[], [], [], []],
        "rack_counts": [15, 14, 14, 14],
        "turn": 1,
        "phase": "discard",
        "deadline_at": "2026-01-01T00:00:30.000Z",
        "rack": tiles(f"{COMPLETE} R13"),
    }


@pytest.mark.parametrize("meld", ["Y12 Y13 Y1", "B4 B5' F", "Y1 Y2 J"])
def test_a_high_one_a_false_joker_as_its_face_and_a_joker_make_runs(meld):
    table = holding(f"{ELEVEN} {meld} R13")
    table.act(1, finish(f"{ELEVEN} | {meld}", "R13"))
    assert table.result == won("normal")


@pytest.mark.parametrize("meld", ["Y13 Y1 Y2", "Y1 Y2 F"])
def test_runs_do_not_wrap_and_a_false_joker_is_not_wild(meld):
    table = holding(f"{ELEVEN} {meld} R13")
    assert refusal(table, finish(f"{ELEVEN} | {meld}", "R13")) == "invalid_meld"


@pytest.mark.parametrize(
    "sets",
    [
        "K1 K2 K3 | K4 K5 K6 | Y8 B8 R8 | R3 R4 R5",
        "K1 K2 K3 | K4 K5 K6 | Y8 B8 R8 | R3 R4 R5 | K7 J",
        "K1 K2 K4 | K3 K5 K6 K7 J | Y8 B8 R8 | R3 R4 R5",
    ],
    ids=["leftovers", "a pair among runs", "a bad split of a good rack"],
)
def test_sets_are_judged_as_sent(sets):
    table = holding("K1 K2 K3 K4 K5 K6 K7 J Y8 B8 R8 R3 R4 R5 R13")
    assert refusal(table, finish(sets, "R13")) == "invalid_meld"


def test_a_player_may_finish_with_a_taken_tile_and_the_rest_stays_private():
    rack = f"{ELEVEN} R3 R4 R13"
    table = holding(rack, drawn=False, discards=[[], [], [], tiles("Y2 R5")])
    assert refusal(table, finish(COMPLETE, "R13")) == "wrong_phase"
    table.act(1, draw("discard"))
    table.act(1, finish(COMPLETE, "R13"))
    view = table.view(2)
    assert table.result == won("normal")
    assert view["discards"] == [tiles("R13"), [], [], tiles("Y2")]
    assert (view["turn"], view["deadline_at"], view["rack_counts"]) == (None, None, [14] * 4)
    assert table.view(1)["rack"] == tiles(COMPLETE)


def test_a_thrown_joker_can_be_taken_and_thrown_again():
    table = holding(f"{COMPLETE} J")
    table.act(1, discard("J"))
    table.act(2, draw("discard"))
    table.act(2, discard("J"))
    view = table.view(None)
    assert (view["discards"], view["pile_count"]) == ([[], tiles("J"), [], []], 48)


def test_neither_a_plain_discard_nor_an_expired_turn_wins():
    thrown, expired = holding(f"{COMPLETE} R13"), holding(f"{COMPLETE} R13")
    thrown.act(1, discard("R13"))
    expired.advance(30)
    assert thrown.turn == expired.turn == (2,)


def test_the_discard_after_the_last_draw_ends_in_a_draw():
    table = holding(f"{COMPLETE} R13", pile=tiles("Y1"))
    table.act(1, discard("R13"))
    pass_turns(table, 2)
    assert table.result == {"kind": "draw", "reason": "pile_empty"}


def test_whoever_draws_the_last_tile_may_finish():
    table = holding(f"{COMPLETE} R13", pile=tiles("Y1 Y2 Y3 Y4"))
    table.act(1, discard("R13"))
    pass_turns(table, 2, 3, 4)
    table.act(1, draw())
    table.act(1, finish(COMPLETE, "Y4"))
    assert table.result == won("normal")


@pytest.mark.parametrize("kind", ["meld", "take_discard"])
def test_the_actions_of_101_are_unsupported(kind):
    assert refusal(holding(f"{COMPLETE} R13"), {"type": kind}, 2) == "unsupported_action"


@pytest.mark.parametrize("sets", [[], [["t0", "t1"]] * 8, [["t0"]], [["t0"] * 14], None])
def test_lists_past_their_limits_are_schema_errors(sets):
    with pytest.raises(ApiError, match=r"action\.sets"):
        holding(f"{COMPLETE} R13").act(2, {"type": "finish", "tile": "t0", "sets": sets})


def test_an_arranged_rack_must_be_full():
    with pytest.raises(ValueError, match="position 1 holds 14 tiles, not 15"):
        holding(COMPLETE)
