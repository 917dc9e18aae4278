import pytest

from oyunhane.kernel import ApiError
from tests.plugins.kits.tiles.notation import (
    INDICATOR,
    discard,
    draw,
    melds,
    pass_turns,
    refusal,
    tiles,
)
from tests.plugins.okey101.positions import (
    FIVE_PAIRS,
    LOW_HAND,
    WORTH_100,
    WORTH_101,
    after_opening,
    holding,
    meld,
    on_table,
    take,
)

ADD_R10 = (0, "R10", "end")


def test_an_opening_shows_in_exactly_the_documented_fields():
    table = holding("K9 K10 K11 K12 K13 R10 R11 R12 R13 Y1", pile=tiles("Y2"))
    table.act(1, {"type": "meld", "open": melds("K9 K10 K11 K12 K13 | R10 R11 R12 R13")})
    assert table.view(1) == {
        "game": "okey101",
        "indicator": INDICATOR,
        "pile_count": 1,
        "discards": [[], [], [], []],
        "rack_counts": [1, 21, 21, 21],
        "turn": 1,
        "phase": "play",
        "deadline_at": "2026-01-01T00:00:45.000Z",
        "rack": tiles("Y1"),
        "melds": [
            {"id": 0, "owner": 1, "kind": "run", "tiles": tiles("K9 K10 K11 K12 K13")},
            {"id": 1, "owner": 1, "kind": "run", "tiles": tiles("R10 R11 R12 R13")},
        ],
        "opened": ["sets", "none", "none", "none"],
        "penalties": [0, 0, 0, 0],
        "scores": None,
    }


@pytest.mark.parametrize(
    ("opening", "opened", "settings"),
    [
        (WORTH_101, "sets", {}),
        (LOW_HAND, "sets", {}),
        (FIVE_PAIRS, "pairs", {}),
        (WORTH_100, "sets", {"opening_points": 100}),
        ("Y1 Y1' | B2 J", "pairs", {"opening_pairs": 2}),
    ],
)
def test_openings(opening, opened, settings):
    table = holding(f"{opening} B13", opened="none pairs pairs pairs", settings=settings)
    table.act(1, meld(opening))
    assert (table.view(None)["opened"][0], table.result) == (opened, None)


def test_the_minimum_is_not_waived_for_fewer_than_21_tiles():
    twenty = LOW_HAND.replace("| Y5 K5 R5", "R4 R5")
    assert refusal(holding(f"{twenty} B13"), meld(twenty)) == "open_too_low"


# Where it can, each action also breaks a later rule.
@pytest.mark.parametrize(
    ("opened", "action", "reason"),
    [
        ("none", take("K9 K10 K13'"), "tile_not_in_rack"),
        ("sets", take("R10 R11 R12", ADD_R10), "tile_not_in_rack"),
        ("none", take("Y1 B2 K7"), "take_unused"),
        ("sets", take(), "take_unused"),
        ("sets", {"type": "take_discard"}, "take_unused"),
        ("none", take("Y1 Y1' | R10 B2 K7"), "invalid_meld"),
        ("none", take("", (9, "R10", "end")), "not_opened"),
        ("none", take("Y1 Y1' | R10 R11 R12"), "invalid_meld"),
        ("none", take("R10 R11 R12", (9, "Y1", "end")), "open_too_low"),
        ("none", take("Y1 Y1' | B2 B2' | K7 K7' | B9 B9'", ADD_R10), "pairs_too_few"),
        ("none", take(FIVE_PAIRS, ADD_R10), "cannot_add"),
        ("pairs", take("R10 R11 R12", (9, "Y1", "end")), "invalid_meld"),
        ("sets", take("Y1 Y1'", ADD_R10), "cannot_add"),
        ("sets", take("", (1, "R10", "end")), "cannot_add"),
    ],
)
def test_the_first_failing_check_is_reported(opened, action, reason):
    rack, opened = f"{FIVE_PAIRS} R11 R12", f"{opened} sets none none"
    assert refusal(holding(rack, laid="R7 R8 R9", opened=opened, offered="R10"), action) == reason


@pytest.mark.parametrize("action", [meld(), {"type": "meld"}])
def test_a_meld_action_must_lay_something(action):
    assert refusal(holding("Y1 Y2"), action) == "invalid_meld"


