"""The tabs of one browser share one account."""

import pytest
from playwright.sync_api import expect

from tests.browser.generic_board import mark
from tests.browser.visitors import PASSWORD

# Browsers offer Web Locks only over HTTPS and on localhost.
AS_ON_PLAIN_HTTP = "delete Navigator.prototype.locks"


@pytest.fixture
def tabs(full_site, visit):
    first = visit(full_site, None)
    first.context.add_init_script(AS_ON_PLAIN_HTTP)
    both = first.go(), first.new_tab().go()
    for tab in both:
        tab.sees("What shall we play?")
    return both


def initial(tab):
    return tab.page.locator("#top .avatar")


def test_a_game_started_in_a_second_tab_uses_the_guest_of_the_first(tabs):
    first, second = tabs
    first.open_table("plain", name="Ayşe")
    guest = first.api.get("/users/@me").ok()
    expect(initial(second)).to_have_text("A")

    second.page.locator('.game-card[data-game="drawn"]').click()
    second.click("Play against bots")
    second.sees("Leave the game you are playing?")
    second.click("Cancel")
    mark(first)
    assert second.api.get("/users/@me").ok() == guest


def test_two_tabs_that_make_a_guest_at_the_same_moment_end_with_one_account(tabs):
    held = []
    tabs[0].context.route("**/auth/register", lambda route: held.append(route))
    for tab, name in zip(tabs, ("Ayşe", "Bora"), strict=True):
        tab.click("New room")
        tab.fill("Name of the room", f"Room of {name}")
        tab.fill("Your name", name)
        tab.click("Create the room")
    while len(held) < 2:
        tabs[0].page.wait_for_timeout(10)
    for route in held:
        route.continue_()

    for tab in tabs:
        tab.sees("Who is here")
    rooms = tabs[0].api.get("/users/@me/guilds").ok()
    assert sorted(room["name"] for room in rooms) == ["Room of Ayşe", "Room of Bora"]
    assert initial(tabs[0]).text_content() == initial(tabs[1]).text_content()


def test_tabs_follow_a_sign_in_a_change_of_account_and_a_sign_out(full_site, tabs):
    first, second = tabs
    for name in ("kaan", "lale"):
        full_site.person(name, email=f"{name}@example.com", password=PASSWORD)
        first.go("signin").sign_in(f"{name}@example.com")
        expect(initial(second)).to_have_text(name[0].upper())
        second.go("account")
        expect(second.page.get_by_label("Email", exact=True)).to_have_value(f"{name}@example.com")
        first.sees("What shall we play?")

    second.click("Sign out")
    for tab in tabs:
        expect(tab.page.get_by_role("link", name="Sign in")).to_be_visible()


def test_signing_in_to_another_account_during_a_game_asks_first(full_site, visit):
    full_site.person("mert", email="mert@example.com", password=PASSWORD)
    guest = visit(full_site).open_table("plain", name="Ayşe")
    path, as_guest = guest.table_path, guest.api
    guest.go("signin").sign_in("mert@example.com")
    guest.sees("Leave the game you are playing? You will lose it.")
    guest.click("Cancel")
    expect(guest.page.locator("form[aria-busy]")).to_have_count(0)
    assert guest.api.get(path).ok()["summary"]["status"] == "playing"

    guest.click("Sign in")
    guest.page.locator("dialog").get_by_role("button", name="Leave").click()
    expect(initial(guest)).to_have_text("M")
    assert as_guest.get("/users/@me").ok()["global_name"] == "Ayşe"
