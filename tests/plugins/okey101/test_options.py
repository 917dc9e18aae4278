"""101 in matches, with partners, with folding and with swaps for jokers."""

import pytest

from tests.plugins.kits.tiles.notation import (
    deal_next,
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
    WORTH_101,
    after_opening,
    holding,
    meld,
    on_table,
    swap,
    take,
)

FOLDING, SWAPPING = {"folding": True}, {"swap_joker": True}
PLAIN_MINIMUM = {"points": 101, "pairs": 5}
# Another player's openings, which share no tile with position 1's.
OTHER_101 = "R11 R12 R13 | R11' R12' R13' | B2' B3' B4' B5' | J Y5' K5'"
OTHER_PAIRS = "R1 R1' | R6 R6' | R7 R7' | R8 R8' | R9 R9'"
WORTH_102 = "Y11 Y12 Y13 | K11 K12 K13 | Y10 K10 R10"


def worked_example(options):
    """Position 2 holds 40 in sets, 3 and 4 have not opened, and 4 has a penalty."""
    others = [tiles("Y13 K13 B13 Y1"), None, None]
    table = after_opening("R1", others=others, penalties=[0, 0, 0, 101], options=options)
    table.act(1, discard("R1"))
    return table


def test_a_side_has_the_sum_of_its_scores_and_the_finishers_partner_has_no_base():
    view = worked_example({"partners": True, "hands": 3}).view(None)
    assert view["scores"] == [-101, 40, 0, 303]
    (row,) = view["match"]["sheet"]
    assert row["points"] == view["match"]["totals"] == {"1": -101, "2": 343, "3": -101, "4": 343}
    assert row["result"]["winners"] == [1, 3]


def test_without_partners_each_score_is_the_players_points():
    view = worked_example({"hands": 3}).view(None)
    assert view["match"]["totals"] == {"1": -101, "2": 40, "3": 202, "4": 303}


def test_a_partners_penalties_stay_and_can_lose_the_hand_for_the_finisher():
    others = [tiles("Y1"), None, tiles("Y2")]
    table = after_opening(
        "J",
        "sets sets none sets",
        others=others,
        penalties=[0, 0, 303, 0],
        options={"partners": True},
    )
    table.act(1, discard("J"))
    assert table.view(None)["scores"] == [-202, 2, 303, 4]
    assert table.result == {"kind": "win", "winners": [2, 4], "reason": "score", "finish": "okey"}


def test_on_an_empty_pile_partners_keep_their_bases_and_equal_sides_share_the_win():
    table = holding("R1 R3", pile=[], options={"partners": True})
    table.act(1, discard("R1"))
    assert (table.view(None)["scores"], table.result["winners"]) == ([202] * 4, [1, 2, 3, 4])


def test_the_start_passes_on_and_the_lowest_total_wins_after_the_last_hand():
    table = worked_example({"hands": 2})
    deal_next(table)
    view = table.view(None)
    assert (view["turn"], view["melds"], view["penalties"]) == (2, [], [0] * 4)
    while table.result is None:
        table.play_bot(table.turn[0], 0)
    match, result = table.view(None)["match"], table.result
    assert (len(match["sheet"]), result["reason"], result["scores"]) == (
        2,
        "match",
        match["totals"],
    )
    assert match["totals"][str(result["winners"][0])] == min(match["totals"].values())


def test_an_opening_raises_the_minimum_of_opponents_by_its_own_melds_alone():
    table = holding(f"{WORTH_101} B1 B2 B3 R13", options=FOLDING)
    assert table.view(None)["opening_minimum"] == [PLAIN_MINIMUM] * 4
    table.act(1, meld(WORTH_101))
    table.act(1, meld("B1 B2 B3"))
    assert table.view(None)["opening_minimum"] == [
        PLAIN_MINIMUM,
        *[{"points": 102, "pairs": 5}] * 3,
    ]


def test_a_partners_opening_raises_nothing():
    table = holding(f"{FIVE_PAIRS} R13", options=FOLDING | {"partners": True})
    table.act(1, meld(FIVE_PAIRS))
    assert table.view(None)["opening_minimum"] == [PLAIN_MINIMUM, {"points": 101, "pairs": 6}] * 2


@pytest.mark.parametrize(
    ("theirs", "kind", "equal", "better", "reason"),
    [
        (OTHER_101, "sets", WORTH_101, WORTH_102, "open_too_low"),
        (OTHER_101, "sets", WORTH_101, LOW_HAND, "open_too_low"),
        (OTHER_PAIRS, "pairs", FIVE_PAIRS, f"{FIVE_PAIRS} | K1 K1'", "pairs_too_few"),
    ],
    ids=["sets", "the whole rack", "pairs"],
)
def test_a_folded_opening_must_beat_the_opponents_best(theirs, kind, equal, better, reason):
    facing = {"laid": theirs, "opened": f"none {kind} none none", "pile": tiles("B13'")}
    table = holding(f"{equal} B10", **facing, options=FOLDING)
    assert refusal(table, meld(equal)) == reason
    assert {action["type"] for action in table.actions(1)} == {"discard"}
    holding(f"{equal} B10", **facing).act(1, meld(equal))
    table = holding(f"{better} B10", **facing, options=FOLDING)
    table.play_bot(1)
    assert table.view(None)["opened"][0] == kind


