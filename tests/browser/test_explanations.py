"""The page says what is going on, and why."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser import scaffolds
from tests.browser.generic_board import cells, mark
from tests.browser.visitors import OUTAGE

DAMAGED = "This link is damaged or incomplete."


def test_a_damaged_link_is_called_that(full_site, visit):
    guest = visit(full_site).open_table("plain", "friends")
    guest.excuse("status of 40[04]")
    _, code, _ = guest.invite_link().rsplit("/", 2)
    room = guest.table_path.split("/")[2]
    links = {
        "invite/": DAMAGED,
        f"invite/{code[:3]}": "This invite has expired|" + DAMAGED,
        f"invite/{code}/T0": DAMAGED,
        f"invite/{code}).": DAMAGED,
        "replays/abc": DAMAGED,
        "replays/1": "This replay is gone",
        f"room/{room}/T": DAMAGED,
        "room/abc": "You are not a member of this room.",
        "reset/": "This link is incomplete",
        "verify/abc": "This link is incomplete",
        "constructor": "There is no such page here.",
    }
    for address, text in links.items():
        guest.go().sees("What shall we play?")
        expect(guest.go(address).page.locator("h1")).to_have_text(re.compile(text))


def test_a_held_game_is_explained_and_goes_on_once_it_can_be_read(make_live, visit, tmp_path):
    (tmp_path / "games").mkdir()
    config = {"plugins": {"enabled": ["web", "plain"]}, "tables": {"bot_delay_ms": 0}}
    rules = tmp_path / "games" / "oyunhane_plain" / "rules.py"
    env = scaffolds.install(tmp_path / "games")
    newer = rules.read_text() + "\nRules.state_format = 2\n"
    older = rules.read_text()
    rules.write_text(newer)
    server = make_live(config, env=env)
    guest = visit(server).open_table("plain")
    mark(guest, 4)

    guest.excuse(OUTAGE)
    rules.write_text(older)
    server.restart()
    guest.sees("Nothing is lost and the clocks are stopped.")
    guest.photograph("held")
    guest.click("Leave")
    guest.sees("Leaving cancels this game for everyone, and nobody loses it.")
    guest.click("Cancel")

    rules.write_text(newer)
    server.restart()
    expect(cells(guest).nth(4)).to_have_text("X")
    mark(guest)


def test_a_room_shows_occupied_tables_above_free_ones(full_site, visit):
    host = visit(full_site, phone=True)
    host.click("New room")
    host.fill("Name of the room", "Çınaraltı")
    host.click("Create the room")
    host.page.get_by_role("region", name="Table 3").get_by_role("button").click()
    host.page.locator('dialog [data-game="plain"]').click()
    host.click("Play with friends")
    host.follow("Back to the room")
    expect(host.page.locator(".table-card h2")).to_have_text(["Table 3", "Table 1", "Table 2"])


@pytest.mark.parametrize(("kind", "moves"), [("marked", 0), ("plain", 1)])
def test_the_generic_board_says_which_mark_is_mine(site, outside_games, play, kind, moves):
    guest = play(kind, site("plain", "marked", env=outside_games), phone=True)
    for _ in range(moves):
        mark(guest)
    mine = guest.board.locator(".plate", has_text="you").get_by_role("img", name="plays X")
    expect(mine).to_be_visible()
    guest.page.reload()
    expect(mine).to_be_visible()
    guest.photograph(f"generic-{kind}")


def test_a_guest_is_reminded_to_keep_the_account_after_three_games(full_site, play):
    guest = play("plain", full_site, phone=True)
    banner = guest.page.locator("#banner")
    for game in range(3):
        if game:
            expect(banner).to_be_empty()
            guest.click("Play again")
        guest.click("Resign")
        guest.click("Resign")
        guest.sees("Bot won")
    expect(banner.get_by_role("link", name="Keep my account")).to_be_visible()
    guest.photograph("reminder")
    guest.click("Later")
    guest.go().page.reload()
    guest.sees("What shall we play?")
    expect(banner).to_be_empty()


def test_a_site_with_no_mail_says_why_nobody_can_play_ranked_before_they_try(site, visit):
    guest = visit(site("chess", "ranking"), phone=True).open_table("chess", "friends")
    guest.go().page.locator(".game-card").click()
    guest.page.get_by_label("Ranked").check()
    warning = guest.page.locator("dialog .warning")
    expect(warning).to_contain_text("This site sends no mail, so only its operator can")
    in_a_week = datetime.now() + timedelta(days=7)
    expect(warning).to_contain_text(f"old enough on {in_a_week:%b} {in_a_week.day}")
    guest.photograph("ineligible")
    guest.page.get_by_label("Ranked").uncheck()
    expect(warning).to_have_count(0)

    guest.go("ranking").sees("This site sends no mail")
    guest.sees("Rated games of this kind needed in the month: 20.")
    guest.sees("until you give your date of birth")
    # The guest's only room is one game's own, and goes with that game.
    expect(guest.page.get_by_role("region", name="Room leaderboard")).to_have_count(0)
    guest.photograph("ranking-empty")
