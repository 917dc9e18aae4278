"""Reading and playing at once, and talk that never loses its place."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.cells import cell, click
from tests.browser.racks import dealt, laid, slot, tokens
from tests.browser.screen_sizes import FAULTS, OUT_OF_VIEW, assert_fits, assert_in_view
from tests.browser.test_chat import lines, opener, type_and_send
from tests.browser.test_fit import MELDS
from tests.browser.visitors import OUTAGE, SETTLE, middle

CHAT = {"plugins": {"chat": {}, "audio": {}}}
NEEDED = ".chat-window :is([role=log] p:last-child, input, .chat-close)"
OKEY = "Y1 Y4 Y7 Y10 Y13 B2 B8 B11 K3 K6 K9 K12 R1 R5 R9"
# As on iOS and Android: the page keeps its size, and only a part of it can be seen.
COVER_WITH_KEYBOARD = """([height, offsetTop]) => {
  for (const [name, value] of Object.entries({ height, offsetTop }))
    Object.defineProperty(visualViewport, name, { value, configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
}"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def players(meet, site):
    """White, who is on turn, and black."""
    both = meet("chess", site("chess", config=CHAT), phone=True)
    return both if both[0].legal() else both[::-1]


def channel(visitor):
    return visitor.table_path.partition("/table-games")[0]


def say(visitor, *contents):
    for content in contents:
        visitor.api.post(f"{channel(visitor)}/messages", {"content": content, "slot": "T01"}).ok()


@pytest.mark.parametrize("kind", ["chess", "okey", "okey101", "tavla", "callbreak"])
def test_the_whole_board_and_the_last_message_show_at_once(kind, arrange, site, play):
    few = [tokens("Y2' Y3' Y4'"), tokens("B2' B3' B4'"), tokens("K2' K3' K5'")]
    full = {"melds": laid(*MELDS.split(",")), "opened": ["sets"] * 4, "others": few}
    position = {"okey": dealt(OKEY), "okey101": dealt("R5 R10", **full)}.get(kind, {})
    server = site(kind, config=CHAT) if kind == "callbreak" else arrange(config=CHAT, **position)
    player = play(kind, server, phone=True, locale="tr")
    player.await_turn()
    say(player, "Selam!", "Çaylar benden, sen oyununa bak", "Bol şans")
    opener(player).click()
    expect(lines(player)).to_have_count(3)
    assert_fits(player, f"chat-{kind}")
    assert_in_view(player, f"chat-{kind}", NEEDED)
    for width, height in ((375, 370), (667, 180)):  # What a keyboard leaves.
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.evaluate(SETTLE)
        faults = player.page.evaluate(FAULTS, False)
        if folder := os.environ.get("SCREENSHOTS"):
            player.page.screenshot(path=Path(folder, f"fit-chat-{kind}-{width}x{height}.png"))
        assert faults + player.page.locator(NEEDED).evaluate_all(OUT_OF_VIEW) == []
    if kind == "okey":
        with player.moving():
            slot(player, "R9").click()
            player.click("Taşı at")


def test_a_keyboard_that_covers_the_page_leaves_the_game_and_the_talk_above_it(players):
    white, black = players
    opener(white).click()
    say(black, "Hadi")
    expect(lines(white)).to_have_count(1)
    white.page.get_by_label("Message").fill("half a thou")
    white.page.evaluate(COVER_WITH_KEYBOARD, [370, 120])
    white.page.evaluate(SETTLE)
    for part in (white.status, white.board, lines(white), white.page.get_by_label("Message")):
        box = part.bounding_box()
        assert 120 <= box["y"] < box["y"] + box["height"] <= 490
    assert white.board.bounding_box()["y"] < lines(white).bounding_box()["y"]
    with white.moving():
        click(white, "e2 e4")
    expect(white.page.get_by_label("Message")).to_have_value("half a thou")


def test_a_dragged_piece_stays_under_the_pointer_on_a_board_that_is_drawn_smaller(players):
    white, _ = players
    opener(white).click()
    expect(white.page.get_by_label("Message")).to_be_visible()
    white.page.set_viewport_size({"width": 375, "height": 370})
    white.page.evaluate(SETTLE)
    target = middle(cell(white, "a6"))
    white.page.mouse.move(*middle(cell(white, "e2")))
    white.page.mouse.down()
    white.page.mouse.move(*target, steps=2)
    assert middle(white.board.locator(".dragged")) == pytest.approx(target, abs=3)


def test_only_what_was_in_view_is_read_and_the_count_survives_a_reload(players):
    white, black = players
    say(black, "bir", "iki")
    expect(opener(white)).to_have_accessible_name("Chat, 2 unread")
    white.page.reload()
    expect(opener(white)).to_have_accessible_name("Chat, 2 unread")
    with white.page.expect_response("**/ack"):
        opener(white).click()
    white.page.evaluate(SET_HIDDEN, True)
    say(black, *"abcdefgh")
    expect(opener(white)).to_have_accessible_name("Chat, 8 unread")
    with white.page.expect_response("**/ack"):
        white.page.evaluate(SET_HIDDEN, False)
    white.page.locator(".chat-messages").evaluate("(list) => list.scrollBy(0, -500)")
    white.page.evaluate(SETTLE)
    say(black, "below")
    expect(opener(white)).to_have_accessible_name("Chat, 1 unread")
    white.page.reload()
    expect(opener(white)).to_have_accessible_name("Chat, 1 unread")


def test_the_button_needs_no_scrolling_in_a_lobby_or_a_room(site, visit):
    host = visit(site("chess", config=CHAT), phone=True).open_table("chess", "friends")
    expect(opener(host)).to_be_visible()
    assert_in_view(host, "chat-lobby", ".chat-button, [data-key=call]")
    opener(host).click()
    type_and_send(host, "Selam")
    expect(lines(host)).to_have_count(1)
    assert_in_view(host, "chat-lobby-open", NEEDED)
    host.follow("Back to the room")
    expect(opener(host)).to_have_text("Chat")
    assert_in_view(host, "chat-room", ".chat-button, [data-key=call]")


def test_the_window_and_its_talk_carry_on_through_a_rematch(players):
    white, black = players
    for visitor in players:
        opener(visitor).click()
    type_and_send(white, "İyi oyun")
    black.click("Resign")
    black.click("Resign")
    black.click("Play again")
    expect(black.page.locator(".lobby")).to_be_visible()
    type_and_send(black, "Bir daha?")
    expect(lines(white)).to_have_count(2)
    type_and_send(white, "Olur")
    expect(lines(black)).to_have_count(3)
    white.page.locator("[data-key=again]").click()
    expect(black.board).to_be_visible()
    for visitor in players:
        expect(lines(visitor).locator("> bdi")).to_have_text(["İyi oyun", "Bir daha?", "Olur"])


def test_a_spectator_is_not_refused_after_a_restart(make_live, visit):
    server = make_live({"plugins": {"enabled": ["web", "chess"], "chat": {}}})
    host = visit(server).open_table("chess", "friends")
    link = host.invite_link()
    host.click("Start now with bots")
    expect(host.board).to_be_visible()
    watcher = visit(server, None, phone=True).accept(link, "Cem")
    opener(watcher).click()
    expect(watcher.button("Table")).to_be_visible()
    say(host, "before")
    expect(lines(watcher)).to_have_count(1)
    for visitor in (host, watcher):
        visitor.excuse(OUTAGE)
    with watcher.page.expect_response("**/spectators/@me"):
        server.restart()
    say(host, "after")
    expect(lines(watcher)).to_have_count(2)
    expect(watcher.page.locator(".chat-problem")).to_be_empty()


def test_a_draft_survives_a_reload_and_never_reaches_another_account(players):
    white, black = players
    opener(white).click()
    white.page.get_by_label("Message").fill("a secret")
    white.page.reload()
    opener(white).click()
    expect(white.page.get_by_label("Message")).to_have_value("a secret")
    code = black.api.post(f"{channel(black)}/invites").ok()["code"]
    other = white.server.person("other", invite_code=code)
    sign_in = "(token) => localStorage.setItem('oyunhane.token', JSON.stringify(token))"
    white.page.evaluate(sign_in, other.credential)
    white.page.reload()
    opener(white).click()
    expect(white.page.get_by_label("Message")).to_have_value("")
    assert "a secret" not in white.page.evaluate("JSON.stringify(localStorage)")
