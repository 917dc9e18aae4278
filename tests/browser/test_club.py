"""Running a club in browsers: its name, its staff, its rooms and its members' data."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import audit  # noqa: F401
from tests.browser.visitors import HOSTILE, PASSWORD
from tests.plugins.admin.staff import appoint, member

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10" onload="document.title='ran'">
<script>document.title = "ran"</script><circle cx="5" cy="5" r="5" fill="#fc3"/></svg>"""
REFUSED = "status of 40[0134]"


@pytest.fixture(scope="module")
def club(site, tmp_path_factory):
    logo = tmp_path_factory.mktemp("club") / "logo.svg"
    logo.write_text(LOGO)
    web = {"name": "Moda Okey Kulübü", "tagline": "Her akşam sekizde.", "accent": "#1d5fa8"}
    config = {"plugins": {"web": {**web, "logo": str(logo)}, "callbreak": {"rooms": False}}}
    return site("chess", "callbreak", "replays", "admin", config=config)


@pytest.fixture
def signed_in(club, visit):
    """`signed_in(person, "admin")` is a browser at that address, with that person's token."""

    def arrive(person, address="", **device):
        return visit(club, None, **device).use_account(person).go(address)

    return arrive


def test_the_site_has_its_own_name_and_colour_and_its_logo_runs_nothing(club, visit):
    visitor = visit(club, phone=True)
    visitor.sees("Her akşam sekizde.")
    expect(visitor.page).to_have_title("Moda Okey Kulübü")
    expect(visitor.page.locator(".brand img")).to_have_js_property("complete", True)
    expect(visitor.page.locator('a[href="#/lobby/callbreak"]')).to_have_count(0)
    assert not visitor.overflows()
    visitor.photograph("club-home")
    visitor.go("signin")
    expect(visitor.button("Sign in")).to_have_css("background-color", "rgb(29, 95, 168)")
    visitor.excuse("sandboxed|policy violation|Content Security Policy")
    assert visitor.go(f"{club.url}/web/logo.svg").page.title() != "ran"


def test_a_player_reports_a_namesake_whom_a_moderator_suspends(club, visit, signed_in):
    ayse = visit(club, phone=True).open_table("chess", "friends", name="Ali")
    abuser = visit(club, None).accept(ayse.invite_link(), "ALİ")
    abuser.excuse(REFUSED)
    expect(ayse.board).to_be_visible()
    tag = abuser.api.get("/users/@me").ok()["discriminator"]
    ayse.click(f"#{tag} ALİ")
    ayse.click("Report")
    ayse.fill("What happened?", HOSTILE)
    ayse.photograph("club-report")
    ayse.click("Send the report")
    ayse.sees("The staff will look at it")

    moderator = signed_in(appoint(club, club.person("mod"), "moderator"), phone=True)
    moderator.follow("Staff")
    moderator.sees(HOSTILE)
    moderator.photograph("club-reports")
    moderator.click("Suspend")
    moderator.fill("Reason, which they will see", HOSTILE)
    moderator.photograph("club-suspend")
    moderator.click("Suspend")

    abuser.sees(f"Reason: {HOSTILE}")
    abuser.page.reload()
    abuser.sees("This account is suspended until")
    abuser.photograph("club-suspended")
    expect(ayse.status).to_contain_text("Left the table")
    moderator.click("Resolve")
    moderator.click("Resolve")
    moderator.sees("Nothing here.")

    admin = signed_in(appoint(club, club.person("boss"), "admin"), "admin/audit", phone=True)
    entry = admin.page.locator(".staff-entry", has_text="suspended an account")
    expect(entry).to_contain_text(HOSTILE)
    entry.get_by_role("link", name=f"ALİ #{tag}").click()
    admin.click("Lift the suspension")
    expect(admin.button("Suspend")).to_be_visible()
    abuser.page.reload()
    expect(abuser.page.get_by_role("link", name="My account")).to_be_visible()


