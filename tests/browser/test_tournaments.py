"""A club's evening on a fresh install, followed on a television."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import NAMES
from tests.browser.fresh_install import FreshInstall
from tests.browser.test_notifications import fits_both_ways_up
from tests.browser.visitors import HOSTILE, OUTAGE
from tests.plugins.tournaments.evening import Evening
from tests.support.live import until

TELEVISION = {"width": 1920, "height": 1080}
SOON = {"timeout": 30_000}


@pytest.fixture
def server(tmp_path, arrangements, monkeypatch):
    path = os.pathsep.join(map(str, (arrangements, Path(__file__).parents[2])))
    monkeypatch.setenv("PYTHONPATH", path)
    server = FreshInstall(tmp_path, disabled=["arranged"])
    yield server
    server.kill()


def arrive(visit, server, person, address, **device):
    visitor = visit(server, None, **device)
    visitor.use_account(person)
    visitor.excuse(OUTAGE)
    return visitor.go(address)


def make(visit, room, game, format_, fill):
    """The organiser makes one in the page, and a television opens its public link."""
    organiser = arrive(visit, room.server, room.owner, "tournaments", phone=True)
    organiser.click("New tournament")
    organiser.page.get_by_label("Game", exact=True).select_option(game)
    organiser.page.get_by_label("Format").select_option(format_)
    organiser.photograph(f"{format_}-making")
    organiser.page.get_by_text("More settings").click()
    organiser.fill("Name", HOSTILE)
    organiser.page.get_by_label("A public link").check()
    fill(organiser)
    organiser.click("Create")
    link = organiser.page.locator(".share input").input_value()
    television = visit(room.server, None)
    television.excuse(OUTAGE)
    television.page.set_viewport_size(TELEVISION)
    television.page.goto(link)
    expect(television.page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    return organiser, television, Evening(room, id_=link.rpartition("/")[2])


def look(visitor, name):
    assert not visitor.overflows()
    if folder := os.environ.get("SCREENSHOTS"):
        visitor.page.screenshot(path=Path(folder, f"{name}.png"))


def called(evening, round_):
    def tables():
        pairings = evening.unfinished()
        return all(p["round"] == round_ and "slot" in p for p in pairings) and pairings

    until(tables)
    return tables()


def test_an_okey_rotation_with_a_no_show_and_a_restart(server, visit):
    def fill(organiser):
        organiser.fill("Rounds", "2")
        organiser.fill("Seconds to sit down", "30")

    room = server.room()
    organiser, television, evening = make(visit, room, "okey", "rotation", fill)
    ayse = room.member(global_name="Ayşe")
    player = arrive(visit, server, ayse, f"tournaments/{evening.id}", phone=True)
    player.sees("Your name will show there")
    player.click("Enter")
    player.sees("You have entered")
    bora, cem, _ = [evening.enter(room.member(name)) for name in ("Bora", "Cem", "Defne")]
    organiser.click("Start now")
    expect(player.page.locator(".chair", has_text="Ayşe")).to_be_visible(**SOON)
    table = evening.sit(bora, cem)
    server.stranger.post("/skip/31").ok()
    expect(player.board).to_be_visible()
    player.sees("Round 1 · Standings")
    look(player, "rotation-table")
    television.page.get_by_role("link", name="Watch").click()
    expect(television.board).to_be_visible()
    television.sees("Ayşe")
    look(television, "television-board")
    television.page.go_back()

    table.leave(bora).ok()
    expect(player.page.locator("#standing")).to_contain_text("Next round in")
    expect(player.button("Play again")).to_be_hidden()
    expect(player.page.get_by_role("heading", name="Standings")).to_be_visible(**SOON)
    player.sees("No-show")
    look(player, "rotation-break")
    player.rotate()
    look(player, "rotation-break-wide")

    server.restart()
    server.stranger.post("/skip/31").ok()
    expect(player.page.locator(".chair", has_text="Ayşe")).to_be_visible(**SOON)
    for person in evening.people.values():
        table = evening.answer(person, *person.connect()["tournaments"]["calls"])
    expect(player.board).to_be_visible()
    television.sees("Round 2 of 2")
    look(television, "television-rotation")
    table.leave(person).ok()
    television.sees("Won by")
    assert set(evening.read()["winners"]) == {ayse.id, cem.id}


def test_four_pairs_play_a_101_knockout(server, visit):
    def fill(organiser):
        organiser.page.locator(".ways label", has_text="Partners").first.click()

    room = server.room()
    organiser, television, evening = make(visit, room, "okey101", "knockout", fill)
    for _ in range(7):
        last = evening.enter()
    organiser.page.reload()
    organiser.click("Enter")
    organiser.page.get_by_role("combobox", name="Partner").select_option(last.id)
    organiser.click("Enter")
    organiser.sees("You have entered")
    evening.enter(last, partner_id=room.owner.id)
    organiser.click("Start now")
    expect(organiser.page.locator(".chair", has_text="owner")).to_be_visible(**SOON)
    for pairing in called(evening, 1):
        people = [evening.people[id_] for id_ in pairing["user_ids"] if id_ != room.owner.id]
        table = evening.sit(*people)
        table.leave(last if last in people else people[0]).ok()
    organiser.follow("Round 1 · Standings")
    organiser.sees("Next round in")
    server.stranger.post("/skip/31").ok()
    [final] = called(evening, 2)
    evening.sit(*evening.players(final))
    television.sees("Playing")
    look(television, "television-knockout")

    organiser.sees("Playing")
    organiser.click("Set result")
    for place, box in enumerate(organiser.page.get_by_label("Place of").all(), 1):
        box.fill(str(place))
    organiser.fill("Reason, which everyone sees", "Closing time")
    look(organiser, "knockout-result")
    organiser.click("Save")
    television.sees("Set by hand")
    look(organiser, "knockout-bracket")
    assert evening.read()["winners"] == final["user_ids"][:2]
    organiser.go("tournaments").sees("Hall of fame")
    look(organiser, "list")


def test_a_league_has_a_cross_table_and_calls_two_who_are_ready(site, visit):
    server = site("chess", "admin", "nepali", config={"plugins": {"tournaments": {}}})
    room = server.room()
    evening = Evening(room, name="Kış Ligi", format="round_robin", round_days=7)
    for name in (*NAMES, "Gül Işık", "Hasan", "Abdurrahman Karaosmanoğlu", "Zeynep"):
        evening.enter(room.member(global_name=name))
    own, drawn, won, *_ = evening.start().unfinished()
    evening.set_result(drawn, 1, 1).ok()
    evening.set_result(won, 1, 2).ok()
    person, opponent = evening.players(own)
    address = f"tournaments/{evening.id}"
    for locale, title in (("tr", "Sıralama"), ("ne", "खेलाडी")):
        reader = arrive(visit, server, person, address, phone=True, locale=locale)
        reader.sees(title)
        fits_both_ways_up(reader, f"league-{locale}")
        reader.page.close()

    player = arrive(visit, server, person, address, phone=True)
    rows = player.page.locator(".tourney-standings tbody tr")
    expect(rows.first.locator("td:not(:empty)")).to_have_text(["1", "1", "1", re.compile("·")])
    expect(rows.get_by_text("½")).to_have_count(2)
    expect(player.button("I am ready")).to_be_in_viewport()
    rows.first.locator("th").scroll_into_view_if_needed()
    expect(rows.first.locator("strong")).to_be_in_viewport()
    rows.first.locator("td").last.scroll_into_view_if_needed()
    expect(rows.first.locator("th")).to_be_in_viewport()
    player.click("I am ready")
    expect(player.button("Not now")).to_be_visible()
    opponent.put(f"{evening.path}/pairings/{own['id']}/ready").ok(204)
    evening.sit(opponent)
    expect(player.board).to_be_visible()


def test_an_organiser_admits_substitutes_and_removes_on_a_phone(site, visit):
    server = site("chess", "admin", "nepali", config={"plugins": {"tournaments": {}}})
    room = server.room()
    evening = Evening(room, 3, call_seconds=3600).start()
    late, reserve = (evening.enter(room.member(global_name=name)) for name in NAMES[:2])
    [pairing] = evening.unfinished()
    absent, rude = pairing["user_ids"]
    organiser = arrive(visit, server, room.owner, f"tournaments/{evening.id}", phone=True)

    def manage(user_id, deed):
        organiser.click("Manage players")
        organiser.page.get_by_label("Player", exact=True).select_option(user_id)
        organiser.click(deed)

    def playing():
        expect(organiser.page.get_by_role("dialog")).to_have_count(0)
        standings = evening.read()["standings"]
        return {each["user_ids"][0] for each in standings if not each.get("withdrawn")}

    manage(late.id, "Admit")
    assert late.id in playing()
    expect(organiser.page.locator(".tourney-entries li")).to_have_text([NAMES[1]])
    manage(absent, "Substitute")
    assert playing() & {absent, reserve.id} == {reserve.id}
    manage(rude, "Remove")
    organiser.click("Cancel")
    organiser.click("Close")
    assert rude in playing()
    manage(rude, "Remove")
    organiser.sees("from the tournament?")
    organiser.click("Remove")
    assert rude not in playing()
