"""The card kit's table, in the manual's game and in Call Break."""

import pytest
from playwright.sync_api import expect

from tests.browser.cards import LEGAL, play_card, skip_pauses
from tests.browser.screen_sizes import assert_fits
from tests.plugins.kits.cards.manual import install_whist


@pytest.fixture(scope="module")
def whist(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whist")
    install_whist(folder)
    return site("whist", "callbreak", env={"PYTHONPATH": str(folder)})


def stop_time(player):
    player.page.clock.install(time=0)
    player.page.clock.pause_at(1)


def test_the_manuals_game_fits_and_is_played_to_its_end(whist, play):
    player = play("whist", whist, phone=True)
    player.await_turn()
    assert_fits(player, "whist")
    skip_pauses(player)
    for _ in range(5):
        play_card(player)
    expect(player.status).to_contain_text("Most tricks")


def test_a_finished_trick_stays_a_second_and_a_half_and_names_who_took_it(whist, play):
    player = play("callbreak", whist, phone=True)
    with player.moving():
        player.click("Bid 2")
    expect(player.board.locator(LEGAL).first).to_be_visible()
    stop_time(player)
    play_card(player)
    taken = player.board.locator(".trick.taken")
    expect(taken.locator(".playing-card")).to_have_count(4)
    winner = player.table()["game_view"]["lastTrick"]["winner"]
    name = player.board.locator(f'[data-position="{winner + 1}"] bdi').inner_text()
    expect(taken).to_contain_text(f"{name if winner else 'You'} won the trick")
    player.photograph("cb-taken")

    player.await_turn()
    player.page.clock.run_for(1400)
    expect(taken).to_be_visible()
    expect(player.board.locator(LEGAL).first).to_be_visible()
    player.page.clock.run_for(200)
    expect(taken).to_have_count(0)
    expect(player.board.locator(LEGAL).first).to_be_visible()


def test_a_card_that_is_asked_for_is_played_while_the_last_trick_shows(whist, play):
    player = play("callbreak", whist, phone=True)
    with player.moving():
        player.click("Bid 2")
    expect(player.board.locator(LEGAL).first).to_be_visible()
    stop_time(player)
    play_card(player)
    expect(player.board.locator(".trick.taken")).to_be_visible()
    player.await_turn()
    led = player.table()["game_view"]["trick"]
    expect(player.board.locator(".last .playing-card")).to_have_count(len(led))
    player.photograph("cb-asked")
    play_card(player)
    expect(player.board.locator(".hand button")).to_have_count(11)


def test_arrow_keys_go_along_the_hand_and_the_sheet_opens_from_the_strip(whist, play):
    player = play("callbreak", whist)
    cards = player.board.locator(".hand button")
    player.await_turn()
    cards.first.press("ArrowRight")
    expect(cards.nth(1)).to_be_focused()
    player.button("Score sheet").press("Enter")
    expect(player.page.locator("dialog tbody tr")).to_have_count(5)
