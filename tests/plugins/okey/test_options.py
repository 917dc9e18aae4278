"""Classic Okey in matches and with partners, and what it tells of each move."""

import pytest

from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.okey.game import Okey
from tests.plugins.kits.tiles.notation import (
    INDICATOR,
    VIEWERS,
    deal_next,
    discard,
    draw,
    event,
    melds,
    pass_turns,
    refusal,
    tile,
    tiles,
)

SETS = "K1 K2 K3 K4 | K9 K10 K11 K12 | Y8 B8 R8 | R3 R4 R5"
PAIRS = "Y1 Y1' | Y9 Y9' | B2 B2' | K4 K4' | K13 K13' | R11 R11' | R2 R2'"
WITH_TWIN = "B5' B1 B3 B7 B9 B11 B13 Y2 Y4 Y6 Y10 Y12 R7 R9"
PILE = "Y3' Y4' Y5' Y6' Y7' Y10' Y11' Y12' Y13'"
SHOW = {"type": "show_indicator"}


def table_with(options, rack=f"{SETS} R13", pile=PILE, **more):
    """Position 2 holds the indicator's twin, unless position 1 does."""
    others = [None if "B5'" in rack + pile else tiles(WITH_TWIN), None, None]
    written = {"indicator": INDICATOR, "rack": tiles(rack), "others": others, "pile": tiles(pile)}
    return Sandbox(Okey, arrange=written | more, options=options)


def finish(sets=SETS, thrown="R13"):
    return {"type": "finish", "sets": melds(sets), "tile": tile(thrown)}


def points(table):
    return list(table.view(None)["match"]["sheet"][-1]["points"].values())


@pytest.mark.parametrize(
    ("partners", "row", "winners"),
    [(False, [-1, -4, -5, -5], [1]), (True, [-1, -4, -1, -4], [1, 3])],
)
def test_one_shows_the_indicator_and_another_finishes_with_pairs(partners, row, winners):
    table = table_with({"points": 20, "partners": partners}, f"{PAIRS} R13")
    table.act(1, discard("R13"))
    table.act(2, SHOW)
    assert table.events == [event("showed_indicator", 2, tile=tile("B5'"))]
    assert (table.view(None)["shown"], table.view(2)["rack"]) == (2, tiles(WITH_TWIN))
    pass_turns(table, 2, 3, 4)
    table.act(1, draw())
    table.act(1, finish(PAIRS, "Y6'"))
    match = table.view(None)["match"]
    assert points(table) == row
    assert list(match["totals"].values()) == [20 + each for each in row]
    assert match["sheet"][0]["result"]["winners"] == winners
    assert event("scored", 1, finish=0, indicator=-1, score=-1) in table.events
    assert event("scored", 2, finish=-4, indicator=0, score=-4) in table.events


@pytest.mark.parametrize(
    ("sets", "thrown", "cost"),
    [(SETS, "R13", -2), (SETS, "J", -4), (PAIRS, "R13", -4), (PAIRS, "J", -4)],
)
def test_a_finish_costs_each_opponent_two_or_four(sets, thrown, cost):
    table = table_with({"points": 20}, f"{sets} {thrown}")
    table.act(1, finish(sets, thrown))
    assert points(table) == [0, cost, cost, cost]


@pytest.mark.parametrize(("show", "row"), [(False, [0, 0, 0, 0]), (True, [-1, 0, -1, -1])])
def test_an_empty_pile_costs_only_the_shown_indicator(show, row):
    table = table_with({"points": 20}, pile="Y3'")
    table.act(1, discard("R13"))
    if show:
        table.act(2, SHOW)
    pass_turns(table, 2)
    assert points(table) == row
    assert event("pile_empty") in table.events


@pytest.mark.parametrize(("partners", "winners"), [(False, [1]), (True, [1, 3])])
def test_the_match_ends_with_the_hand_in_which_a_total_reaches_zero(partners, winners):
    table = table_with({"points": 2, "partners": partners})
    table.act(1, finish())
    scores = {str(p): 2 * (p in winners) for p in (1, 2, 3, 4)}
    assert table.result == {"kind": "win", "reason": "match", "winners": winners, "scores": scores}


