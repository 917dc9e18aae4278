"""Every board shows all that a turn needs, with no scrolling, at every size."""

import pytest
from playwright.sync_api import expect

from tests.browser.cards import play_card, skip_pauses
from tests.browser.cells import click
from tests.browser.racks import dealt, laid, move, slot, tokens
from tests.browser.screen_sizes import assert_fits, at_every_size

# Fifteen melds of 54 tiles, as late in a hand in which everyone has opened.
MELDS = """
    K1 K2 K3 K4 K5, R1 R2 R3 R4, Y1 Y2 Y3, B1 B2 B3, K7 K8 K9 K10, R7 R8 R9, Y8 Y9 Y10 Y11 Y12,
    B10 B11 B12, K13 R13 B13 Y13, K12 R12 Y12', K11 R11 B11', Y5 B6 Y7, K1' R1' B1' Y1',
    B7 B8 B9, K4' R4' Y4 B4
"""
FULL_RACK = "K9 K10 K11 K12 K13 R10 R11 R12 Y1 Y2 Y3 Y5 Y6 Y7 B1 B2 B3 B11 K4 R4 Y4"


def add_strip(player):
    """Add five buttons, as the page and plugins may. Every board must leave room for them."""
    player.page.evaluate("""async () => {
      const { h } = await import("/web/kit.js");
      const buttons = () => [..."☰?♪"].map((sign) => h("button", { class: "button" }, sign));
      document.querySelector(".table-tools").append(...buttons().slice(1));
      const panel = h("div", { class: "panel" }, buttons());
      document.querySelector(".at-table").append(h("aside", { class: "panels" }, panel));
    }""")


def test_chess_fits_in_play_and_in_its_replay(arrange, play):
    player = play("chess", arrange(fen="r3k2r/1b3ppp/8/8/8/2N5/PP3PPP/R3K2R w KQkq - 0 1"))
    add_strip(player)
    with player.moving():
        click(player, "a2 a3")
    player.await_turn()
    click(player, "c3")
    assert_fits(player, "chess")
    player.click("Resign")
    player.click("Resign")
    player.follow("Replays")
    player.page.locator(".link-card").click()
    expect(player.page.get_by_role("slider")).to_be_visible()
    assert_fits(player, "chess-replay")


@pytest.mark.parametrize(
    ("kind", "square"), [("dama", "c3"), ("dama_normal", "c3"), ("tavla", "13")]
)
def test_a_board_game_fits(kind, square, arrange, play):
    player = play(kind, arrange(), locale="tr")
    add_strip(player)
    player.await_turn()
    click(player, square)
    assert_fits(player, kind)


def test_okey_fits_and_its_rack_has_the_whole_width(deal):
    player = deal("okey", "Y1 Y2 Y3 Y4 K12 K13 K1 R8 B8 K8 R3 B6 R5 R6 Y10", locale="tr")
    add_strip(player)
    assert_fits(player, "okey")
    for width, height in at_every_size(player):
        if min(width, height) < 500:
            assert player.board.locator(".rack").bounding_box()["width"] >= width - 16
    player.click("Bitir")
    expect(player.status).to_contain_text("Kazandın")
    assert_fits(player, "okey-end")


def test_a_hands_result_is_read_whole_beside_ready_and_beside_who_is_waited_for(arrange, gather):
    server = arrange(**dealt("Y1 Y1' K4 K4' R9 R9' B2 B2' K11 K11' R13 R13' Y7 Y7' Y10"))
    ayse, bora = gather(server, "okey", 2, way="partners", locale="tr")
    expect(ayse.page.locator(".chair", has_text="Bora")).to_be_visible()
    ayse.page.locator(".lobby .stack > .button").click()
    ayse.click("Çift diz")
    ayse.click("Bitir")
    expect(bora.button("Hazırım")).to_be_visible()
    add_strip(bora)
    assert_fits(bora, "ready")
    bora.click("Hazırım")
    expect(bora.notice).to_contain_text("Ayşe")
    assert_fits(bora, "waiting")


def test_101_fits_with_a_full_rack(deal):
    player = deal("okey101", FULL_RACK, offered="R13", locale="tr")
    add_strip(player)
    player.click("Taşı al: kırmızı 13")
    assert_fits(player, "101-opening")


def test_101_fits_with_a_full_table_and_with_its_scores(deal):
    few = [tokens("Y2' Y3' Y4'"), tokens("B2' B3' B4'"), tokens("K2' K3' K5'")]
    position = {"melds": laid(*MELDS.split(",")), "opened": ["sets"] * 4, "others": few}
    player = deal("okey101", "R5 R10", penalties=[0, 101, 0, 0], **position)
    add_strip(player)
    slot(player, "R5").click()
    expect(player.board.locator(".add")).to_have_count(1)
    assert_fits(player, "101-melds")
    move(player, player.board.locator(".add"))
    slot(player, "R10").press("Delete")
    expect(player.board.locator(".scores")).to_be_visible()
    assert_fits(player, "101-end")
    player.click("Show the melds")
    expect(player.board.locator(".meld")).to_have_count(15)


def test_call_break_fits_in_its_own_room(site, visit):
    rules = {"bot_delay_ms": 0, "rounds": 5, "next_round_seconds": 300}
    player = visit(site("callbreak", config={"plugins": {"callbreak": rules}}), "lobby/callbreak")
    player.fill("Your name", "Asha")
    player.click("Create a room")
    player.click("Start with bots")
    player.await_turn()
    assert_fits(player, "cb-bid")
    skip_pauses(player)
    with player.moving():
        player.click("Bid 3")
    for left in range(13, 0, -1):
        play_card(player)
        if left == 13:
            assert_fits(player, "cb-play")
    assert_fits(player, "cb-round")


@pytest.mark.parametrize("kind", ["plain", "drawn"])
def test_a_strangers_board_fits_whether_generic_or_of_a_fixed_size(kind, site, outside_games, play):
    player = play(kind, site("plain", "drawn", env=outside_games))
    add_strip(player)
    player.await_turn()
    assert_fits(player, kind, may_scale=kind == "drawn")


def test_a_board_in_a_strangers_lobby_takes_the_height_that_is_left(site, outside_games, visit):
    visitor = visit(site("plain", "drawn", env=outside_games), "lobby/drawn/A1")
    expect(visitor.board).to_be_visible()
    assert_fits(visitor, "lobby", may_scale=True)
