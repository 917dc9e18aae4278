"""The options of Okey and 101, played through the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.racks import dealt, laid, move, slot, token, tokens
from tests.browser.screen_sizes import assert_fits

COMPLETE = "K1 K2 K3 K4 K9 K10 K11 K12 Y8 B8 R8 R3 R4 R5"
JOKER = "B6"


@pytest.fixture
def deal_with(arrange, visit):
    """As `deal`, on a phone, at a table that is opened with these options."""

    def start(kind, options, rack, locale="en-GB", **rest):
        def add_options(route):
            if route.request.method != "POST":
                return route.fallback()
            return route.fallback(post_data=route.request.post_data_json | {"options": options})

        player = visit(arrange(**dealt(rack, **rest)), phone=True, locale=locale)
        player.page.route("**/table-games/T*", add_options)
        player.open_table(kind, name="Ayşe").await_turn()
        return player

    return start


def test_the_indicator_is_shown_and_then_the_winning_hand(deal_with):
    player = deal_with("okey", {"points": 20, "partners": True}, f"{COMPLETE} B5'")
    show = player.button("Show the indicator's twin")
    expect(player.status).to_contain_text("You have the indicator's twin")
    assert_fits(player, "okey-show")
    move(player, show)
    expect(show).to_have_count(0)
    expect(player.board.locator(".side.near .tag")).to_have_text("Indicator")
    move(player, player.board.locator('[data-key="finish"]'))
    shown = player.board.locator(".winning-hand .tile")
    expect(shown).to_have_count(14)
    assert {each.get_attribute("data-tile") for each in shown.all()} == set(tokens(COMPLETE))
    assert list(player.table()["game_view"]["match"]["totals"].values()) == [20, 17, 20, 17]
    assert_fits(player, "okey-winning-hand")


def test_one_hand_offers_no_indicator_to_show(deal_with):
    player = deal_with("okey", {}, f"{COMPLETE} B5'")
    expect(player.status).to_contain_text("Your rack is complete")
    expect(player.board.locator('[data-key="show"]')).to_have_count(0)


def test_the_folded_minimum_is_what_the_staged_melds_are_measured_against(deal_with):
    theirs = laid("R9 R10 R11 R12 R13")[0], laid("B9 B10 B11 B12 B13")[0]
    rack = "Y11 Y12 Y13 K11 K12 K13 Y10 K10 R10' R1"
    opened = ["none", "sets", "none", "none"]
    player = deal_with("okey101", {"folding": True}, rack, melds=theirs, opened=opened)
    expect(player.status).to_contain_text("Opening needs 111, or 5 pairs")
    expect(player.board.locator(".total")).to_have_text("102 / 111")
    expect(player.board.locator(".total.enough")).to_have_count(0)
    assert_fits(player, "101-folded")


@pytest.mark.parametrize("how", ["tap", "drag"])
def test_a_tile_is_swapped_for_a_laid_joker(deal_with, how):
    table = {"melds": laid(f"R5 {JOKER} R7", "K1 K2 K3"), "opened": ["sets"] * 4}
    player = deal_with("okey101", {"swap_joker": True}, "R6 Y1 Y13", **table)
    expect(slot(player, "R6").locator(".swappable")).to_be_visible()
    if how == "tap":
        slot(player, "R6").click()
        assert_fits(player, "101-swap")
        move(player, player.button("Take the joker from red 5, joker (blue 6), red 7 for red 6"))
    else:
        with player.moving():
            player.flick(slot(player, "R6"), player.board.locator(".meld").first)
    expect(slot(player, JOKER)).to_be_visible()
    assert player.table()["game_view"]["melds"][0]["tiles"][1] == token("R6")


def test_no_swap_is_offered_at_a_table_without_them(deal_with):
    table = {"melds": laid(f"R5 {JOKER} R7"), "opened": ["sets"] * 4}
    player = deal_with("okey101", {}, "R6 R8 Y13", **table)
    expect(slot(player, "R8").locator(".addable")).to_be_visible()
    expect(player.board.locator(".swappable")).to_have_count(0)


def test_the_result_of_101_shows_how_each_score_was_made_up(deal_with):
    player = deal_with(
        "okey101",
        {"hands": 3, "partners": True},
        JOKER,
        opened=["pairs", "pairs", "sets", "none"],
        others=[tokens("K7 K13 B6'"), tokens("Y5"), None],
        penalties=[0, 101, 0, 202],
    )
    slot(player, JOKER).click()
    move(player, player.board.locator('[data-key="discard"]'))
    scores = player.board.locator(".scores")
    expect(scores.locator("caption")).to_have_text("Hand 1 · ×4: joker thrown last, out with pairs")
    assert_fits(player, "101-scores")
    assert [
        row.locator("small, td").all_inner_texts() for row in scores.locator("tbody tr").all()
    ] == [
        ["went out", "-101 ×4", "–", "-404", "-404"],
        ["partner out", "0 ×4", "–", "0"],
        ["pairs, left", "121×2 ×4", "+101", "1069", "2079"],
        ["not opened", "202 ×4", "+202", "1010"],
    ]
