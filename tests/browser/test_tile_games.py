"""Okey and 101, played through the page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.plugins import advertise

COLOURS = "YBKR"
# Blue 5 is turned up in every arranged hand, so the blue 6s are the jokers.
INDICATOR = "B5"
DEALER = """
import json, pathlib
from oyunhane.kernel import hookimpl
from oyunhane.plugins.okey.game import Okey
from oyunhane.plugins.okey101.game import Okey101

def start(self, rng):
    return self.arrange(json.loads(pathlib.Path(__file__).with_name("hand.json").read_text()), rng)

class Dealt(Okey):
    start = start

class Dealt101(Okey101):
    start = start

@hookimpl
def games():
    return [Dealt, Dealt101]
"""


def token(name):
    """`R7` is a red 7, `R7'` its twin, and `F` a false joker."""
    if name == "F":
        return "t104"
    number, twin, _ = name[1:].partition("'")
    return f"t{COLOURS.index(name[0]) * 13 + int(number) - 1 + 52 * len(twin)}"


def tokens(names):
    return [token(name) for name in names.split()]


@pytest.fixture(scope="module")
def dealer(tmp_path_factory):
    """The folder of a plugin whose games deal the hand that is written in its hand.json."""
    folder = tmp_path_factory.mktemp("dealer")
    advertise(folder, "dealer", "dealer")
    (folder / "dealer.py").write_text(DEALER)
    return folder


@pytest.fixture
def deal(dealer, site, play):
    def start(kind, rack, *, phone=False, locale="en-GB", offered=None, **rest):
        hand = {"indicator": token(INDICATOR), "rack": tokens(rack), **rest}
        if offered:
            hand |= {"drawn": False, "discards": [[], [], [], tokens(offered)]}
        (dealer / "hand.json").write_text(json.dumps(hand))
        server = site("dealer", env={"PYTHONPATH": str(dealer)})
        player = play(kind, server, phone=phone, locale=locale)
        player.await_turn()
        return player

    return start


def slot(player, name):
    """A slot of the rack, by its number or by the tile in it."""
    if isinstance(name, int):
        return player.board.locator(f'[data-slot="{name}"]')
    return player.board.locator(f'.slot:has([data-tile="{token(name)}"])')


def arrangement(player):
    read = "slots => slots.map(slot => slot.firstChild?.dataset.tile ?? null)"
    expect(player.board.locator(".slot .tile").first).to_be_visible()
    return player.board.locator(".slot").evaluate_all(read)


def move(player, control):
    with player.moving():
        control.click()


def play_out(player, name):
    """Draw, lay what the board stages, and throw a tile, until the game ends."""
    board, turns = player.board, 0
    while player.await_turn():
        if board.locator(".pile .available").count():
            move(player, board.locator(".pile button"))
        if (turns := turns + 1) == 4:
            player.photograph(name)
        if board.locator(".staging").is_visible():
            board.locator('[data-key="sort.runs"]').click()
            if board.locator(".staging .primary").count():
                move(player, board.locator(".staging .primary"))
        free = board.locator(".slot[data-drag]:not([aria-label*='101'])")
        version, costly = player.version, not free.count()
        (board.locator(".slot[data-drag]") if costly else free).last.click()
        board.locator('[data-key="discard"]').click()
        if costly:
            player.click("Discard anyway")
        player.await_change(version)
    player.photograph(f"{name}-end")


def test_okey_is_played_to_its_end(play, site):
    player = play("okey", site("okey", "okey101", "replays"))
    play_out(player, "okey")
    reason = player.table()["summary"]["result"]["reason"]
    words = {"finish": "Finished the hand", "pile_empty": "The pile ran out"}
    expect(player.status).to_contain_text(words[reason])
    expect(player.button("Discard")).to_be_hidden()
    player.look_back("okey")


def test_101_is_played_to_its_scores_on_a_phone(play, site):
    player = play("okey101", site("okey", "okey101", "replays"), phone=True)
    play_out(player, "101")
    scores = sorted(player.table()["game_view"]["scores"])
    expect(player.board.locator(".scores td:last-child")).to_have_text(list(map(str, scores)))
    assert not player.overflows()
    player.look_back("101")


def test_a_finish_takes_its_sets_from_the_gaps_and_names_a_bad_one(deal):
    player = deal("okey", "Y1 Y2 Y3 Y4 K12 K13 K1 R8 B8 K8 R3 B6 R5 R6 Y10")
    slot(player, "Y10").drag_to(slot(player, "B8"))
    slot(player, "Y2").drag_to(slot(player, "K13"))
    player.click("Finish")
    expect(player.toast).to_contain_text("Not a run, group or pair: yellow 3, yellow 4.")
    expect(player.board.locator(".faulty")).to_have_count(2)
    player.photograph("okey-fault")

    player.click("Sort runs")
    expect(slot(player, "B6")).to_have_accessible_name(re.compile(r"joker \(blue 6\)"))
    player.click("Finish")
    expect(player.status).to_contain_text("You won!")
    assert player.table()["game_view"]["discards"][0] == tokens("Y10")


def test_seven_pairs_finish_in_turkish_with_a_taken_tile(deal):
    rack = "Y1 Y1' K4 K4' R9 R9' B2 B2' K11 K11' R13 B6 Y7 F"
    player = deal("okey", rack, offered="Y7'", phone=True, locale="tr")
    player.photograph("okey-turkish")
    move(player, player.button("Taşı al: sarı 7"))
    player.click("Çift diz")
    player.click("Bitir")
    expect(player.status).to_contain_text("Yedi çiftle")
    assert not player.overflows()


def test_finger_tap_and_keys_arrange_a_rack_that_survives_a_reload(deal):
    rack = "Y1 Y4 Y7 Y10 Y13 B2 B8 B11 K3 K6 K9 K12 R1 R5"
    player = deal("okey", rack, offered="R9", pile=tokens("R11 R12 R13 R2 R3"), phone=True)
    player.flick(slot(player, "K9"), slot(player, 0))
    expect(slot(player, "K9")).to_have_attribute("data-slot", "0")
    slot(player, "B2").tap()
    slot(player, 1).tap()
    expect(slot(player, "B2")).to_have_attribute("data-slot", "1")
    slot(player, "B2").press("Shift+ArrowLeft")
    player.page.keyboard.press("ArrowRight")
    player.page.keyboard.press("Enter")
    player.click("Move the tile right")
    player.flick(player.board.locator(".pile button"), slot(player, 4))
    expect(slot(player, "R11")).to_be_visible()
    arranged = arrangement(player)
    assert arranged[:5] == [token("B2"), None, token("K9"), None, token("R11")]

    player.page.reload()
    assert arrangement(player) == arranged
    version = player.version
    player.flick(slot(player, "R11"), player.board.locator(".of-near button"))
    player.await_change(version)
    assert token("R11") not in player.table()["game_view"]["rack"]


def test_101_opens_with_the_taken_tile_once_the_staged_total_is_enough(deal):
    rack = "K9 K10 K11 K12 K13 R10 R11 R12 Y1 Y2 Y3 Y5 Y7 B1 B3 B9 B11 K2 K4 R4 R6"
    player = deal("okey101", rack, offered="R13", phone=True)
    total = player.board.locator(".total")
    expect(total).to_have_text("94 / 101")
    player.click("Take red 13")
    player.click("Put back")
    expect(slot(player, "R13")).to_have_count(0)
    player.click("Take red 13")
    player.click("Sort runs")
    expect(total).to_have_text("107 / 101")
    player.photograph("101-staged")
    assert not player.overflows()
    assert slot(player, "R13").bounding_box()["width"] >= 23.5

    player.click("Lay yellow 1, yellow 2, yellow 3")
    expect(total).to_have_text("101 / 101")
    move(player, player.button("Open"))
    view = player.table()["game_view"]
    assert view["opened"][0] == "sets"
    assert [meld["tiles"] for meld in view["melds"]] == [
        tokens("K9 K10 K11 K12 K13"),
        tokens("R10 R11 R12 R13"),
    ]


def test_101_adds_to_melds_and_warns_of_a_penalty_while_another_watches(deal, visit):
    melds = [{"owner": 2, "tiles": tokens(meld)} for meld in ("R5 R6 R7", "Y9 B9 K9", "K2 K3 K4")]
    opened = ["sets", "sets", "none", "none"]
    player = deal("okey101", "R4 R9 K5 Y1 Y12", offered="R3", melds=melds, opened=opened)
    player.click("Take red 3")
    slot(player, "R4").click()
    player.photograph("101-adding")
    player.click("Add red 4 before red 5, red 6, red 7")
    slot(player, "R3").click()
    move(player, player.button("Add red 3 before red 4, red 5, red 6, red 7"))
    slot(player, "R9").drag_to(player.board.locator('.meld[data-meld="1"]'))
    expect(slot(player, "R9")).to_have_count(0)
    laid = [meld["tiles"] for meld in player.table()["game_view"]["melds"]]
    assert laid[:2] == [tokens("R3 R4 R5 R6 R7"), tokens("Y9 B9 K9 R9")]

    player.click("Invite")
    watcher = visit(player.server, None, phone=True).accept(player.invite_link(), "Bora")
    player.click("Close")
    slot(player, "K5").press("Delete")
    player.sees("That tile fits a meld on the table")
    player.click("Discard anyway")
    expect(watcher.board.locator(".near .penalty")).to_have_text("Penalty 101")
    expect(watcher.board.locator(".rack")).to_be_hidden()
    watcher.photograph("101-watched")
