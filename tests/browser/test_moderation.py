"""What staff and a room's owner do is shown as what it is, to them and to the players."""

import socket

import pytest
from playwright.sync_api import expect

from tests.browser.absence import pass_time
from tests.browser.screen_sizes import assert_in_view
from tests.browser.test_invites import await_new_link, code_of, room_of
from tests.plugins.admin.staff import appoint, member, suspend
from tests.plugins.admin.test_reports import report
from tests.support.live import until

# The page hears that its token is revoked before it has the answer to its request.
ANSWER_LAST = """
const realFetch = fetch;
window.fetch = async (url, options) => {
  const response = await realFetch(url, options);
  if (url.endsWith("/reset-link"))
    while (localStorage.getItem("oyunhane.token")) await new Promise(requestAnimationFrame);
  return response;
};
"""


@pytest.fixture
def club(site):
    return site("chess", "admin")


def test_a_second_report_shows_the_standing_suspension_and_asks_before_shortening_it(club, visit):
    troll, staff = club.person("troll"), appoint(club, club.person("mod"), "moderator")
    report(club.person(), troll).ok()
    moderator = visit(club, None, phone=True).use_account(staff).go("admin/reports")
    moderator.sees("Küfür")
    suspend(club.admin, troll, "Threats").ok()
    moderator.page.locator("article", has_text="troll").get_by_text("Suspend").click()
    expect(moderator.page.locator("dialog .warning")).to_contain_text("Until liftedThreats")
    assert_in_view(moderator, "standing-sanction", "dialog .warning")
    moderator.fill("Reason, which they will see", "Spam")
    moderator.page.get_by_label("For how long").select_option("1")
    moderator.click("Suspend")
    moderator.sees("This ends sooner than the one that holds now")
    moderator.click("Cancel")
    standing = f"/admin/users/{troll.id}/standing"
    assert staff.get(standing).ok()["suspension"] == {"reason": "Threats", "until": None}
    moderator.click("Suspend")
    moderator.click("Shorten it")
    moderator.sees("The account is suspended.")
    assert staff.get(standing).ok()["suspension"]["until"]


def test_a_report_about_the_only_admin_goes_to_the_operator(make_live, visit):
    club = make_live({"plugins": {"enabled": ["web", "chess", "admin"]}})
    room = club.room()
    boss = appoint(club, room.enter(global_name="Boss"), "admin")
    player = visit(club, None, phone=True).use_account(room.owner).go(f"room/{room.channel}")
    player.click("Boss")
    player.click("Report")
    player.fill("What happened?", "Threats")
    player.click("Send the report")
    player.sees("it goes to the server’s operator")
    admin = visit(club, None, phone=True).use_account(boss).go("admin/reports")
    admin.sees("oyunhane admin reports")
    admin.photograph("operator-reports")
    assert not admin.overflows()
    expect(admin.page.get_by_text("Threats")).to_have_count(0)


@pytest.mark.parametrize("script", ["", ANSWER_LAST], ids=["answer first", "answer last"])
def test_a_reset_link_on_a_signed_in_device_says_that_it_worked(club, visit, script):
    ayse = member(club, f"forgetful{len(script)}")
    owner = visit(club, None, phone=True).use_account(ayse)
    owner.page.add_init_script(script)
    owner.go(club.admin.post(f"/admin/users/{ayse.id}/reset-link").ok()["url"])
    owner.fill("New password", "another password")
    owner.click("Set the password")
    expect(owner.page.get_by_role("link", name="My account")).to_have_count(0)
    owner.sees(f"forgetful{len(script)}@example.com")
    owner.page.reload()
    owner.sees("Your password is changed")


def test_a_table_that_staff_end_says_so(club, play):
    player = play("chess", club, phone=True)
    club.admin.delete(f"/admin/tables/{room_of(player)}/T01").ok()
    expect(player.status).to_contain_text("The site’s staff ended it")
    assert_in_view(player, "ended-by-staff", ".status")


def test_a_banned_opponent_has_not_dropped_out(arrange, meet):
    server = arrange()
    host, pest = meet("chess", server, phone=True)
    pest.excuse("status of 40[34]")
    host.api.put(f"/guilds/{guild_of(host)}/bans/{pest.api.get('/users/@me').ok()['id']}").ok()
    pest.sees("What shall we play?")
    expect(host.notice).to_have_text("Bora was removed from the room.")
    assert_in_view(host, "banned", ".table-notice")
    host.page.reload()
    expect(host.page.locator(".plate", has_text="Bora")).to_contain_text("removed")
    pass_time(server, 320, host)
    expect(host.status).to_contain_text("Removed from the room")


def test_a_link_that_was_withdrawn_elsewhere_is_not_handed_out(club, visit):
    host = visit(club, None, phone=True)
    host.page.add_init_script("setInterval = () => 0")  # No periodic check comes first.
    host.excuse("status of 404")
    link = host.go().open_table("chess", "friends").invite_link()
    club.admin.delete(f"/admin/guilds/{guild_of(host)}/invites/{code_of(link)}").ok()
    host.click("Copy")
    host.sees("That link was withdrawn")
    club.stranger.get(f"/invites/{code_of(await_new_link(host, link))}").ok()


def guild_of(visitor):
    return visitor.api.get(f"/channels/{room_of(visitor)}").ok()["guild_id"]


def test_the_overview_shows_a_dead_mail_server(make_live, visit, smtp):
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        mail = {**smtp.settings, "port": dead.getsockname()[1]}
        club = make_live({"plugins": {"enabled": ["web", "chess", "admin"], "mail": mail}})
        boss = appoint(club, member(club, "boss"), "admin")
        until(lambda: "ConnectionRefusedError" in boss.get("/admin/health").body.decode())
        admin = visit(club, None, phone=True).use_account(boss).go("admin")
        admin.sees("The site needs attention")
        expect(admin.page.locator(".failing", has_text="Mail")).to_contain_text("Refused")
        admin.photograph("health")
        assert not admin.overflows()
