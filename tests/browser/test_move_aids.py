"""Takebacks, a chosen colour, premoves, confirming a move, and giving up one game of tavla."""

import pytest
from playwright.sync_api import expect

from tests.browser.cells import cell, click, drag, marked, tap
from tests.browser.screen_sizes import assert_fits


def move(player, squares):
    player.await_turn()
    with player.moving():
        tap(player, squares)


def by_colour(players):
    table = players[0].table()
    return players if table["game_view"]["white"] == table["viewer_position"] else players[::-1]


def ask_takeback(player):
    player.click("Ask for a takeback")
    player.click("Ask for a takeback")


def test_a_takeback_is_declined_and_another_returns_the_piece_and_mends_the_log(meet):
    white, black = by_colour(meet("chess", phone=True))
    for player, squares in ((white, "e2 e4"), (black, "d7 d5"), (white, "e4 d5")):
        move(player, squares)
    ask_takeback(black)
    white.click("Decline")
    expect(black.page.locator(".table-notice")).to_contain_text("declined the takeback")
    ask_takeback(white)
    expect(black.button("Accept")).to_be_visible()
    assert_fits(black, "takeback-asked")
    black.click("Accept")
    expect(white.page.locator(".table-notice")).to_have_text("Your move was taken back.")
    expect(white.board.locator(".captured-near")).to_have_accessible_name("Taken: none")
    move(white, "e4 e5")
    white.page.locator(".table-tools .also-at-side:visible").click()
    expect(white.page.locator(".game-log .undone")).to_have_text(["2. exd5"])
    expect(white.page.locator(".game-log .move:not(.undone)")).to_have_text(
        ["1. e4", "d5", "2. e5"]
    )
    white.photograph("takeback-log")


def test_a_chosen_colour_is_swapped_by_a_rematch(site, visit):
    player = visit(site("chess"), phone=True)
    player.page.locator('.game-card[data-game="chess"]').click()
    player.page.locator(".terms-fold summary").click()
    player.page.get_by_label("Your colour").select_option(label="Black")
    player.photograph("colour")
    player.page.locator('button[value="bots"]').click()
    expect(player.page.locator("[data-cell]").first).to_have_attribute("data-cell", "h1")
    player.click("Resign")
    player.click("Resign")
    player.click("Play again")
    expect(player.page.locator("[data-cell]").first).to_have_attribute("data-cell", "a8")
    assert player.table()["summary"]["first"] == 1


@pytest.mark.parametrize(
    ("kind", "first", "premove", "second", "illegal"),
    [("chess", "e2 e4", "d7 d5", "f1 b5", "a7 a6"), ("dama", "a3 a4", "h6 h5", "h3 h4", "c6 c5")],
)
def test_a_premove_is_played_if_it_is_still_legal(meet, kind, first, premove, second, illegal):
    white, black = by_colour(meet(kind, phone=True))
    drag(black, *premove.split())
    assert marked(black, "planned") == set(premove.split())
    move(white, first)
    expect(cell(white, premove.split()[1])).to_contain_class("last")
    expect(black.status).not_to_contain_text("Your turn")
    click(black, illegal)
    move(white, second)
    expect(black.status).to_contain_text("Your premove was not legal.")
    assert marked(black, "planned") == set()


def test_a_move_waits_for_its_confirmation(meet):
    white, _ = by_colour(meet("chess", phone=True))
    white.click("Entering moves")
    white.page.get_by_label("Confirm each move").check()
    white.page.keyboard.press("Escape")
    version = white.table()["summary"]["version"]
    tap(white, "e2 e4")
    expect(white.button("Confirm")).to_be_visible()
    assert_fits(white, "confirm-move")
    white.click("Undo")
    expect(cell(white, "e2")).to_contain_class("occupied")
    assert white.table()["summary"]["version"] == version
    tap(white, "d2 d4")
    with white.moving():
        white.click("Confirm")
    assert white.table()["game_view"]["last_move"] == "d2d4"


def test_one_game_of_a_tavla_match_is_resigned(site, visit):
    player = visit(site("tavla"), phone=True)
    player.page.locator('.game-card[data-game="tavla"]').click()
    player.page.get_by_role("radio", name="Match to 5").check()
    player.page.locator('button[value="bots"]').click()
    player.await_turn()
    assert_fits(player, "tavla-resign-game")
    player.click("Resign this game")
    player.click("Resign this game")
    expect(player.button("Ready")).to_be_visible()
    assert player.table()["game_view"]["match"]["totals"] == {"1": 0, "3": 2}
