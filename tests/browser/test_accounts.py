"""Accounts, and the screens that come with `mail`, `ranking` and `replays`."""

import re

from playwright.sync_api import expect

from tests.browser.generic_board import cells, mark
from tests.browser.visitors import HOSTILE, PASSWORD
from tests.support.live import until


def test_a_guest_keeps_the_account_verifies_it_and_resets_its_password(full_site, visit, smtp):
    guest = visit(full_site)
    guest.click("New room")
    guest.fill("Name of the room", "Çınaraltı")
    guest.click("Create the room")
    guest.sees("Who is here")
    guest.follow("My account")
    guest.fill("Email", "deniz@example.com")
    guest.fill("Password", PASSWORD)
    guest.photograph("account-guest")
    guest.click("Keep my account")
    guest.sees("Your email is not verified yet.")
    guest.photograph("account")

    until(lambda: smtp.mails)
    guest.go(smtp.take().link).sees("Your email is verified.")
    guest.page.reload()
    guest.sees("Your email is verified.")
    guest.follow("My account")
    guest.click("Sign out")
    guest.sees("What shall we play?")

    guest.follow("Sign in")
    guest.follow("Forgot your password?")
    guest.sees("Email me a link")
    guest.fill("Email", "deniz@example.com")
    guest.click("Email me a link")
    until(lambda: smtp.mails)
    guest.go(smtp.take().link).fill("New password", "another password")
    guest.photograph("reset")
    guest.click("Save")

    guest.excuse("status of 400")
    guest.sign_in("deniz@example.com")
    guest.sees("Wrong email or password.")
    guest.photograph("signin")
    guest.sign_in("deniz@example.com", "another password")
    guest.sees("Çınaraltı")
    guest.photograph("home-signed-in")


def test_mails_and_other_devices_follow_the_language_of_the_page(full_site, visit, smtp):
    player = visit(full_site, "signin/new", locale="tr")
    for name, text in {"name": "Nur", "email": "nur@example.com", "password": PASSWORD}.items():
        player.page.locator(f"[name={name}]").fill(text)
    player.page.locator("[name=password]").press("Enter")
    until(lambda: smtp.mails)
    assert smtp.take().message["Subject"] == "E-posta adresini doğrula"

    elsewhere = visit(full_site, "signin")
    elsewhere.sign_in("nur@example.com")
    elsewhere.sees("Ne oynayalım?")
    elsewhere.click("EN: English")
    until(lambda: elsewhere.api.get("/users/@me/settings").ok()["preferred_language"] == "en")


def test_a_ranked_game_shows_in_leagues_leaderboards_and_replays(full_site, visit):
    player = visit(full_site, "signin/new")
    player.fill("Your name", HOSTILE)
    player.fill("Email", "ece@example.com")
    player.fill("Password", PASSWORD)
    player.click("Create an account")
    player.follow("My account")
    player.fill("Date of birth", "1990-01-01")
    player.page.get_by_role("region", name="Leaderboards").get_by_role("button").click()
    player.sees("Save January 1, 1990 as your date of birth? You cannot change it afterwards.")
    assert player.api.get("/users/@me").ok()["date_of_birth"] is None
    player.click("Save for good")
    expect(player.toast).to_have_text("Saved.")

    guild = player.api.post("/guilds", {"name": "Kahvehane"}).ok()["id"]
    channels = player.api.get(f"/guilds/{guild}/channels").ok()
    room = next(channel["id"] for channel in channels if channel["type"] == 2)
    player.go(f"room/{room}/T01").click("Start a game")
    player.page.get_by_role("button", name="Plain").click()
    player.page.get_by_label("Ranked").check()
    expect(player.button("Play against bots")).to_be_disabled()
    player.excuse("status of 403")
    player.click("Play with friends")
    player.sees("Ranked tables need a verified email address.")
    player.photograph("opening-ranked")
    full_site.admin.patch(
        f"/admin/users/{player.api.get('/users/@me').ok()['id']}", {"verified": True}
    )
    player.click("Play with friends")

    code = player.invite_link().split("/")[-2]
    rival = full_site.person("rival", invite_code=code, date_of_birth="1990-01-01")
    full_site.admin.patch(f"/admin/users/{rival.id}", {"verified": True}).ok()
    path = player.table_path
    guest = visit(full_site, None)
    guest.excuse("status of 403")
    guest.accept(player.invite_link(), sit=False)
    guest.sees("Add an email to your account, and verify it.")
    rival.connect()
    rival.socket.send({"op": 4, "d": {"channel_id": path.split("/")[2]}})
    connection = rival.socket.event("VOICE_SERVER_UPDATE")["connection_id"]
    rival.put(f"{path}/players/@me", {"position": 3, "connection_id": connection}).ok()
    for mine, theirs in ((0, 3), (1, 4)):
        mark(player, mine)
        version = player.table()["summary"]["version"]
        action = {"type": "mark", "cell": theirs}
        rival.post(f"{path}/actions", {"version": version, "action": action}).ok()
    mark(player, 2)
    player.page.locator(".league-movement").click()
    expect(player.page.locator("dialog")).to_contain_text("Placement is over: you are in")
    player.photograph("league-movement")
    player.click("Close")

    player.follow("Ranking")
    player.sees("1 won · 0 drawn · 0 lost")
    for board in ("Season leaderboard", "Room leaderboard"):
        names = player.page.get_by_role("region", name=board).get_by_role("rowheader")
        expect(names.locator("bdi")).to_have_text([HOSTILE, "rival"])
    player.photograph("ranking")
    player.page.get_by_label("Last week").check()
    player.sees("Nobody is listed. Rated games in this room needed in the week: 1.")

    rival.patch("/users/@me/settings", {"table_game_leaderboard_hidden": True}).ok()
    player.follow("My account")
    player.page.get_by_label("Hide me from leaderboards").check()
    with player.page.expect_response("**/settings"):
        player.page.get_by_role("region", name="Leaderboards").get_by_role("button").click()
    player.follow("Ranking")
    for board in ("Season leaderboard", "Room leaderboard"):
        expect(player.page.get_by_role("region", name=board)).to_contain_text(
            "You have played enough to be listed. You are not shown on leaderboards, because you"
        )

    player.follow("Replays")
    player.sees("With rival")
    player.photograph("replays")
    player.follow("You won!")
    expect(cells(player)).to_have_text([""] * 9)
    player.click("Step forward")
    player.page.keyboard.press("ArrowRight")
    expect(cells(player)).to_have_text(["X", "", "", "O", "", "", "", "", ""])
    player.photograph("replay")
    player.click("To the end")
    expect(player.status).to_have_text("You won!Three in a row")
    expect(player.button("Download")).to_have_count(0)


def test_a_replay_downloads_in_its_games_notation(full_site, play):
    guest = play("chess", full_site)
    guest.click("Resign")
    guest.click("Resign")
    expect(guest.status).to_contain_text("Bot won")
    guest.follow("Replays")
    guest.follow("With Bot")
    with guest.page.expect_download() as download:
        guest.click("Download")
    assert re.fullmatch(r"chess-\d+\.pgn", download.value.suggested_filename)
    assert '"Ayşe"]' in download.value.path().read_text(encoding="utf-8")
