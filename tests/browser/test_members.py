"""A club comes in from its list, and nobody loses their account."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fresh_install import FreshInstall
from tests.browser.passkeys import Keychain, at_localhost
from tests.browser.visitors import HOSTILE, PASSWORD
from tests.plugins.admin.staff import appoint, member
from tests.plugins.members.club import as_csv, as_xlsx, imported, make_link, people
from tests.support.live import run

HEADER = ["ÜYE NO", "ADI", "SOYADI", "E-POSTA", "DOĞUM TARİHİ"]
CARDS_ON_A4 = 10


@pytest.fixture
def club(tmp_path):
    server = FreshInstall(tmp_path, {"registration": "approval"}, web={"name": "Moda Okey Kulübü"})
    yield server
    server.kill()


@pytest.fixture
def server(site):
    return site("chess", "admin", "nepali", config={"plugins": {"members": {}}})


def choose(visitor, label, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    visitor.page.locator("input[type=file]").and_(visitor.page.get_by_label(label)).set_input_files(
        file
    )


def ask_to_join(visitor, name):
    visitor.excuse("403")
    visitor.fill("Your name", name)
    visitor.fill("A line about yourself", "I live next door")
    visitor.click("Send my request")
    visitor.sees("The staff will look at it.")


def test_a_club_that_needs_approval_brings_in_300_members_and_then_a_stranger(club, visit):
    address = at_localhost(club)
    admin = visit(address)
    ask_to_join(admin, "Patron")
    own = admin.page.get_by_label("Account ID").input_value()
    assert run("admin", "grant", own, cwd=club.folder).returncode == 0
    admin.page.reload()
    admin.follow("Staff")
    admin.follow("Members")
    rows = [[n, *name.split(), email, born] for n, (name, email, born) in enumerate(people(300), 1)]
    choose(admin, "List of members", "Üyeler.xlsx", as_xlsx([["ÜYE LİSTESİ"], [], HEADER, *rows]))
    admin.sees("Rows: 300. New members: 300.")
    expect(admin.page.get_by_role("row").nth(1)).to_have_text("4Ayşe YılmazJanuary 13, 1950")
    admin.photograph("members-preview")
    admin.click("Import")
    admin.sees("Members added: 300")
    admin.click("Make cards for those who have none (300)")
    admin.sees("Print them now")
    margins = dict.fromkeys(("top", "left", "right", "bottom"), "1cm")
    printed = admin.page.pdf(format="A4", margin=margins)
    assert len(re.findall(rb"/Type /Page\b", printed)) == 300 // CARDS_ON_A4
    card = admin.page.locator(".member-card", has_text="Ayşe Yılmaz")
    expect(card.get_by_role("img")).to_be_visible()
    url = card.locator("code").text_content()
    admin.click("Close")
    admin.sees("Make all their cards again (300)")

    ayse = visit(address, url, phone=True, locale="tr")
    keychain = Keychain(ayse)
    ayse.sees("Hoş geldin, Ayşe Yılmaz")
    ayse.photograph("members-link")
    ayse.click("Giriş yap")
    expect(ayse.page.locator('#top a[href="#/account"]')).to_be_visible()
    account = ayse.api.get("/users/@me").ok()
    assert (account["email"], account["verified"]) == (None, True)
    keychain.add_passkey()
    keychain.clear_browser()
    ayse.excuse("status of 404")
    ayse.go(url).sees("bağlantı kullanılmış")
    keychain.sign_in()
    assert ayse.api.get("/users/@me").ok() == account

    stranger = visit(address, phone=True)
    ask_to_join(stranger, "Zeynep")
    expect(stranger.page.locator(".game-card")).to_have_count(0)
    assert stranger.api.get(f"/users/{account['id']}/profile").status == 403
    admin.go().follow("Waiting to join: 1")
    admin.click("Admit")
    expect(stranger.page.locator(".game-card").first).to_be_visible()


def test_staff_on_a_phone_read_a_fault_in_turkish_mend_it_and_download_the_list(server, visit):
    admin = visit(server, None, phone=True, locale="tr")
    admin.use_account(appoint(server, server.person(), "admin")).go("members")
    admin.excuse("status of 400")
    rows = [["Ad Soyad", "Doğum Tarihi"], [HOSTILE, ""], ["Işıl Çağlar", "03/04/1960"]]
    choose(admin, "Üye listesi", "liste.csv", as_csv(rows, ";", "cp1254"))
    admin.sees("3. satır: “03/04/1960” tarihinde gün de ay da önde olabilir.")
    rows[2][1] = "03.04.1960"
    choose(admin, "Üye listesi", "liste.csv", as_csv(rows, ";", "cp1254"))
    admin.sees("3 Nisan 1960")
    admin.sees(HOSTILE)
    admin.photograph("members-tr")
    assert not admin.overflows()
    admin.click("Aktar")
    admin.sees("2 üye eklendi")
    with admin.page.expect_download() as download:
        admin.click("Üyeleri CSV olarak indir")
    assert "Işıl Çağlar,,1960-04-03" in download.value.path().read_text("utf-8-sig")


def test_an_account_comes_along_to_another_device_by_a_pasted_link(server, visit):
    bora = member(server, "bora")
    first = visit(server, None, phone=True).use_account(bora).go("account")
    first.click("Sign in on another device")
    first.page.locator("dialog [name=current_password]").fill(PASSWORD)
    first.click("Continue")
    expect(first.page.get_by_role("img", name="QR code of the link")).to_be_visible()
    first.photograph("members-device")
    first.rotate()
    assert not first.overflows()

    second = visit(server, "signin", phone=True, locale="ne")
    second.follow("मसँग कार्ड वा लिङ्क छ")
    second.page.locator("[name=link]").fill(f" {first.invite_link()} ")
    second.photograph("members-paste")
    second.click("अगाडि बढ्नुहोस्")
    second.sees("स्वागत छ, bora")
    second.page.locator(".notice button").click()
    expect(second.page.locator('#top a[href="#/account"]')).to_be_visible()
    assert second.api.get("/users/@me").ok()["id"] == bora.id


def test_staff_join_a_guest_to_a_member_and_her_open_page_follows(server, visit):
    nur = imported(server, "Nur Güneş")
    guest = visit(server, None, phone=True).use_account(server.person("Misafir77"))
    guest.go(make_link(server.admin, nur).ok()["url"]).sees("first ask the staff to join the two")
    guest.go("account").sees("How others see you")
    admin = visit(server, None, phone=True).use_account(appoint(server, server.person(), "admin"))
    admin.go(f"admin/accounts/{nur}").click("Make a sign-in link")
    admin.sees("It signs them in once")
    admin.click("Show as a card")
    admin.sees("Print them now")
    admin.photograph("members-card")
    admin.click("Close")
    admin.page.keyboard.press("Escape")
    admin.click("Join a guest to this member")
    admin.fill("The guest’s name or ID", "misafir77")
    admin.click("Search")
    admin.page.get_by_role("button", name="Misafir77 #").click()
    admin.photograph("members-join")
    admin.click("Join them")
    admin.sees("They are now one account.")
    expect(guest.page.get_by_label("Account ID")).to_have_value(nur)
