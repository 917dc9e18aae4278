"""A screen that has been left says nothing of what it had asked the server."""

import pytest
from playwright.sync_api import expect

from tests.browser.absence import away
from tests.browser.visitors import SETTLE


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
