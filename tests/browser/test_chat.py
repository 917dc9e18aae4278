"""Typing at a table."""

import re

import pytest
from playwright.sync_api import expect

from oyunhane.kernel.testing.clients import Caller
from tests.browser.conftest import RANKING
from tests.browser.screen_sizes import assert_fits, at_every_size

CHAT = {"plugins": {"chat": {}}, "limits": {"scale": 1}}
COVERS_THE_BOARD = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const [a, b] = [".chat-window", ".board"]
    .map((selector) => document.querySelector(selector).getBoundingClientRect());
  if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight) return true;
  return a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;
}"""


@pytest.fixture
def players(meet, site):
    """White, who is on turn, and black."""
    both = meet("chess", site("chess", "admin", config=CHAT), phone=True)
    return both if both[0].legal() else both[::-1]


def opener(visitor):
    return visitor.page.locator(".chat-button")


def lines(visitor):
    return visitor.page.locator(".chat-window [role=log] p")


def type_and_send(visitor, text):
    visitor.page.get_by_label("Message").fill(text)
    visitor.page.get_by_label("Message").press("Enter")


def test_two_players_talk_and_the_window_never_covers_the_board(players):
    white, black = players
    loaded = "performance.getEntriesByType('resource').some(({name}) => name.endsWith('window.js'))"
    expect(opener(black)).to_be_visible()
    assert not black.page.evaluate(loaded)
    opener(black).click()
    black.click("Good luck")
    type_and_send(black, "Çaylar benden")
    expect(lines(black)).to_contain_text(["Good luck", "Çaylar benden"])
    expect(opener(white)).to_have_accessible_name("Chat, 2 unread")
    black.photograph("chat")
    assert_fits(white, "chat-closed")

    opener(white).click()
    expect(lines(white)).to_have_count(2)
    for size in at_every_size(white):
        assert not white.page.evaluate(COVERS_THE_BOARD), size
    type_and_send(white, "Sağ ol")
    expect(lines(black).last).to_contain_text("Sağ ol")
    white.photograph("chat-on-turn")

    black.page.get_by_label("Message").fill("half a thou")
    for square in ("e2", "e4"):
        white.page.locator(f'[data-cell="{square}"]').click()
    expect(lines(white)).to_have_count(3)
    expect(opener(white)).to_have_accessible_name("Chat")
    expect(lines(black).last).to_be_visible()
    assert not black.page.evaluate(COVERS_THE_BOARD)
    expect(black.page.get_by_label("Message")).to_have_value("half a thou")


def test_a_spectators_words_reach_ranked_players_when_the_game_ends(site, visit):
    server = site("chess", "ranking", config={"plugins": {"chat": {}, "ranking": RANKING}})
    people = [server.person(name) for name in ("ayse", "bora")]
    for person in people:
        server.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
    ayse, bora = (visit(server, None).use_account(person) for person in people)
    ayse.go().page.locator(".game-card").click()
    ayse.page.get_by_label("Ranked").check()
    ayse.click("Play with friends")
    link = ayse.invite_link()
    expect(bora.accept(link).board).to_be_visible()
    cem = visit(server, None, phone=True).accept(link, "Cem")
    expect(cem.board).to_be_visible()

    for visitor in (cem, ayse):
        opener(visitor).click()
    cem.sees("The players will see this when the game ends.")
    type_and_send(cem, "Take the queen!")
    expect(lines(cem)).to_have_count(1)
    type_and_send(ayse, "Hmm")
    expect(lines(cem)).to_have_count(2)
    expect(lines(ayse)).to_contain_text(["Hmm"])
    expect(lines(ayse)).to_have_count(1)
    opener(bora).click()
    expect(lines(bora)).to_have_count(1)
    waiting = bora if ayse.legal() else ayse
    waiting.sees("You will see what others write when the game ends.")
    bora.click("Close the chat")

    bora.click("Resign")
    bora.click("Resign")
    expect(lines(ayse)).to_contain_text(["Take the queen!", "Hmm"])


def test_a_refused_message_says_why_and_stays_typed(players):
    _, black = players
    black.excuse("429")
    opener(black).click()
    problem, typed = black.page.locator(".chat-problem"), black.page.get_by_label("Message")
    for text, reason in ((" ", "Write something"), ("ğ" * 501, "this has 501")):
        type_and_send(black, text)
        expect(problem).to_contain_text(reason)
        expect(typed).to_have_value(text)
    messages = black.table_path.partition("/table-games")[0] + "/messages"
    typed.fill("One more")
    black.page.route("**/messages", lambda route: _after_a_flood(black.api, messages, route))
    typed.press("Enter")
    expect(problem).to_contain_text("too fast")
    expect(typed).to_have_value("One more")


def _after_a_flood(api: Caller, path, route):
    while (answer := api.post(path, {"content": "flood"})).status == 200:
        pass
    route.fulfill(status=answer.status, json=answer.json)


def test_hostile_text_stays_text_in_its_own_line_and_its_author_can_be_blocked(players):
    white, black = players
    messages = white.table_path.partition("/table-games")[0] + "/messages"
    hostile = ["<img src=x onerror=alert(1)>", "\u202eyou win", "a" + "\u0301" * 400, "w" * 500]
    for content in hostile:
        white.api.post(messages, {"content": content, "slot": "T01"}).ok()
    opener(black).click()
    expect(lines(black).locator("> bdi")).to_have_text(
        [hostile[0], "you win", "a" + "\u0301" * 4, hostile[3]]
    )
    assert (
        lines(black).nth(2).bounding_box()["height"] == lines(black).nth(1).bounding_box()["height"]
    )
    assert not black.overflows()
    black.photograph("chat-hostile")

    lines(black).first.get_by_role("button").click()
    black.click("Block")
    expect(lines(black)).to_have_count(0)
    black.go("account").click("Unblock")
    expect(black.page.get_by_text(re.compile("you have blocked"))).to_have_count(0)


def test_a_tapped_message_can_be_reported_or_deleted_by_its_author(players):
    white, black = players
    opener(black).click()
    messages = white.table_path.partition("/table-games")[0] + "/messages"
    for visitor, content in ((white, "ayıp"), (black, "typo")):
        visitor.api.post(messages, {"content": content, "slot": "T01"}).ok()
    lines(black).filter(has_text="typo").get_by_role("button").click()
    black.click("Delete this message")
    expect(lines(black)).to_have_count(1)
    lines(black).get_by_role("button").click()
    black.click("Report")
    black.fill("What happened?", "Rude")
    black.click("Send the report")
    expect(black.toast).to_contain_text("The staff will look at it")
    reports = black.server.admin.get("/admin/reports").ok()["reports"]
    assert [report["message"]["content"] for report in reports] == ["ayıp"]


def test_a_deleted_accounts_messages_leave_the_window_and_the_unread_count(players):
    white, black = players
    channel = black.table_path.partition("/table-games")[0]
    code = black.api.post(f"{channel}/invites").ok()["code"]
    spammer = black.server.person("spammer", invite_code=code)
    opener(black).click()
    black.click("Room")
    for api, content in ((spammer, "Buy!"), (white.api, "Selam"), (spammer, "Buy now!")):
        api.post(f"{channel}/messages", {"content": content}).ok()
    expect(lines(black)).to_have_count(3)
    expect(opener(white)).to_have_accessible_name("Chat, 2 unread")
    black.server.admin.delete(f"/admin/users/{spammer.id}").ok()
    expect(lines(black).locator("> bdi")).to_have_text(["Selam"])
    expect(opener(white)).to_have_accessible_name("Chat")


def test_lines_that_are_drawn_already_take_their_authors_new_name(players):
    white, black = players
    opener(black).click()
    messages = white.table_path.partition("/table-games")[0] + "/messages"
    white.api.post(messages, {"content": "Selam", "slot": "T01"}).ok()
    expect(lines(black)).to_have_count(1)
    white.api.patch("/users/@me", {"global_name": "Işıl"}).ok()
    expect(lines(black)).to_have_text(["Işıl Selam"])