def test_a_tile_must_be_left_to_discard():
    table = after_opening("R10", laid="R7 R8 R9")
    assert refusal(table, meld("", (0, "R10", "start"))) == "cannot_add"
    assert refusal(table, meld("", ADD_R10)) == "must_finish_with_discard"
    assert refusal(holding(WORTH_101), meld(WORTH_101)) == "must_finish_with_discard"


def test_melding_and_taking_each_have_their_phase():
    assert refusal(holding("Y1", offered="R10"), meld("K1 K2 K3")) == "wrong_phase"
    assert refusal(holding("Y1"), take("K1 K2 K3")) == "wrong_phase"


@pytest.mark.parametrize(
    "action", [draw("discard"), {"type": "finish", "tile": "t0", "sets": [["t1", "t2"]]}]
)
def test_the_actions_of_classic_are_unsupported_even_off_turn(action):
    assert refusal(holding("Y1"), action, 3) == "unsupported_action"


def test_an_opener_may_lay_more_at_once_but_adds_only_on_a_later_turn():
    table = holding(f"{WORTH_101} B1 B2 B3 R10 K1 K3", laid="R7 R8 R9")
    table.act(1, meld(WORTH_101))
    table.act(1, meld("B1 B2 B3"))
    assert refusal(table, meld("", ADD_R10)) == "cannot_add"
    assert {action["type"] for action in table.actions(1)} == {"discard"}
    table.act(1, discard("K1"))
    pass_turns(table, 2, 3, 4)
    table.act(1, draw())
    assert meld("", ADD_R10) in table.actions(1)
    table.act(1, meld("", ADD_R10))
    assert on_table(table)[0] == tiles("R7 R8 R9 R10")


def test_a_setting_allows_additions_on_opening_but_they_never_count_toward_it():
    allowed = {"laid": "R7 R8 R9", "settings": {"add_on_opening_turn": True}}
    short = holding(f"{WORTH_100} R10 K1", **allowed)
    assert refusal(short, meld(WORTH_100, ADD_R10)) == "open_too_low"
    table = holding(f"{WORTH_101} R10 K1", **allowed)
    table.act(1, meld(WORTH_101, ADD_R10))
    assert table.view(1)["rack"] == tiles("K1")


@pytest.mark.parametrize("opened", ["sets sets pairs none", "pairs sets none none"])
def test_once_anyone_has_opened_with_pairs_every_opener_may_lay_them_and_add(opened):
    table = after_opening("Y1 Y1' R10 K1", opened, laid="R7 R8 R9")
    table.act(1, meld("Y1 Y1'", ADD_R10))
    assert on_table(table) == melds("R7 R8 R9 R10 | Y1 Y1'")
    assert table.view(None)["opened"] == opened.split()


def test_a_taken_tile_leaves_the_discards_as_part_of_an_opening():
    table = holding(WORTH_101.replace("K12", "K12' B1"), offered="B3 K12")
    pile = table.view(1)["pile_count"]
    assert refusal(table, take(WORTH_101.replace("K12", "K12'"))) == "take_unused"
    table.act(1, take(WORTH_101))
    view = table.view(1)
    assert (view["discards"][3], view["rack"]) == (tiles("B3"), tiles("K12' B1"))
    assert (view["phase"], view["pile_count"], view["penalties"]) == ("play", pile, [0] * 4)


@pytest.mark.parametrize("kind", ["meld", "take_discard"])
@pytest.mark.parametrize(
    "lists",
    [
        {"open": [["t0", "t1"]] * 13},
        {"open": [["t0"]]},
        {"open": [["t0"] * 14]},
        {"add": [{"meld_id": 0, "tiles": ["t0"], "at": "end"}] * 13},
        {"add": [{"meld_id": 256, "tiles": ["t0"], "at": "end"}]},
        {"add": [{"meld_id": -1, "tiles": ["t0"], "at": "end"}]},
        {"add": [{"meld_id": 0, "tiles": [], "at": "end"}]},
        {"add": [{"meld_id": 0, "tiles": ["t0"] * 13, "at": "end"}]},
        {"add": [{"meld_id": 0, "tiles": ["t0"], "at": "middle"}]},
    ],
)
def test_lists_past_their_limits_are_schema_errors(kind, lists):
    with pytest.raises(ApiError, match=r"action\.(open|add)"):
        holding("Y1").act(2, {"type": kind, **lists})


def test_an_arranged_meld_must_be_one():
    with pytest.raises(ValueError, match="t39 t40 t42 is not a meld"):
        holding("Y1", laid="R1 R2 R4")
