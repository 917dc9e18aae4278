"""What 101 tells of each move, and of how each score was made up."""

import pytest

from tests.plugins.kits.tiles.notation import discard, draw, event, melds, tile, tiles
from tests.plugins.okey101.positions import (
    FIVE_PAIRS,
    WORTH_101,
    after_opening,
    holding,
    meld,
    swap,
    take,
)


def scored(position, standing, base, multiplier, score, penalties=0, **leftovers):
    parts = {"base": base, "multiplier": multiplier, "penalties": penalties, "score": score}
    return event("scored", position, standing=standing, **leftovers, **parts)


@pytest.mark.parametrize(
    ("laid", "key", "worth"),
    [(WORTH_101, "opened_sets", {"points": 101}), (FIVE_PAIRS, "opened_pairs", {"pairs": 5})],
)
def test_an_opening_is_told_with_its_worth(laid, key, worth):
    table = holding(f"{laid} B13")
    table.act(1, meld(laid))
    assert table.events == [event(key, 1, melds=melds(laid), **worth)]


def test_a_take_tells_the_tile_then_the_melds_as_read_then_the_additions():
    table = after_opening("K3 K2 K1 Y13", laid="R5 R6 R7", offered="R8")
    table.act(1, take("K3 K2 K1", (0, "R8", "end")))
    assert table.events == [
        event("took", 1, tile=tile("R8")),
        event("laid", 1, melds=melds("K1 K2 K3")),
        event("added", 1, meld_id=0, tiles=tiles("R8"), at="end"),
    ]


def test_a_draw_names_no_tile_and_a_swap_names_both():
    table = after_opening("R6", laid="R5 J R7", offered="K1", options={"swap_joker": True})
    table.act(1, draw())
    assert table.events == [event("drew", 1)]
    table.act(1, swap(0, "R6"))
    assert table.events == [event("swapped", 1, meld_id=0, tile=tile("R6"), joker=tile("J"))]


@pytest.mark.parametrize(("thrown", "reason"), [("J", "joker"), ("R8", "playable")])
def test_a_penalty_is_told_with_its_reason(thrown, reason):
    table = holding("J R8 K1", laid="R5 R6 R7")
    table.act(1, discard(thrown))
    assert table.events[1:] == [event("penalty", 1, tile=tile(thrown), reason=reason, points=101)]


def test_each_score_is_told_as_leftovers_multiplier_and_penalties():
    others = [tiles("Y5 Y9 J'"), tiles("K7 K13"), None]
    table = after_opening("J", "pairs sets pairs none", others=others, penalties=[0, 0, 101, 0])
    table.act(1, discard("J"))
    assert table.events == [
        event("discarded", 1, tile=tile("J")),
        event("went_out", 1, finish="okey", doublings=["okey", "pairs"]),
        scored(1, "out", -101, 4, -404),
        scored(2, "sets", 115, 4, 460, leftovers=115),
        scored(3, "pairs", 40, 4, 261, penalties=101, leftovers=20),
        scored(4, "unopened", 202, 4, 808),
    ]


def test_the_leftovers_of_the_finishers_partner_stay_hidden():
    table = after_opening("R1", "sets none sets none", options={"partners": True})
    table.act(1, discard("R1"))
    assert scored(3, "partner_out", 0, 1, 0) in table.events


def test_an_empty_pile_is_scored_with_no_multiplier():
    table = after_opening("R1 R12", pile=[])
    table.act(1, discard("R1"))
    assert table.events[1:3] == [event("pile_empty"), scored(1, "sets", 12, 1, 12, leftovers=12)]
