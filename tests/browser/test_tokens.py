"""A browser keeps its account through erased storage, and through a server that loses its data."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import OUTAGE, PASSWORD
from tests.stores.opening import unpack
from tests.support.live import until

SET_ASIDE = "If its data is restored, this browser signs you in again."


@pytest.fixture
def server(make_live):
    return make_live({"plugins": {"enabled": ["web", "chess", "admin"]}})


def is_shown_as(visitor, initial):
    """None is signed out."""
    shown = visitor.page.locator("#top nav > a")
    expect(shown).to_have_text(f"{initial}My account" if initial else "Sign in")


def cookie(visitor):
    return "".join(each["value"] for each in visitor.context.cookies())


def as_after_a_week_in_safari(visitor):
    visitor.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    visitor.page.reload()


def new_guest(visitor, name):
    visitor.go().open_table("chess", "friends", name=name)
    visitor.click("Leave")
    visitor.sees("Who is here")
    return visitor.go().api.credential


def arrive_with(visit, server, token):
    """A browser whose storage has a token and no store's ID, as the page of 0.2.0 left it."""
    visitor = visit(server, f"{server.url}/web/manifest.json")
    visitor.excuse("status of 404")  # That file has no icon.
    visitor.page.evaluate("text => localStorage.setItem('oyunhane.token', text)", json.dumps(token))
    return visitor.go()


def swap_data(server, visitor, *, away, back=None):
    visitor.excuse(f"{OUTAGE}|status of 401")
    server.kill()
    (server.folder / "data").rename(server.folder / away)
    if back:
        (server.folder / back).rename(server.folder / "data")
    server.start()


@pytest.mark.parametrize(
    "steps", [["Sign out"] * 2, ["Delete my account", "Delete it for good"]], ids=["out", "deleted"]
)
def test_the_cookie_brings_a_guest_back_until_they_end_that(site, visit, steps):
    guest = visit(site("chess"))
    token = new_guest(guest, "Ayşe")
    assert guest.page.evaluate("document.cookie") == ""
    as_after_a_week_in_safari(guest)
    is_shown_as(guest, "A")
    assert guest.api.credential == token

    guest.follow("My account")
    for step in steps:
        guest.click(step)
    is_shown_as(guest, None)
    until(lambda: "flx_" not in cookie(guest))
    as_after_a_week_in_safari(guest)
    is_shown_as(guest, None)


def test_signing_out_does_not_bring_back_the_guest_whom_a_sign_in_replaced(site, visit):
    visitor = visit(server := site("chess"))
    server.person("mert", email="mert@example.com", password=PASSWORD)
    new_guest(visitor, "Ayşe")
    visitor.go("signin").sign_in("mert@example.com")
    visitor.sees("What shall we play?")
    visitor.follow("My account")
    visitor.click("Sign out")
    until(lambda: "flx_" not in cookie(visitor))
    visitor.page.reload()
    is_shown_as(visitor, None)


def test_an_older_pages_token_gets_the_cookie_and_each_visit_renews_it(site, visit):
    server = site("chess")
    visitor = arrive_with(visit, server, server.person("bora").credential)
    is_shown_as(visitor, "B")
    [first] = visitor.context.cookies()
    visitor.context.add_cookies([first | {"expires": first["expires"] - 86_400}])
    as_after_a_week_in_safari(visitor)
    is_shown_as(visitor, "B")
    assert visitor.context.cookies()[0]["expires"] >= first["expires"]


def test_a_token_that_its_own_store_refuses_is_dropped(site, visit):
    guest = visit(site("chess"))
    token, api = new_guest(guest, "Ayşe"), guest.api
    guest.page.goto("about:blank")
    api.post("/auth/logout").ok()
    guest.excuse("status of 401")
    is_shown_as(guest.go(), None)
    assert token not in cookie(guest) + guest.page.evaluate("JSON.stringify(localStorage)")
    expect(guest.toast).to_be_empty()


def test_an_open_page_has_its_guest_again_once_the_lost_data_is_back(server, visit):
    guest = visit(server, phone=True)
    token = new_guest(guest, "Ayşe")
    swap_data(server, guest, away="lost")
    expect(guest.toast).to_contain_text(SET_ASIDE)
    guest.photograph("set-aside")
    new_guest(guest, "Bora")
    as_after_a_week_in_safari(guest)
    is_shown_as(guest, "B")

    swap_data(server, guest, away="empty", back="lost")
    is_shown_as(guest, "A")
    assert guest.api.credential == token


def test_a_page_that_was_signed_out_meanwhile_makes_no_second_guest(server, visit):
    guest = visit(server)
    token = new_guest(guest, "Ayşe")
    swap_data(server, guest, away="lost")
    is_shown_as(guest, None)
    swap_data(server, guest, away="empty", back="lost")
    assert new_guest(guest, "Bora") == token


def test_an_older_pages_token_outlasts_an_empty_site_and_each_new_id_of_its_backup(
    server, visit, tmp_path
):
    token = unpack("release-0.2.0", tmp_path)["reader"]
    visitor = arrive_with(visit, server, token)
    visitor.excuse("status of 401")
    is_shown_as(visitor, None)
    new_guest(visitor, "Bora")
    stores = set()
    for attempt in ("first", "second"):
        visitor.page.goto("about:blank")
        shutil.copytree(tmp_path / "data", server.folder / "backup")
        swap_data(server, visitor, away=attempt, back="backup")
        is_shown_as(visitor.go(), "P")
        assert visitor.api.credential == token
        stores.add(server.request("GET", "/web/site").json["store"])
    assert len(stores) == 2


def test_storage_alone_does_where_the_server_refuses_the_cookie(server, visit):
    guest = visit(server, None)
    refusal = server.request("POST", "/web/tokens", None, {"Origin": "https://proxy.example"})
    guest.context.route("**/web/tokens", lambda route: route.fulfill(status=403, json=refusal.json))
    guest.excuse("status of 403")
    token = new_guest(guest, "Ayşe")
    swap_data(server, guest, away="lost")
    is_shown_as(guest, None)
    swap_data(server, guest, away="empty", back="lost")
    guest.page.reload()
    is_shown_as(guest, "A")
    assert guest.api.credential == token
