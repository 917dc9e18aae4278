"""The hall on the home page, and quick match."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import GAMES
from tests.browser.visitors import HOSTILE, OUTAGE
from tests.plugins.lobby.club import PARTNERS, Club, sit, wait

LOBBY = {"plugins": {"lobby": {"halls": ["Kahvehane"]}}}
USUAL_CHESS = {"casual": True, "draw_offers": True, "increment": 5}


@pytest.fixture
def server(make_live):
    plugins = {"enabled": ["web", *GAMES], **LOBBY["plugins"]}
    return make_live({"plugins": plugins, "tables": {"bot_delay_ms": 0}})


def test_two_strangers_play_each_other_after_one_tap_each(server, visit):
    ayse, bora = visit(server, phone=True, locale="tr"), visit(server)
    ayse.fill("Oyundaki adın", "Ayşe")
    ayse.photograph("hall-empty-tr")
    ayse.click("Hızlı eşleşme: Satranç")
    ayse.sees("Oyuncu aranıyor: Satranç")
    ayse.photograph("hall-searching-tr")
    bora.sees("1 of 2 waiting")
    bora.click("Quick match: Chess")
    for visitor in (ayse, bora):
        expect(visitor.board).to_be_visible()
    bora.sees("Ayşe")
    assert ayse.table()["summary"]["casual"]

    bora.click("Resign")
    bora.click("Resign")
    bora.click("New opponents")
    bora.sees("Looking for players: Chess")
    bora.click("Stop looking")
    expect(bora.button("Quick match: Chess")).to_be_visible()


def test_the_home_page_leads_with_who_is_here_then_tables_to_join_then_games(server, visit):
    club = Club(server)
    hall = club.hall()
    host = hall.admit(club.visitor(global_name=HOSTILE))
    hall.table("T07").open(host, "okey", casual=True, options={"points": 20, "partners": True}).ok()
    for person in club.waiting(2):
        sit(person)
    club.waiting(game="tavla", options={"points": 5})
    guest = visit(server, phone=True)
    guest.sees("3 here")
    expect(guest.page.locator(".hall h3")).to_have_text(
        ["Quick match", "Players wanted", "Games to watch"]
    )
    expect(guest.page.locator(".hall-people li").first).to_contain_text(HOSTILE)
    guest.photograph("hall-busy")
    assert not guest.overflows()

    guest.page.get_by_role("button", name="Watch: Chess").click()
    expect(guest.board).to_be_visible()
    guest.go().page.get_by_role("button", name="Join: Okey").click()
    expect(guest.page).to_have_url(re.compile("/T07$"))
    guest.go().click("Enter Kahvehane")
    expect(guest.page.locator(".table-card")).to_have_count(2 + 3)
    guest.photograph("hall-room")
    guest.go().page.get_by_role("button", name="Join: Backgammon").click()
    guest.sees("Waiting for 1 more")


def test_someone_who_waits_alone_can_start_with_bots(server, visit):
    guest = visit(server, phone=True)
    guest.click("Quick match: Okey")
    guest.click("Start with bots")
    assert guest.await_turn()


def test_a_wait_goes_on_after_a_restart_and_each_tab_goes_to_the_game(server, visit):
    guest = visit(server)
    guest.excuse(OUTAGE)
    guest.excuse("status of 409")  # Both tabs are in view, so both ask for the chair.
    guest.click("Quick match: Chess")
    other_tab = guest.new_tab().go()
    other_tab.sees("Looking for players: Chess")
    server.restart()
    for tab in (guest, other_tab):
        expect(tab.page.locator("#banner")).to_be_empty()
    (opponent,) = Club(server).waiting(**USUAL_CHESS)
    table = sit(opponent)
    for tab in (guest, other_tab):
        expect(tab.board).to_be_visible()
    assert table.summary()["status"] == "playing"


def test_a_tab_that_is_still_loading_as_another_signs_in_shows_the_wait(server, visit):
    guest, held = visit(server), []
    other_tab = guest.new_tab()
    other_tab.page.route("**/lobby/place.js", lambda route: held.append(route), times=1)
    with other_tab.page.expect_request("**/lobby/place.js"):
        other_tab.page.goto(server.url, wait_until="commit")
    guest.click("Quick match: Chess")
    guest.sees("Looking for players: Chess")
    held[0].continue_()
    other_tab.sees("Looking for players: Chess")


def test_a_player_who_reloads_as_the_match_is_found_is_seated(server, visit):
    guest = visit(server)
    guest.click("Enter Kahvehane")
    guest.sees("Who is here")
    elsewhere, api = guest.server.connect("/gateway?v=1"), guest.api
    elsewhere.send({"op": 2, "d": {"token": api.credential}})
    elsewhere.event("READY")
    guest.page.goto("about:blank")
    wait(api, bots_after=0).ok()
    expect(guest.go().board).to_be_visible()


def test_when_the_other_player_never_comes_the_search_goes_on(server, visit):
    guest, club = visit(server), Club(server)
    club.waiting(**USUAL_CHESS)
    guest.click("Quick match: Chess")
    guest.sees("Waiting for 1 more")
    guest.photograph("hall-matched")
    expect(guest.toast).to_contain_text("You are first in line", timeout=40_000)
    guest.sees("Looking for players: Chess")
    sit(club.waiting(**USUAL_CHESS)[0])
    expect(guest.board).to_be_visible()


def test_a_site_that_admits_by_invite_shows_strangers_no_hall(make_live, visit):
    plugins = {"enabled": ["web", "chess"], **LOBBY["plugins"]}
    guest = visit(make_live({"plugins": plugins, "server": {"registration": "invite"}}))
    expect(guest.page.locator(".game-card")).to_be_visible()
    expect(guest.page.locator(".hall")).to_have_count(0)


def test_a_guest_joins_a_wait_with_one_tap_waits_for_more_and_agrees_to_bots(server, visit):
    terms = {**PARTNERS, "grace_seconds": 45}
    (other,) = Club(server).waiting(**terms)
    guest = visit(server, phone=True)
    guest.page.get_by_role("button", name="Join: Okey, 1 of 4 waiting").click()
    guest.sees("2 of 4 waiting")
    guest.click("Quick match: Chess")
    guest.sees("Looking for players: Okey, Chess")
    guest.page.locator(".searching", has_text="Okey").get_by_text("Start with bots").click()
    guest.sees("1 of 2 would start with bots")
    guest.photograph("hall-two-waits")
    assert not guest.overflows()
    guest.click("Stop waiting for Chess")
    expect(guest.page.locator(".searching")).to_have_count(1)
    wait(other, **terms, accept_bots=True).ok()
    sit(other)
    expect(guest.board).to_be_visible()


def test_two_friends_wait_as_partners_and_sit_opposite(make_live, visit):
    server = make_live({"plugins": {"enabled": ["web", "okey"], "friends": {}, **LOBBY["plugins"]}})
    ayse, bora = visit(server, phone=True), visit(server, phone=True, locale="tr")
    ayse.fill("Play as", "Ayşe")
    ayse.click("Enter Kahvehane")
    bora.fill("Oyundaki adın", "Bora")
    bora.click("Kahvehane: içeri gir")
    ayse.sees("Bora")
    ids = [visitor.api.get("/users/@me").ok()["id"] for visitor in (ayse, bora)]
    ayse.api.put(f"/users/@me/friends/{ids[1]}").ok()
    bora.api.put(f"/users/@me/friends/{ids[0]}").ok()

    ayse.go().page.locator(".game-card").click()
    ayse.page.get_by_label("Partners, from 20").check()
    ayse.photograph("hall-opening")
    ayse.click("Play with a friend as partner")
    ayse.page.get_by_role("dialog", name="Who is your partner?").get_by_text("Bora").click()
    ayse.sees("Waiting for your partner to accept")
    bora.go().sees("Ayşe seninle eş olmak istiyor")
    bora.photograph("hall-invited-tr")
    bora.click("Eş ol")
    ayse.sees("2 of 4 waiting")
    wanted = ayse.api.get("/lobby/queue").ok()["entries"][0]["waiting"]
    for person in Club(server).waiting(2, **wanted["request"]):
        sit(person)
    for visitor in (ayse, bora):
        expect(visitor.board).to_be_visible()
    assert abs(ayse.table()["viewer_position"] - bora.table()["viewer_position"]) == 2