def test_a_taken_discard_must_meet_the_folded_minimum_too():
    rack = WORTH_101.replace("Y13", "B10")
    opened = "none sets none none"
    table = holding(rack, laid=OTHER_101, opened=opened, offered="Y13", options=FOLDING)
    assert refusal(table, take(WORTH_101)) == "open_too_low"
    assert table.play_bot(1) == draw()


def test_the_bot_does_not_wait_to_beat_its_partners_opening():
    partners = [{"owner": 3, "tiles": tokens} for tokens in melds(OTHER_101)]
    options = FOLDING | {"partners": True}
    table = holding(
        f"{WORTH_101} B10", melds=partners, opened="none none sets none", options=options
    )
    assert table.play_bot(1)["type"] == "meld"


def test_the_options_fields_and_actions_are_absent_without_them():
    table = after_opening("R6 K1", laid="R5 J R7")
    assert refusal(table, swap(0, "R6")) == refusal(table, swap(0, "R6"), 2) == "unsupported_action"
    assert not table.view(1).keys() & {"opening_minimum", "match"}
    assert swap(0, "R6") not in table.actions(1)


@pytest.mark.parametrize(
    ("laid", "given", "after", "joker"),
    [
        ("R5 J R7", "R6", "R5 R6 R7", "J"),
        ("J J' R7", "R7'", None, None),
        ("R5 J J'", "R7", "R5 J R7", "J'"),
        ("R5 J R7", "K6", None, None),
        ("R5 J R7", "R8", None, None),
        ("R5 J R7", "J'", None, None),
        ("B4 B5' J", "F", "B4 B5' F", "J"),
        ("R9 K9 J", "Y9", None, None),
        ("R9 K9 J B9", "Y9", "R9 K9 Y9 B9", "J"),
        ("R9 K9 J B9", "R9'", None, None),
        ("R9 K9 J J'", "Y9", "R9 K9 Y9 J'", "J"),
        ("R9 K9 J J'", "B9", "R9 K9 B9 J'", "J"),
        ("R9 J", "R9'", None, None),
        ("R5 R6 R7", "R6'", None, None),
    ],
)
def test_a_laid_joker_is_swapped_for_the_tile_that_it_stands_for(laid, given, after, joker):
    table = after_opening(f"{given} K1", laid=laid, options=SWAPPING)
    assert (swap(0, given) in table.actions(1)) == bool(after)
    if not after:
        assert refusal(table, swap(0, given)) == "cannot_add"
        return
    table.act(1, swap(0, given))
    assert (on_table(table), table.view(1)["rack"]) == ([tiles(after)], tiles(f"K1 {joker}"))
    assert table.turn == (1,)


def test_a_swap_needs_a_draw_the_tile_a_meld_and_an_opening_on_an_earlier_turn():
    more = {"laid": "R7 J R9", "options": SWAPPING, "pile": tiles("B1 B2 B3 B4 B7")}
    assert refusal(after_opening("R8", offered="K1", **more), swap(0, "R8")) == "wrong_phase"
    table = holding(f"{WORTH_101} R8 K1 K2", settings={"add_on_opening_turn": True}, **more)
    assert refusal(table, swap(0, "R8'")) == "tile_not_in_rack"
    assert refusal(table, swap(0, "R8")) == "cannot_add"
    table.act(1, meld(WORTH_101))
    assert refusal(table, swap(0, "R8")) == "cannot_add"
    assert swap(0, "R8") not in table.actions(1)
    table.act(1, discard("K1"))
    pass_turns(table, 2, 3, 4)
    table.act(1, draw())
    assert refusal(table, swap(200, "R8")) == "cannot_add"
    table.act(1, swap(0, "R8"))


def test_discarding_a_tile_that_could_be_swapped_is_no_penalty():
    table = after_opening("R6 K1", laid="R5 J R7", options=SWAPPING)
    table.act(1, discard("R6"))
    assert table.view(None)["penalties"] == [0] * 4


@pytest.mark.parametrize("budget", [0, None])
@pytest.mark.parametrize(("rack", "finish"), [("R6", "okey"), ("R6 K1 K2 Y13", "normal")])
def test_the_bot_swaps_a_joker_and_goes_out_with_it(rack, finish, budget):
    table = after_opening(rack, laid="R5 J R7", options=SWAPPING)
    assert table.play_bot(1, budget) == swap(0, "R6")
    while table.turn == (1,):
        table.play_bot(1, budget)
    assert table.result["finish"] == finish


def test_the_bot_leaves_a_joker_that_it_could_not_lay():
    table = after_opening("Y9 K1 B13", laid="R9 K9 J B9", options=SWAPPING)
    assert table.play_bot(1)["type"] == "discard"
