"""Choosing a table's terms, and seeing them before sitting down."""

import pytest
from playwright.sync_api import expect

from tests.browser.cells import click
from tests.browser.conftest import GAMES
from tests.browser.screen_sizes import assert_fits, assert_in_view

TERMS = ("speed", "options", "casual", "minutes", "increment", "draw_offers")


def terms_of(visitor):
    return {key: value for key, value in visitor.table()["summary"].items() if key in TERMS}


def choose(visitor, kind):
    visitor.page.locator(f'.game-card[data-game="{kind}"]').click()
    expect(visitor.page.locator("dialog.opening")).to_be_visible()


@pytest.mark.parametrize("locale", ["en-GB", "tr"])
def test_every_games_dialog_fits_a_phone_either_way_up(site, visit, locale):
    guest = visit(site(*GAMES, config={"plugins": {"lobby": {}}}), phone=True, locale=locale)
    for kind in GAMES:
        choose(guest, kind)
        expect(guest.page.locator("dialog .panel .button").first).to_be_visible()
        expect(guest.page.locator("dialog [name=way]").first).to_be_checked()
        assert_in_view(guest, f"opening-{kind}-{locale}", "dialog :is([name=way], [name=company])")
        guest.page.keyboard.press("Escape")


def test_a_named_way_takes_three_taps_and_is_remembered(site, visit):
    guest = visit(site(*GAMES), phone=True)
    for control in ('.game-card[data-game="tavla"]', "[value=to_5]", "dialog [value=bots]"):
        guest.page.locator(control).tap()
    expect(guest.board).to_be_visible()
    assert terms_of(guest) == {"speed": "normal", "options": {"points": 5}, "casual": True}

    choose(guest.go(), "tavla")
    expect(guest.page.get_by_label("Match to 5")).to_be_checked()
    guest.page.get_by_text("More choices").click()
    points = guest.page.get_by_label("Points to win")
    points.fill("4")
    expect(guest.page.locator("[name=way]:checked")).to_have_count(0)
    guest.sees("Match to 4 · 40 s a turn")
    points.fill("16")
    guest.page.get_by_text("More choices").click()
    guest.click("Play against bots")
    expect(points).to_be_focused()
    guest.photograph("opening-unfolded")


def test_own_clock_terms_are_seen_before_sitting_and_a_draw_is_agreed(arrange, visit):
    server = arrange()
    ayse = visit(server, phone=True)
    choose(ayse, "chess")
    ayse.fill("Your name", "Ayşe")
    ayse.page.get_by_text("More choices").click()
    ayse.fill("Minutes for each side", "7")
    ayse.fill("Seconds added after each move", "30")
    ayse.click("Play with friends")
    link, pace = ayse.invite_link(), "7 min + 30 s a move"
    clock = {"speed": "normal", "minutes": 7, "increment": 30}
    assert terms_of(ayse) == {**clock, "options": {}, "casual": True, "draw_offers": True}

    bora = visit(server, None, phone=True).accept(link, "Bora", sit=False)
    expect(bora.page.locator(".term-list")).to_have_text(pace)
    bora.sees("After each move, 30 s are added")
    assert_in_view(bora, "invited", ".term-list, .take-seat")
    bora.follow("Back to the room")
    expect(bora.page.get_by_role("region", name="Table 1")).to_contain_text(pace)
    bora.click("Sit here, chair 3")

    with ayse.moving():
        click(ayse, "e2 e4")
    expect(ayse.plate(1).get_by_role("timer")).to_contain_text("7:")
    offer(ayse)
    expect(ayse.notice).to_have_text("You offered a draw.")
    expect(bora.notice).to_contain_text("Ayşe offers a draw.")
    assert_fits(bora, "draw-offer")
    bora.click("Decline")
    expect(ayse.notice).to_have_text("Bora declined the draw.")
    offer(ayse)
    expect(ayse.toast).to_have_text("You can offer again after five more moves.")
    offer(bora)
    ayse.click("Accept")
    expect(bora.status).to_have_text("A drawBy agreement")


def offer(player):
    player.click("Offer a draw")
    player.click("Offer a draw")


def test_a_room_follows_its_tables_without_asking_again(arrange, gather, visit):
    [ayse] = gather(arrange(), "chess", 1)
    link = ayse.invite_link().removesuffix("/T01")
    cem = visit(ayse.server, None).accept(link, "Cem")
    table = cem.page.get_by_role("region", name="Table 1")
    expect(table).to_contain_text("Waiting for players")
    asked = []
    cem.page.on("request", lambda request: asked.append(request.url))
    ayse.click("Start now with bots")
    expect(table).to_contain_text("In play")
    ayse.click("Resign")
    ayse.click("Resign")
    expect(table).to_contain_text("Free")
    assert [url for url in asked if "/table-games" in url] == []


def test_a_game_with_no_words_gets_a_form_from_its_schema_and_a_readable_log(
    site, outside_games, visit
):
    guest = visit(site("optioned", env=outside_games), phone=True)
    choose(guest, "optioned")
    guest.page.get_by_text("More choices").click()
    guest.page.get_by_label("Ink").select_option("Dark blue")
    guest.page.get_by_label("Sudden death").check()
    guest.page.get_by_label("Stake").fill("2.5")
    guest.page.get_by_label("Motto").fill("<b>")
    guest.page.get_by_label("Banned cells").fill("[4, 9]")
    guest.sees("What the winner takes.")
    guest.excuse("status of 400")
    guest.click("Play against bots")
    guest.sees("Banned cells: There is no cell 9")
    guest.page.get_by_label("Banned cells").fill("[4]")
    guest.click("Play against bots")
    guest.board.get_by_role("button", name="Row 1, column 2").and_(
        guest.page.locator("[aria-disabled=false]")
    ).click()
    chosen = {"ink": "dark_blue", "sudden_death": True, "stake": 2.5, "motto": "<b>"}
    assert terms_of(guest)["options"] == {**chosen, "banned_cells": [4]}
    guest.click("Moves")
    expect(guest.page.locator(".game-log li").first).to_contain_text(
        "Cell marked: cell 1, corner No"
    )
