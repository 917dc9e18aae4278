"""A club's first evening, from `oyunhane init` on, with no admin key and no other tool."""

import pytest
from playwright.sync_api import expect

from tests.browser.fresh_install import FreshInstall
from tests.support.live import run, until

NAMES = ["Ayşe", "Bora", "Cem", "Derya"]


@pytest.fixture
def server(tmp_path):
    server = FreshInstall(tmp_path, web={"name": "Moda Okey Kulübü", "accent": "#1d5fa8"})
    yield server
    server.kill()


def new_staff(server, visit, name, *flags):
    visitor = visit(server)
    visitor.fill("Play as", name)
    visitor.click("Enter Kahvehane")
    visitor.sees("Who is here")
    visitor.follow("My account")
    account = visitor.page.get_by_label("Account ID").input_value()
    visitor.page.go_back()
    assert run("admin", "grant", account, *flags, cwd=server.folder).returncode == 0
    (guild,) = visitor.api.get("/users/@me/guilds").ok()
    # A job gives new staff their role in the halls.
    until(lambda: visitor.api.get(f"/guilds/{guild['id']}/members").status == 200)
    visitor.page.reload()
    return visitor


def test_four_strangers_play_and_a_moderator_suspends_one_who_is_reported(server, visit):
    assert "oyunhane admin grant" in server.log
    admin = new_staff(server, visit, "Patron")
    moderator = new_staff(server, visit, "Garson", "--moderator")
    moderator.follow("Moderate the halls")
    expect(moderator.button("Manage Patron")).to_be_visible()

    ayse, bora, *_ = players = [visit(server, phone=True) for _ in NAMES]
    expect(ayse.page).to_have_title("Moda Okey Kulübü")
    for player, name in zip(players[:2], NAMES[:2], strict=True):
        player.page.locator('.game-card[data-game="okey"]').click()
        player.page.locator("dialog [name=name]").fill(name)
        player.page.locator(".terms-fold summary").click()
        player.page.locator('[name="options.points"]').fill("20")
        player.page.locator('[name="options.partners"]').check()
        expect(player.button("Play against bots")).to_have_css(
            "background-color", "rgb(29, 95, 168)"
        )
        player.click("Find players")
        player.sees("Looking for players")
    for player, name in zip(players[2:], NAMES[2:], strict=True):
        player.fill("Play as", name)
        player.page.get_by_role("button", name="Join: Okey").click()
    for player in players:
        expect(player.board).to_be_visible()
    view = ayse.table()
    assert (view["summary"]["sides"], view["game_view"]["match"]["hand"]) == ([[1, 3], [2, 4]], 1)

    bora.excuse("status of 403")
    ayse.click("Bora")
    ayse.click("Report")
    ayse.fill("What happened?", "Küfür ediyor")
    ayse.click("Send the report")
    ayse.sees("The staff will look at it")

    moderator.follow("Staff")
    moderator.sees("Küfür ediyor")
    moderator.click("Suspend")
    moderator.fill("Reason, which they will see", "Kaba davranış")
    moderator.click("Suspend")
    bora.sees("Reason: Kaba davranış")
    summary = ayse.table()["summary"]
    assert (summary["status"], sum("bot" in each for each in summary["players"])) == ("playing", 1)

    admin.go("admin/audit")
    entry = admin.page.locator(".staff-entry", has_text="suspended an account")
    for text in ("Garson", "Bora", "Kaba davranış"):
        expect(entry).to_contain_text(text)
