"""Whole matches, and a table of five, in as many browsers."""

import os
import re
import time

from playwright.sync_api import expect

from tests.browser.absence import away, pass_time
from tests.browser.conftest import NAMES
from tests.browser.moves import Seats, hand_is_over
from tests.browser.racks import dealt
from tests.browser.screen_sizes import assert_fits
from tests.plugins.tavla.gnubg import imported
from tests.support.installing import install_example


def totals(visitor):
    visitor.click("Score sheet")
    sheet = visitor.page.locator("dialog .match-sheet")
    expect(sheet).to_be_visible()
    found = sheet.locator("tfoot td").all_inner_texts()
    visitor.photograph(f"sheet-{visitor.board.get_attribute('data-game')}")
    visitor.click("Close")
    return [int(total.replace("−", "-")) for total in found]


def spend_two_minutes(server, seats, present):
    """With REAL_TIME=1 they are real ones. Those who are present go on playing."""
    for _ in range(6):
        if os.environ.get("REAL_TIME"):
            time.sleep(20)
        else:
            pass_time(server, 20, *present)
        seats.move()


def test_four_finish_a_partnered_101_match_while_one_is_away_for_two_minutes(arrange, visit):
    server = arrange()
    ayse = visit(server, phone=True)
    ayse.page.locator('.game-card[data-game="okey101"]').click()
    ayse.fill("Your name", "Ayşe")
    ayse.page.get_by_text("More choices").click()
    ayse.page.locator('[name="options.hands"]').fill("2")
    ayse.page.locator('[name="options.partners"]').check()
    ayse.page.locator("[name=speed][value=slow]").check()
    ayse.click("Play with friends")
    link = ayse.invite_link()
    bora = visit(server, None, phone=True).accept(link, "Bora", sit=False)
    bora.sees("Choose a chair. Partners are marked alike.")
    bora.photograph("partners-lobby")
    bora.click("Sit here, chair 2")
    cem, defne = (visit(server, None, phone=True).accept(link, name) for name in NAMES[2:4])
    expect(ayse.plate(3)).to_contain_text("partner")
    expect(ayse.plate(2).get_by_role("img", name="Side 2")).to_be_visible()

    everyone, seats = [ayse, bora, cem, defne], Seats(ayse, bora, cem, defne)
    others = Seats(ayse, bora, cem)
    expect(defne.board).to_be_visible()
    with away(defne):
        spend_two_minutes(server, others, everyone[:3])
        expect(ayse.plate(4)).to_contain_text("bot plays")
    expect(defne.notice).to_contain_text("A bot played while you were away.")

    match = seats.play_until(hand_is_over)["game_view"]["match"]
    expect(defne.status).to_contain_text(re.compile("[Hh]and 1"))
    for player in everyone[:3]:
        player.click("Ready")
    expect(ayse.notice).to_contain_text("Waiting for Defne")
    assert_fits(ayse, "waiting-for-ready")
    assert totals(defne) == [match["totals"]["1"], match["totals"]["2"]]
    defne.click("Ready")
    expect(ayse.page.locator(".stage")).not_to_have_attribute("data-state", "between")
    expect(ayse.notice).to_be_empty()
    assert_fits(ayse, "partners")

    result = seats.play_until(lambda table: False)["summary"]["result"]
    assert (result["reason"], result["winners"] in ([1, 3], [2, 4], [1, 2, 3, 4])) == (
        "match",
        True,
    )
    for position, player in enumerate(everyone, 1):
        verdict = "You won!" if position in result["winners"] else " won"
        expect(player.status).to_contain_text(f"{verdict}The match is over")
    assert totals(ayse) == [result["scores"]["1"], result["scores"]["2"]]


