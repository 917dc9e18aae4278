"""An answer that comes late does not undo what the visitor has done meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.browser.absence import away
from tests.browser.visitors import PASSWORD, SETTLE


@pytest.mark.parametrize("screen", ["table", "room"])
def test_a_read_that_is_refused_after_leaving_shows_no_notice(site, visit, screen):
    guest = visit(site("chess")).open_table("chess", "friends")
    if screen == "room":
        guest.click("Leave")
        expect(guest.page.locator(".tables")).to_be_visible()
    tables, held = "**/table-games?connection_id=*", []
    guest.page.route(tables, lambda route: held.append(route), times=1)
    with guest.page.expect_request(tables), away(guest):
        pass
    guest.go()
    expect(guest.page.locator(".game-card").first).to_be_visible()
    with guest.page.expect_event("requestfinished", lambda done: done == held[0].request):
        held[0].fulfill(status=400, json={"code": "LATE", "message": "Too late."})
    guest.page.evaluate(SETTLE)
    assert guest.toast.text_content() == ""


def test_a_seat_that_is_taken_before_the_request_to_watch_arrives_is_kept(site, visit):
    host = visit(site("okey")).open_table("okey", "friends")
    guest, held = visit(host.server, None), []
    guest.page.route("**/spectators/@me", lambda route: held.append(route), times=1)
    guest.accept(host.invite_link(), "Bora")
    with guest.page.expect_event("requestfinished", lambda done: done == held[0].request):
        held[0].continue_()
    host.click("Start now with bots")
    expect(guest.board).to_be_visible()


def test_a_screen_that_is_opened_while_a_sign_in_finishes_stays_open(site, visit):
    site("chess").person("mert", email="mert@example.com", password=PASSWORD)
    visitor, held = visit(site("chess"), "signin"), []
    visitor.fill("Email", "mert@example.com")
    visitor.page.route("**/web/tokens", lambda route: held.append(route), times=1)
    visitor.sign_in("mert@example.com")
    visitor.follow("My account")
    first = visitor.page.get_by_label("Account ID").element_handle()
    held[0].continue_()
    first.wait_for_element_state("hidden")
    visitor.sees("How others see you")