def test_the_start_passes_on_and_each_hand_begins_afresh():
    table = table_with({"points": 20}, f"{SETS} B5'")
    table.act(1, SHOW)
    table.act(1, finish(thrown="B5'"))
    assert table.view(None)["match"]["between"]
    assert table.view(None)["finish_sets"] == melds(SETS)
    assert refusal(table, SHOW) == "wrong_phase"
    deal_next(table)
    view = table.view(None)
    assert (view["turn"], view["rack_counts"]) == (2, [14, 15, 14, 14])
    assert (view["shown"], view["finish_sets"], view["match"]["hand"]) == (None, None, 2)


def test_the_indicator_is_shown_once_on_the_first_turn_by_whoever_was_dealt_its_twin():
    table = table_with({"points": 20})
    assert refusal(table, SHOW, 2) == "not_your_turn"
    assert refusal(table, SHOW) == "tile_not_in_rack"
    assert SHOW not in table.actions(1)
    table.act(1, discard("R13"))
    assert table.actions(2)[0] == SHOW
    assert table.play_bot(2) == SHOW
    assert SHOW not in table.actions(2)
    assert refusal(table, SHOW, 2) == "wrong_phase"


def test_a_twin_that_was_not_shown_in_time_cannot_be_shown():
    table = table_with({"points": 20})
    table.act(1, discard("R13"))
    table.act(2, draw())
    assert refusal(table, SHOW, 2) == "wrong_phase"
    table.act(2, discard("Y3'"))
    pass_turns(table, 3, 4, 1)
    assert refusal(table, SHOW, 2) == "wrong_phase"
    assert SHOW not in table.actions(2)


def test_a_twin_that_was_drawn_cannot_be_shown():
    table = table_with({"points": 20}, pile=f"B5' {PILE}")
    table.act(1, discard("R13"))
    table.act(2, draw())
    assert refusal(table, SHOW, 2) == "wrong_phase"


def test_a_timeout_does_not_show_the_indicator():
    table = table_with({"points": 20}, f"{SETS} B5'")
    table.advance(30)
    assert table.view(None)["shown"] is None


@pytest.mark.parametrize("options", [None, {"partners": True, "show_finish": True}])
def test_one_hand_has_no_indicator_to_show(options):
    table = table_with(options, f"{SETS} B5'")
    assert refusal(table, SHOW) == refusal(table, {"type": "ready"}) == "unsupported_action"
    assert SHOW not in table.actions(1)
    assert not table.view(1).keys() & {"shown", "match"}


def test_partners_win_one_hand_together_and_never_see_each_others_tiles():
    table = table_with({"partners": True})
    assert table.view(3) | {"rack": None} == table.view(None)
    assert not set(table.view(3)["rack"]) & set(table.view(1)["rack"])
    table.play_bot(1)
    assert table.result["winners"] == [1, 3]


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        (None, False),
        ({"show_finish": True}, True),
        ({"points": 20}, True),
        ({"points": 20, "show_finish": False}, False),
    ],
)
def test_the_winning_sets_are_shown_only_where_the_table_shows_them(options, shown):
    table = table_with(options)
    table.act(1, finish())
    sets = {"sets": melds(SETS)} if shown else {}
    assert table.events[0] == event("finished", 1, tile=tile("R13"), finish="normal", **sets)
    for viewer in VIEWERS:
        assert table.view(viewer).get("finish_sets", "absent") == sets.get("sets", "absent")


def test_a_taken_discard_is_named_and_a_drawn_tile_is_not():
    table = table_with(None)
    table.act(1, discard("R13"))
    assert table.events == [event("discarded", 1, tile=tile("R13"))]
    table.act(2, draw("discard"))
    assert table.events == [event("took", 2, tile=tile("R13"))]
    table.act(2, discard("B1"))
    table.act(3, draw())
    assert table.events == [event("drew", 3)]


def take_and_throw(table, turns):
    """Nobody touches the pile, so the same tile goes round."""
    for _ in range(turns):
        [position] = table.turn
        table.act(position, draw("discard"))
        table.act(position, discard("R13"))


@pytest.mark.parametrize("options", [{}, {"points": 20}])
def test_a_hand_in_which_nobody_draws_from_the_pile_is_drawn_after_1000_turns(options):
    table = table_with(options)
    table.act(1, discard("R13"))
    take_and_throw(table, 998)
    assert table.turn == (4,)
    take_and_throw(table, 1)
    row = table.view(None)["match"]["sheet"][0] if options else {"result": table.result}
    assert row["result"] == {"kind": "draw", "reason": "move_limit"}
    assert not any(row.get("points", {}).values())
