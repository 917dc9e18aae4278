"""Passkeys, and the account screen's ways in and devices."""

import pytest
from playwright.sync_api import expect

from tests.browser.passkeys import Keychain, at_localhost
from tests.browser.visitors import PASSWORD


@pytest.fixture
def server(site):
    return site("chess", "nepali", config={"plugins": {"members": {}}})


def test_a_guest_is_offered_a_passkey_and_gets_back_in_with_it(server, visit):
    guest = visit(at_localhost(server), phone=True)
    keychain = Keychain(guest)
    guest.click("New room")
    guest.fill("Name of the room", "Çınaraltı")
    guest.click("Create the room")
    guest.sees("Who is here")
    own = guest.api.get("/users/@me").ok()["id"]
    server.admin.patch(f"/admin/users/{own}", {"verified": True}).ok()

    guest.go("").sees("Do not lose your account")
    guest.photograph("passkey-offer")
    keychain.lock()
    guest.click("Add a passkey")
    guest.sees("No passkey was made.")
    keychain.lock(False)
    guest.click("Add a passkey")
    guest.sees("Your passkey is ready.")
    assert [each["isResidentCredential"] for each in keychain.passkeys] == [True]

    keychain.clear_browser()
    guest.go("signin").sees("Sign in with a passkey")
    guest.photograph("passkey-signin")
    keychain.sign_in()
    guest.sees("Çınaraltı")
    assert guest.api.get("/users/@me").ok()["id"] == own

    guest.follow("My account")
    guest.click("Add a passkey")
    guest.sees("This device has your passkey already.")
    guest.photograph("ways-in")
    guest.click("Remove: Passkey: Chrome, Linux")
    guest.sees("This is your last way to sign in.")
    guest.photograph("ways-last")
    guest.click("Remove it anyway")
    guest.sees("You have none yet.")
    guest.click("Sign out")
    guest.sees("You have no way to sign in again")


def test_a_password_guards_the_ways_in_and_a_device_is_signed_out(server, visit):
    server.person("bora", email="bora@example.com", password=PASSWORD)
    laptop, phone = (visit(at_localhost(server), "signin", phone=is_) for is_ in (False, True))
    for device in (laptop, phone):
        device.sign_in("bora@example.com")
        device.follow("My account")
    Keychain(phone)
    phone.excuse("status of 400")
    phone.click("Add a passkey")
    password = phone.page.locator("dialog [name=current_password]")
    password.fill("a wrong one")
    phone.click("Continue")
    phone.sees("Your current password is wrong.")
    password.fill(PASSWORD)
    phone.click("Continue")
    phone.sees("Passkey: Chrome, Linux")
    phone.photograph("ways-password")
    phone.rotate()
    assert not phone.overflows()

    laptop.excuse("status of 401")
    devices = phone.page.get_by_role("region", name="Signed-in devices").get_by_role("listitem")
    expect(devices).to_contain_text(["This device", "Chrome, Linux", "Unknown device"])
    phone.click("Sign it out: Chrome, Linux")
    phone.click("Sign it out")
    expect(devices).to_have_count(2)
    expect(laptop.page.locator("#top").get_by_role("link", name="Sign in")).to_be_visible()


@pytest.mark.parametrize("locale", ["tr", "ne"])
def test_a_passkey_works_in_other_languages(server, visit, locale):
    member = visit(at_localhost(server), "", phone=True, locale=locale)
    keychain = Keychain(member)
    member.open_table("chess")
    keychain.add_passkey()
    member.photograph(f"ways-{locale}")
    assert not member.overflows()
    keychain.clear_browser()
    keychain.sign_in()


def test_the_page_says_that_an_ip_address_has_no_passkeys(server, visit):
    visitor = visit(server, "signin")
    visitor.sees("They never work at an IP address.")
    expect(visitor.button("Sign in with a passkey")).to_have_count(0)
