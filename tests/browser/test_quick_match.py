"""A wait for a quick match, through reloads, refusals, hidden tabs and opponents who never come."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.absence import SET_HIDDEN, away, pass_time
from tests.browser.conftest import RANKING, importable
from tests.browser.screen_sizes import assert_in_view
from tests.browser.test_casual import COUNT_TONES
from tests.browser.test_lobby import USUAL_CHESS
from tests.plugins.lobby.club import Club, is_matched, sit, wait
from tests.support.live import until

SEARCHING = "Looking for players: Chess"


@pytest.fixture
def server(make_live, arrangements):
    plugins = {"enabled": ["web", "chess", "ranking", "skipping"], "lobby": {}, "ranking": RANKING}
    return make_live({"plugins": plugins}, env=importable(arrangements))


@pytest.fixture
def guest(server, visit):
    """A visitor who waits for chess."""
    guest = visit(server, None, phone=True)
    guest.page.add_init_script(COUNT_TONES)
    guest.go().click("Quick match: Chess")
    guest.sees(SEARCHING)
    return guest


def opponent(server, terms=USUAL_CHESS):
    wait(person := verified(Club(server).visitor(), server), **terms).ok()
    return person


def verified(caller, server):
    account = caller.get("/users/@me").ok()
    server.admin.patch(f"/admin/users/{account['id']}", {"verified": True}).ok()
    return caller


def line(visitor):
    return visitor.page.locator("#standing .queue-line")


def waiting(server):
    return server.stranger.get("/lobby/overview").ok()["waiting"]


def assert_plays(guest):
    expect(guest.board).to_be_visible()
    assert guest.table()["viewer_position"]
    expect(line(guest)).to_be_hidden()


def test_a_wait_shows_on_every_screen_and_survives_a_reload(server, guest):
    guest.go("account").page.reload()
    expect(line(guest)).to_contain_text(SEARCHING)
    assert_in_view(guest, "queue-line", ".queue-line .button")
    sit(opponent(server))
    assert_plays(guest)


@pytest.mark.parametrize("terms", [USUAL_CHESS, {"ranked": True}], ids=["casual", "ranked"])
def test_whoever_reloads_while_an_opponent_never_comes_plays_the_next_match(server, guest, terms):
    wait(verified(guest.api, server), keep_place=True, **terms).ok()
    opponent(server, terms)
    guest.sees("Waiting for 1 more")
    guest.page.reload()
    expect(line(guest).get_by_role("timer")).to_have_text(re.compile(r"0:[012]\d"))
    assert_in_view(guest, "queue-countdown", ".queue-line count-down")
    pass_time(server, 22, guest)
    guest.sees(SEARCHING)
    sit(opponent(server, terms))
    assert_plays(guest)


def test_whoever_leaves_a_table_that_nobody_came_to_is_free_at_once(server, guest):
    opponent(server)
    guest.sees("Waiting for 1 more")
    guest.click("Leave")
    guest.sees("Who is here")
    guest.go().page.reload()
    guest.click("Quick match: Chess")
    guest.sees(SEARCHING)
    pass_time(server, 22, guest)
    guest.click("Stop looking")
    expect(guest.button("Quick match: Chess")).to_be_visible()
    wait(guest.api).ok(204)


def test_a_refusal_is_final(server, guest):
    guest.click("Stop looking")
    guest.excuse("status of 409")
    guest.go().open_table("chess", "friends").go().click("Quick match: Chess")
    guest.sees("Leave your table before you look for another.")
    guest.follow("Back to my table")
    guest.click("Leave")
    expect(guest.page.locator(".tables")).to_be_visible()
    asked = []
    guest.page.on("request", lambda request: asked.append(request.url))
    with away(guest):
        pass
    guest.go().sees("Quick match")
    assert [url for url in asked if url.endswith("/lobby/queue")] == []


def test_a_match_that_starts_in_a_hidden_tab_calls_its_player(server, guest):
    guest.page.evaluate(SET_HIDDEN, True)
    wait(guest.api, bots_after=0).ok()
    expect(guest.page).to_have_title("🔔 Your game has started · Oyunhane")
    assert guest.page.evaluate("tones") == 3
    guest.page.evaluate(SET_HIDDEN, False)
    assert_plays(guest)


def test_a_suspended_tab_is_not_matched_and_keeps_its_place(server, guest):
    with away(guest):
        until(lambda: not waiting(server))
        pass_time(server, 200)
        other = opponent(server)
        assert not is_matched(other)
    sit(other)
    assert_plays(guest)


def test_a_tab_that_is_suspended_for_long_is_told_that_its_wait_has_ended(server, guest):
    with away(guest):
        until(lambda: not waiting(server))
        pass_time(server, 360)
    guest.sees("You were away for too long")
    expect(guest.button("Quick match: Chess")).to_be_visible()
