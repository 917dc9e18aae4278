"""A stranger asks to join, sees nothing, and is admitted or refused."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import HOSTILE, OUTAGE, PASSWORD
from tests.plugins.admin.staff import appoint
from tests.plugins.members.test_approval import invite_of, queue


@pytest.fixture
def club(make_live):
    plugins = {"enabled": ["web", "chess", "admin", "nepali"], "members": {}}
    return make_live({"server": {"registration": "approval"}, "plugins": plugins})


def newcomer(visit, club, address="", **device):
    visitor = visit(club, None, phone=True, **device)
    visitor.excuse("403")
    return visitor.go(address)


def test_a_stranger_asks_and_the_page_opens_when_staff_agree(club, visit):
    staff = visit(club, None, phone=True).use_account(appoint(club, club.person(), "admin")).go()
    staff.sees("Staff")
    stranger = newcomer(visit, club)
    stranger.fill("Your name", "Zeynep")
    stranger.fill("A line about yourself", HOSTILE)
    stranger.photograph("ask")
    stranger.click("Send my request")
    stranger.sees("The staff will look at it.")
    stranger.go("account").page.reload()
    stranger.sees("Your request is waiting")
    expect(stranger.page.get_by_label("A line about yourself")).to_have_value(HOSTILE)
    expect(stranger.page.locator(".game-card")).to_have_count(0)
    stranger.photograph("waiting")

    staff.follow("Waiting to join: 1")
    staff.sees(HOSTILE)
    staff.photograph("queue")
    assert not staff.overflows()
    assert not stranger.overflows()
    staff.click("Admit")
    staff.sees("Nobody.")
    stranger.sees("How others see you")
    stranger.go().open_table("chess")
    staff.go("admin/audit").sees("admitted a newcomer")
    staff.photograph("staff-tabs")
    staff.follow("Zeynep")
    staff.sees(HOSTILE)
    staff.follow("Newcomers")
    staff.sees("Requests to join")


def test_an_invited_newcomer_says_who_they_are_and_finds_the_room(club, visit):
    host = appoint(club, club.person("hasan"), "admin")
    *_, code = invite_of(host)
    invited = newcomer(visit, club, f"invite/{code}", locale="tr")
    invited.click("Katıl")
    invited.sees("Yönetime kim olduğunu anlat.")
    invited.fill("Kendini bir cümleyle tanıt", "Hasan’ın komşusuyum")
    invited.click("Yönetime gönder")
    invited.sees("Yönetim artık okuyabilir.")
    staff = visit(club, None).use_account(host).go("join-requests")
    staff.sees("Invited by hasan")
    staff.click("Admit")
    invited.sees("Gizli Kahve")


def test_someone_refused_reads_it_on_another_device_and_deletes_the_account(club, visit):
    first = newcomer(visit, club)
    first.follow("Ask with an email and a password")
    first.fill("Email", "cem@example.com")
    first.fill("Password", PASSWORD)
    first.click("Create an account")
    first.sees("Tell the staff who you are.")
    first.page.close()
    (request,) = queue(club.admin)
    club.admin.post(f"/admin/join-requests/{request['user']['id']}/refuse").ok()
    second = newcomer(visit, club, "signin")
    second.sign_in("cem@example.com")
    second.sees("Your request was refused")
    second.click("Delete my account")
    second.fill("Current password", PASSWORD)
    second.click("Delete it for good")
    second.sees("Ask to join")
    assert queue(club.admin, "state=any") == []


def test_the_page_links_to_the_terms_and_asks_again_when_they_change(make_live, visit, tmp_path):
    (terms := tmp_path / "terms.md").write_text("# House rules\n\n<script>alert(1)</script>")
    members = {
        "terms": str(terms),
        "privacy": str(terms),
        "contact": "a@example.com",
        "min_age": 16,
    }
    club = make_live({"plugins": {"enabled": ["web", "chess"], "members": members}})
    ayse = visit(club, phone=True)
    ayse.excuse(f"{OUTAGE}|404")
    contact = ayse.page.get_by_role("link", name="Contact")
    expect(contact).to_have_attribute("href", "mailto:a@example.com")
    with ayse.context.expect_page() as opened:
        ayse.follow("Terms")
    expect(opened.value.locator("main")).to_have_text("House rules <script>alert(1)</script>")
    opened.value.close()
    ayse.open_table("chess")
    ayse.sees("Please read:")
    ayse.photograph("agreement")
    assert not ayse.overflows()
    ayse.click("I am 16 or older, and accept")
    expect(ayse.page.get_by_text("Please read:")).to_have_count(0)
    terms.write_text("# New rules")
    club.restart()
    ayse.go().page.reload()
    ayse.sees("Changed:")
    ayse.photograph("changed")
    ayse.click("I accept")
    expect(ayse.page.get_by_text("Changed:")).to_have_count(0)
    assert len(ayse.api.get("/users/@me/agreements").ok()["accepted"]) == 4
