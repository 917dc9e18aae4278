"""The page offers a bot's level, and remembers it."""

import json

from playwright.sync_api import expect


def bot_level(guest):
    [bot] = [player for player in guest.table()["summary"]["players"] if player.get("bot")]
    return bot["level"]


def open_dialog(guest):
    guest.page.locator('.game-card[data-game="dama"]').click()
    guest.page.locator("dialog summary").click()


def test_a_level_chosen_on_opening_is_seated_shown_and_offered_again(site, visit):
    guest = visit(site("dama"), phone=True)
    open_dialog(guest)
    expect(guest.page.locator("dialog [name=level]")).to_have_count(3)
    guest.page.get_by_role("radio", name="Hard").check()
    guest.photograph("level-opening")
    guest.page.locator("dialog [name=name]").fill("Ayşe")
    guest.click("Play against bots")
    expect(guest.page.locator(".stage")).to_contain_text("Hard")
    guest.photograph("level-table")
    assert bot_level(guest) == "hard"

    guest.api.delete(f"{guest.table_path}/players/@me").ok()
    guest.go()
    open_dialog(guest)
    expect(guest.page.get_by_role("radio", name="Hard")).to_be_checked()


def test_a_lobby_drops_a_level_that_has_gone_and_remembers_a_new_one(site, visit):
    guest = visit(site("dama")).open_table("dama", "friends", name="Ayşe")
    terms = json.dumps({"speed": "slow", "options": {}, "level": "master"})
    guest.page.evaluate("terms => localStorage.setItem('oyunhane.terms.dama', terms)", terms)
    guest.page.reload()
    expect(guest.page.get_by_role("radio", name="Normal")).to_be_checked()
    guest.page.get_by_role("radio", name="Easy").check()
    guest.page.reload()
    guest.click("Start now with bots")
    expect(guest.page.locator(".stage")).to_be_visible()
    assert bot_level(guest) == "easy"