def test_every_staff_screen_fits_a_phone_in_turkish(club, signed_in, audit):  # noqa: F811
    room = club.room()
    table = room.play(
        "chess", [room.enter(global_name="Şükrü " * 5), room.enter(email="b@example.com")]
    )
    one, other = table.players.values()
    one.post("/reports", {"user_id": other.id, "reason": "x" * 500}).ok()
    club.admin.put(f"/admin/users/{other.id}/mute", {"reason": "Küfür"}).ok()
    admin = signed_in(appoint(club, club.person("boss"), "admin"), phone=True, locale="tr")
    screens = {
        "overview": "Günlük oyunlar",
        "reports": "Şikâyet eden",
        "accounts": "b@example.com",
        f"accounts/{other.id}": "Susturmayı kaldır",
        "sanctions": other.id,
        "rooms": "Kahve",
        f"rooms/{room.guild}": "Geri çek",
        "staff": "Yönetici",
        "audit": "bir hesabı susturdu",
        "tables": "Masayı bitir",
    }
    for screen, text in screens.items():
        audit(admin.go(f"admin/{screen}"), text)
        for width, height in ((667, 375), (320, 568), (375, 667)):
            admin.page.set_viewport_size({"width": width, "height": height})
            assert not admin.overflows(), screen
        admin.photograph(f"club-{screen.split('/')[0]}{'-one' * ('/' in screen)}")
    admin.go(f"admin/rooms/{room.guild}").sees("Geri çek")
    admin.click("Masayı bitir")
    admin.click("Masayı bitir")
    admin.sees("Burada bir şey yok.")
    assert table.result()["reason"] == "abandoned"


def test_an_admin_verifies_a_member_resets_their_password_and_sets_a_switch(club, visit, signed_in):
    ayse = member(club, "forgetful")
    admin = signed_in(appoint(club, club.person("boss"), "admin"), "admin/accounts")
    admin.fill("Name, email or ID", "forgetful@")
    admin.click("Search")
    expect(admin.page.locator(".link-card")).to_have_count(1)
    admin.follow("forgetful")
    admin.page.get_by_label("Verified").check()
    admin.click("Save")
    admin.sees("Saved.")
    assert ayse.get("/users/@me").ok()["verified"]
    admin.click("Password reset link")

    owner = visit(club, admin.invite_link())
    owner.fill("New password", "another password")
    owner.click("Set the password")
    owner.sees("forgetful@example.com")
    assert ayse.get("/users/@me").status == 401

    admin.go("admin/overview").page.get_by_label("Ranked tables").uncheck()
    with admin.page.expect_response("**/v1/admin/limit-config"):
        admin.click("Save")
    assert club.admin.get("/admin/limit-config").ok()["limit_config"]["rules"][-1]["limits"] == {
        "feature_table_game_ranked": 0
    }


def test_an_admin_corrects_an_email_which_is_then_not_verified(club, signed_in):
    ayse = member(club, "mistyped")
    club.admin.patch(f"/admin/users/{ayse.id}", {"verified": True}).ok()
    boss = appoint(club, club.person("boss"), "admin")
    admin = signed_in(boss, f"admin/accounts/{ayse.id}", phone=True)
    admin.fill("Email", "Iskele@example.com")
    expect(admin.page.get_by_label("Verified")).not_to_be_checked()
    admin.photograph("club-email")
    admin.click("Save")
    admin.sees("iskele@example.com")
    own = ayse.get("/users/@me").ok()
    assert (own["email"], own["verified"]) == ("iskele@example.com", False)
    admin.go("admin/audit")
    expect(admin.page.locator(".staff-entry").first).to_contain_text("Email")


