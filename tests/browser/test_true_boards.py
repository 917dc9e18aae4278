"""Boards that show what is true, and show it whole."""

from itertools import combinations

from playwright.sync_api import expect

from tests.browser.cells import click
from tests.browser.moves import Seats, hand_is_over
from tests.browser.racks import dealt, laid, slot, token
from tests.browser.screen_sizes import assert_fits, at_every_size
from tests.browser.test_narration import lines
from tests.browser.test_tavla import points

# Nineteen melds, most of which take a joker at both ends.
MELDS = [
    *(
        f"{colour}{low}{twin} {colour}{low + 1}{twin} {colour}{low + 2}{twin}"
        for colour in "YKR"
        for low in (2, 6, 10)
        for twin in ("", "'")
    ),
    "B9 B10 B11",
]


def play_moves(white, black, moves):
    for ply, squares in enumerate(moves.split(",")):
        with (player := (white, black)[ply % 2]).moving():
            click(player, squares)


def open_replay(player):
    player.follow("Replays")
    player.page.locator(".link-card").click()
    expect(player.page.get_by_role("slider")).to_be_visible()


def test_a_promotion_brings_no_taken_queen_back(arrange, meet):
    fen = "rnb1kbnr/pPpppppp/8/8/3q4/8/P1P1PPPP/RNBQKBNR w KQkq - 0 9"
    white, black = meet("chess", arrange(fen=fen), phone=True)
    play_moves(white, black, "a2 a3, d4 d1, e1 d1, h7 h6")
    taken = white.board.locator(".captured").first
    before = taken.get_attribute("aria-label")
    assert "queen" in before
    with white.moving():
        click(white, "b7 a8")
        white.click("queen")
    expect(taken).to_have_attribute("aria-label", before)
    white.page.reload()
    expect(taken).to_have_attribute("aria-label", before)

    white.click("Resign")
    white.click("Resign")
    open_replay(white)
    white.click("To the end")
    expect(taken).to_have_attribute("aria-label", before)


def test_chess_notation_has_the_readers_letters_and_pgn_the_english_ones(arrange, meet):
    white, black = meet("chess", arrange(), locale="tr")
    play_moves(white, black, "e2 e4, b8 c6, f1 c4, a8 b8, d1 h5, b8 a8, h5 f7")
    written = ["1. e4", "Ac6", "2. Fc4", "Kb8", "3. Vh5", "Ka8", "4. Vxf7#"]
    expect(lines(white)).to_have_text(written)
    [replay] = white.api.get("/users/@me/table-game-replays").ok()["replays"]
    assert b"4. Qxf7#" in white.api.get(f"/table-games/replays/{replay['id']}/export").body


def test_no_two_targets_of_101_overlap(deal):
    position = {"melds": laid(*MELDS), "opened": ["sets"] * 4, "others": [["t0"], ["t13"], ["t26"]]}
    player = deal("okey101", "B6 B1' B13", phone=True, **position)
    slot(player, "B6").tap()
    targets = player.board.locator(".add")
    expect(targets).to_have_count(38)
    for size in at_every_size(player):
        boxes = targets.evaluate_all("all => all.map(one => one.getBoundingClientRect())")
        for one, other in combinations(boxes, 2):
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert min(across, down) < 0.1, size

    player.rotate()
    player.photograph("101-targets")
    after = player.board.locator('.add[data-meld="3"][data-at="end"]')
    box = after.bounding_box()
    with player.moving():
        after.tap(position={"x": box["width"] - 6, "y": box["height"] - 6})
    assert player.table()["game_view"]["melds"][3]["tiles"][-1] == token("B6")


def test_101_shows_the_joker_and_every_penalty_whole(deal):
    position = {"melds": laid("R5 R6 R7"), "opened": ["sets", "pairs", "sets", "pairs"]}
    player = deal("okey101", "K5 B9 Y12", penalties=[101, 202, 101, 101], locale="tr", **position)
    assert_fits(player, "101-penalties")
    for _ in at_every_size(player):
        expect(player.board.locator(".stock").get_by_label("okey (mavi 6)")).to_be_visible()


def test_the_rules_of_101_tell_of_later_pairs_and_of_a_whole_rack(deal):
    player = deal("okey101", "K5 B9 Y12")
    player.click("Rules")
    player.sees("all 21 tiles at once")
    player.sees("Once anyone has opened with pairs")


def test_a_match_ends_on_its_totals_and_its_replay_skips_the_waiting(arrange, visit):
    rack = "K9 K10 K11 K12 K13 R10 R11 R12 R13 Y4"
    player = visit(arrange(**dealt(rack, pile=[])), phone=True)
    player.open_table("okey101", name="Ayşe", way="match")
    seats = Seats(player)
    seats.play_until(hand_is_over)
    expect(player.board.locator(".scores caption")).to_contain_text("Hand 1")
    result = seats.play_until(lambda _: False)["summary"]["result"]

    card = player.page.locator(".match-result")
    totals = [str(total).replace("-", "−") for total in sorted(result["scores"].values())]
    expect(card.locator("td")).to_have_text(totals)
    expect(card.locator(".won")).to_have_count(len(result["winners"]))
    assert_fits(player, "match-result")
    player.click("Show the table")
    expect(card).to_have_count(0)
    expect(player.board.locator(".scores caption")).to_contain_text("Hand 5")
    assert_fits(player, "match-last-hand")

    open_replay(player)
    # Each hand is dealt, opened and ended. The first deal is step 0.
    expect(player.page.get_by_role("slider")).to_have_attribute("max", "14")


def test_a_replay_has_no_step_for_a_draw_offer(arrange, meet):
    white, black = meet("chess", arrange())
    play_moves(white, black, "f2 f3, e7 e5")
    for player, action in ((white, "offer_draw"), (black, "decline_draw")):
        sent = {"version": player.table()["summary"]["version"], "action": {"type": action}}
        player.api.post(f"{player.table_path}/actions", sent).ok()
    white.sees("Bora declined the draw.")
    play_moves(white, black, "g2 g4, d8 h4")
    open_replay(white)
    for _ in range(3):
        white.click("Step forward")
    white.sees("3 / 4")
    expect(white.page.locator(".game-log [aria-current]")).to_have_text("2. g4")
    white.click("Ayşe offered a draw")
    white.sees("2 / 4")


def test_tavla_says_whole_that_a_roll_had_no_move(arrange, meet):
    closed = points({6: 14}, {**dict.fromkeys(range(19, 25), 2), 2: 3})
    server = arrange(points=closed, bar={"white": 1, "black": 0}, turn="black", dice=[2, 1])
    white, black = meet("tavla", server, phone=True)
    click(black, "23 21 23 22")
    black.click("Confirm")
    white.sees("Your last roll had no move")
    assert_fits(white, "tavla-no-move")
