"""What plugins show on every screen follows the session: its start, a resume and a sign-out."""

import time

import pytest
from playwright.sync_api import expect

from oyunhane.kernel import timestamp
from tests.browser.gateway_socket import GatewaySocket
from tests.browser.visitors import SETTLE
from tests.plugins.friends.circles import ask, befriend, challenge
from tests.plugins.tournaments.evening import Evening


@pytest.fixture
def server(site):
    return site(
        "chess", config={"plugins": {"friends": {}, "notifications": {}, "tournaments": {}}}
    )


def test_an_invitation_shows_when_its_code_loads_before_the_page_is_signed_in(server, visit):
    ayse, bora = server.person("ayse"), server.person("bora")
    befriend(ayse, bora)
    challenge(ayse, bora).ok()
    visitor, held = visit(server, None).use_account(bora), []
    visitor.page.route("**/experiments", lambda route: held.append(route), times=1)
    with visitor.page.expect_response("**/friends.css"):
        visitor.page.goto(server.url, wait_until="commit")
    visitor.page.evaluate(SETTLE)
    held[0].continue_()
    visitor.sees("All friends")
    visitor.sees("ayse invites you to Chess")


def test_the_bell_keeps_its_count_when_the_socket_resumes(server, visit):
    visitor = visit(server, None).use_account(bora := server.person())
    socket = GatewaySocket(visitor)
    bell = visitor.go().page.locator('#top a[href="#/notifications"]')
    expect(bell).to_have_accessible_name("Notifications")
    ask(server.person(), bora).ok()
    expect(bell).to_have_accessible_name("Notifications, 1 unread")
    socket.drop()
    expect(visitor.page.locator("#banner")).to_be_empty()
    expect(bell).to_have_accessible_name("Notifications, 1 unread")


def test_a_tournaments_countdown_goes_with_the_account_that_entered(server, visit):
    evening = Evening(server.room(), starts_at=timestamp(int(time.time() + 240) * 1000))
    visitor = visit(server, None).use_account(evening.enter()).go("account")
    visitor.sees("Starts in")
    for _ in range(2):
        visitor.click("Sign out")
    expect(visitor.page.get_by_role("link", name="Sign in")).to_be_visible()
    expect(visitor.page.locator("#standing")).to_have_text("")
