"""Signing in through a real OpenID Connect provider."""

import pytest
from playwright.sync_api import expect

from tests.plugins.members.club import imported, make_link
from tests.plugins.oidc.provider import CLUB, running_provider


@pytest.fixture(scope="module")
def provider():
    with running_provider() as provider:
        yield provider


def continue_as(visitor, login, answer="Allow"):
    visitor.go("signin").click("Continue with Kulüp")
    visitor.fill("Login", login)
    visitor.click(answer)


def test_a_guest_keeps_the_account_and_a_newcomer_makes_one(site, visit, provider):
    server = site("chess", config={"plugins": {"oidc": provider.settings(), "members": {}}})
    guest = visit(server, phone=True)
    guest.click("New room")
    guest.fill("Name of the room", "Çınaraltı")
    guest.click("Create the room")
    guest.sees("Who is here")
    guest.go("signin").sees("The first time, this keeps the account")
    guest.photograph("oidc-signin")
    continue_as(guest, "ayse")
    guest.sees("Kulüp: ayse@example.com")
    guest.photograph("oidc-account")

    elsewhere = visit(server, None, phone=True)
    continue_as(elsewhere, "ayse", "Deny")
    elsewhere.sees("The sign-in was refused or cancelled.")
    continue_as(elsewhere, "ayse")
    elsewhere.sees("Çınaraltı")

    # Someone else's link to the provider leads nowhere.
    newcomer = visit(server, None, phone=True)
    newcomer.go(server.stranger.post(f"{CLUB}/begin").ok()["url"]).fill("Login", "bora")
    newcomer.click("Allow")
    newcomer.sees("was begun in another browser")
    newcomer.follow("Go back")
    newcomer.click("Continue with Kulüp")
    newcomer.sees("No account here uses bora@example.com yet")
    expect(newcomer.page).to_have_url(f"{server.url}/#/oidc")
    newcomer.photograph("oidc-newcomer")
    assert not newcomer.overflows()
    newcomer.click("Create an account")
    newcomer.sees("What shall we play?")
    assert newcomer.api.get("/users/@me").ok()["global_name"] == "bora Öztürk"


def test_a_member_who_came_by_card_is_not_given_the_next_persons_identity(site, visit, provider):
    server = site("chess", config={"plugins": {"oidc": provider.settings(), "members": {}}})
    shared = visit(server, make_link(server.admin, imported(server)).ok()["url"])
    shared.click("Sign in")
    shared.sees("What shall we play?")
    member = shared.api
    continue_as(shared, "cem")
    expect(shared.button("Connect it to Ayşe Işık")).to_be_visible()
    shared.click("Create an account")
    shared.sees("What shall we play?")
    assert shared.api.get("/users/@me").ok()["global_name"] == "cem Öztürk"
    assert member.get("/users/@me/ways-in").ok()["ways"] == []