def test_two_finish_tavla_to_3_and_gnubg_reads_the_download(arrange, gather, tmp_path):
    ayse, bora = gather(arrange(), "tavla", 2, way="to_3", phone=True)
    expect(ayse.board).to_be_visible()
    seats = Seats(ayse, bora)
    while not (table := seats.play_until(hand_is_over))["summary"]["result"]:
        match = table["game_view"]["match"]
        expect(ayse.status).to_contain_text(f"won game {match['hand']}")
        expect(bora.plate(1).locator(".plate-total")).to_have_text(str(match["totals"]["1"]))
        if match["hand"] == 1:
            assert_fits(ayse, "between-games")
        ayse.click("Ready")
        bora.click("Ready")
        expect(ayse.page.locator(".stage")).not_to_have_attribute("data-state", "between")

    scores = table["summary"]["result"]["scores"]
    expect(bora.status).to_contain_text("The match is over")
    assert totals(bora) == [scores["1"], scores["3"]]
    ayse.follow("Replays")
    ayse.page.locator(".link-card").click()
    with ayse.page.expect_download() as download:
        ayse.click("Download")
    read = imported(download.value.path().read_text("utf-8"), tmp_path)
    assert (read.length, read.scores) == (3, {"Ayşe": scores["1"], "Bora": scores["3"]})
    ayse.click("To the end")
    assert totals(ayse) == [scores["1"], scores["3"]]


def test_an_okey_match_of_ten_empty_piles_ends_as_a_draw(arrange, gather):
    server = arrange(**dealt("Y1 Y2 Y3 Y4 Y5 Y7 Y9 B1 B2 B9 K1 K3 K5 R1 R7", pile=[]))
    ayse, *others = gather(server, "okey", 4, way="match", phone=True)
    expect(ayse.board).to_be_visible()
    seats = Seats(ayse, *others)

    def plain(actions):
        return next(each for each in actions if each["type"] in ("draw", "discard", "ready"))

    seats.play_until(lambda _: False, choose=plain)
    expect(ayse.status).to_contain_text("A drawThe match is over")
    assert_fits(ayse, "drawn-match")
    assert totals(ayse) == [20] * 4


def test_the_example_game_plays_with_five_and_fits_six(site, visit, tmp_path):
    server = site("liars_dice", env=install_example("liars_dice", tmp_path))

    def open_for(count):
        host = visit(server, phone=True)
        host.page.get_by_text("2–6 players").click()
        host.fill("Your name", "Ayşe")
        host.page.get_by_text("More choices").click()
        host.page.locator(f'[name=players][value="{count}"]').check()
        host.fill("Dice for each player", "1")
        host.click("Play with friends")
        expect(host.page.locator(".chair")).to_have_count(count)
        return host

    host = open_for(6)
    assert_apart(host)
    host.click("Start now with bots")
    host.await_turn()
    assert_fits(host, "six", may_scale=True)
    host.context.close()

    host = open_for(5)
    link = host.invite_link()
    players = [host, *(visit(server, None, phone=True).accept(link, n) for n in NAMES[1:5])]
    expect(host.board.locator(".plate")).to_have_count(5)
    seats = Seats(*players)
    opener = players[seats.table()["game_view"]["turn"] - 1]
    with opener.moving():
        opener.board.get_by_role("group").get_by_role("button").first.click()

    def out(table):
        return [each["position"] for each in table["summary"]["players"] if each.get("out")]

    def challenge(actions):
        return next((each for each in actions if each["type"] != "bid"), actions[0])

    [first] = out(seats.play_until(out, choose=challenge))
    players[first - 1].photograph("out")
    expect(players[first - 1].notice).to_have_text("You are out. Watch, or leave at no cost.")
    expect(players[first % 5].plate(first)).to_contain_text("out")
    players[first - 1].click("Leave")
    players[first - 1].sees("Who is here")
    del seats.callers[first]
    [winner] = seats.play_until(lambda _: False, choose=challenge)["summary"]["result"]["winners"]
    expect(players[winner - 1].status).to_contain_text("You won!")


def assert_apart(visitor):
    """No two chairs overlap, even on the narrowest phone."""
    visitor.page.set_viewport_size({"width": 320, "height": 568})
    boxes = [each.bounding_box() for each in visitor.page.locator(".chair").all()]
    visitor.photograph("six-chairs")
    for index, one in enumerate(boxes):
        assert 0 <= one["x"] <= 320 - one["width"]
        for other in boxes[:index]:
            assert (
                abs(one["x"] - other["x"]) >= one["width"]
                or abs(one["y"] - other["y"]) >= one["height"]
            )
