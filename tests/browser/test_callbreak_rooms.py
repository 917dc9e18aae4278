"""What Call Break's rooms keep and tell: a seat, who played, and a missed turn."""

import pytest
from playwright.sync_api import expect

from tests.browser.absence import pass_time
from tests.browser.cards import LEGAL
from tests.browser.screen_sizes import assert_fits
from tests.browser.test_callbreak import cards_held, play_cards


@pytest.fixture
def arrive(arrange, visit):
    config = {"plugins": {"callbreak": {"bot_delay_ms": 0, "rounds": 1}}}
    server = arrange(config=config, plugins=["callbreak"])

    def enter(name, address="lobby/callbreak"):
        visitor = visit(server, address, phone=True)
        visitor.fill("Your name", name)
        return visitor

    return enter


def start(player):
    player.click("Create a room")
    link = player.invite_link()
    player.click("Start with bots")
    player.await_turn()
    return link


def test_a_dead_link_leaves_a_player_in_their_own_game(arrive):
    player = arrive("Asha")
    own = start(player)
    dealt = cards_held(player)
    player.go("lobby/callbreak/ZZZZ1").click("Leave it and join ZZZZ1")
    expect(player.toast).to_have_text("No room has that code")
    assert (cards_held(player), player.page.url) == (dealt, own)


def test_a_reloaded_result_names_those_who_played(arrive):
    host = arrive("Asha")
    link = start(host)
    host.click("Bid 8")
    play_cards(host, range(13, 0, -1))
    expect(host.status).to_contain_text("Highest total")
    result = host.status.text_content()
    arrive("Sabin", link).click("Join the room")
    expect(host.toast).to_have_text("Sabin has joined for the next game.")

    host.page.reload()
    expect(host.board.locator("thead bdi")).to_have_text(["Asha", "Bot 2", "Bot 3", "Bot 4"])
    expect(host.status).to_have_text(result)


def test_a_missed_turn_is_told_with_what_was_played(arrive):
    player = arrive("Asha")
    start(player)
    pass_time(player.server, 31)
    expect(player.notice).to_contain_text("Time ran out. Played for you: bid ")
    expect(player.board.locator(LEGAL).first).to_be_visible()
    held = set(cards_held(player))
    pass_time(player.server, 31)
    cards = player.board.locator(".hand button")
    expect(cards).to_have_count(12)
    [played] = held - set(cards.evaluate_all("cards => cards.map(card => card.ariaLabel)"))
    expect(player.notice).to_have_text(f"Time ran out. Played for you: {played}.")
    assert_fits(player, "cb-missed")
    player.page.reload()
    expect(player.plate(1)).to_contain_text("missed a turn")