def test_a_moderator_is_told_why_a_loopback_address_is_not_held(club, signed_in):
    staff, troll = appoint(club, club.person("mod"), "moderator"), club.person("troll")
    moderator = signed_in(staff, f"admin/accounts/{troll.id}", phone=True)
    moderator.excuse("status of 409")
    moderator.click("Suspend")
    moderator.fill("Reason, which they will see", "Spam")
    moderator.page.get_by_label("Stop new accounts").check()
    moderator.click("Suspend")
    moderator.sees("Untick the box to suspend them.")
    moderator.photograph("club-loopback")
    moderator.page.get_by_label("Stop new accounts").uncheck()
    moderator.click("Suspend")
    moderator.sees("The account is suspended.")


def test_a_player_is_told_how_staff_are_appointed(club, signed_in):
    player = signed_in(ayse := club.person(), "admin")
    player.excuse(REFUSED)
    player.sees(f"oyunhane admin grant {ayse.id}")
    expect(player.page.get_by_role("link", name="Staff")).to_have_count(0)


def test_an_owner_manages_their_room_and_hands_it_over(club, signed_in):
    room = club.room()
    heir, _, pest = (room.member(name) for name in ("heir", "bore", "pest"))
    owner = signed_in(room.owner, f"room/{room.channel}", phone=True)

    def manage(name, action, *, asks=True):
        owner.click(f"Manage {name}")
        for _ in range(1 + asks):
            owner.click(action)
        expect(owner.page.locator("dialog")).to_have_count(0)

    owner.follow("Members and settings")
    owner.fill("Name of the room", HOSTILE)
    owner.click("Rename")
    expect(owner.page.locator("h1")).to_have_text(HOSTILE)
    manage("bore", "Kick")
    manage("pest", "Ban")
    manage("heir", "Make moderator", asks=False)
    owner.sees("Moderator")
    owner.photograph("club-members")
    assert [ban["user"]["id"] for ban in heir.get(f"/guilds/{room.guild}/bans").ok()] == [pest.id]
    owner.click("Unban")
    expect(owner.button("Unban")).to_have_count(0)
    manage("heir", "Hand over the room")
    expect(owner.page.locator(".members li")).to_have_text(["Oowner", "HheirOwner"])
    expect(owner.button("Rename")).to_have_count(0)


def test_a_member_downloads_their_data_and_deletes_their_account(club, signed_in):
    ayse = member(club, "leaver")
    guild = ayse.post("/guilds", {"name": "Eski oda"}).ok()["id"]
    visitor = signed_in(ayse, "account", phone=True)
    visitor.excuse(REFUSED)
    with visitor.page.expect_download() as download:
        visitor.click("Download my data")
    assert json.loads(download.value.path().read_text())["user"]["id"] == ayse.id
    visitor.photograph("club-my-account")
    visitor.click("Delete my account")
    visitor.sees("Eski oda")
    password = visitor.page.locator("dialog [name=current_password]")
    password.fill("wrong")
    visitor.click("Delete it for good")
    visitor.sees("Your current password is wrong.")
    ayse.get(f"/guilds/{guild}").ok()
    password.fill(PASSWORD)
    visitor.click("Delete it for good")
    expect(visitor.page.get_by_role("link", name="Sign in")).to_be_visible()
    assert club.admin.get(f"/admin/users/{ayse.id}").status == 404


def test_an_invite_only_site_says_so_and_so_does_one_at_an_addresss_limit(make_live, visit):
    live = make_live({"plugins": {"enabled": ["web", "chess"]}})
    room = live.room()
    once = room.owner.post(f"{room.path}/invites", {"max_uses": 1}).ok()["code"]
    live.restart({"server": {"registration": "invite"}, "limits": {"scale": 1}})
    guest = visit(live)
    guest.sees("This site is by invitation")
    guest.accept(f"invite/{once}", "Bora").sees("Who is here")

    while live.stranger.post("/auth/register", {"username": "x"}).status != 429:
        pass
    late = visit(live, f"invite/{room.invite}")
    late.excuse("status of 429")
    late.click("Join")
    late.sees("Too many people are doing this from your network")
