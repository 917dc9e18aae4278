"""Passkeys in Chromium's virtual authenticator.

Passkeys never work at an IP address, so visit `at_localhost(server)`. With `public_url`, that must
be the same address.
"""

import copy

from playwright.sync_api import expect

PHONE = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def at_localhost(server):
    """The same live server, for a browser that calls it by name."""
    named = copy.copy(server)
    named.url = f"http://localhost:{server.port}"
    return named


class Keychain:
    """A visitor's authenticator, which outlasts the browser's data. It serves their one page."""

    def __init__(self, visitor):
        self._visitor = visitor
        self._session = visitor.context.new_cdp_session(visitor.page)
        self._session.send("WebAuthn.enable")
        self._id = self._session.send("WebAuthn.addVirtualAuthenticator", {"options": PHONE})

    @property
    def passkeys(self):
        return self._session.send("WebAuthn.getCredentials", self._id)["credentials"]

    def lock(self, locked=True):
        """Have its owner fail to unlock it."""
        self._session.send("WebAuthn.setUserVerified", {**self._id, "isUserVerified": not locked})

    def add_passkey(self):
        """From the account screen, of an account that has no password. It works in any language."""
        page = self._visitor.go("account").page
        listed = page.locator('.card:has(> [data-place="account_way"]) .entry')
        adding = page.locator('[data-place="account_way"][data-plugin="members"] .primary')
        expect(adding).to_be_visible()
        before = listed.count()
        adding.click()
        expect(listed).to_have_count(before + 1)

    def clear_browser(self):
        """Erase the site's storage and cookies, and open the page as a stranger."""
        visitor = self._visitor
        origin = visitor.page.evaluate("location.origin")
        visitor.page.goto("about:blank")
        self._session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        visitor.context.clear_cookies()
        visitor.go(f"{origin}/")
        expect(visitor.page.locator('#top a[href="#/signin"]')).to_be_visible()

    def sign_in(self):
        page = self._visitor.go("signin").page
        page.locator('[data-place="signin_way"][data-plugin="members"] button').click()
        expect(page.locator('#top a[href="#/account"]')).to_be_visible()
        expect(page.locator('[data-place="signin_way"]')).to_have_count(0)
