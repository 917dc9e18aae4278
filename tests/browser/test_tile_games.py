"""Okey and 101, played through the page."""

from playwright.sync_api import expect

from tests.browser.cells import press
from tests.browser.racks import arrangement, dealt, laid, move, slot, token, tokens
from tests.browser.screen_sizes import assert_fits
from tests.browser.test_okey_finish import COMPLETE


def play_out(player, name):
    """Draw, lay what the board stages, and throw a tile, turning the phone as the game goes on."""
    board, turns = player.board, 0
    while player.await_turn():
        if board.locator(".pile .available").count():
            move(player, board.locator(".pile button"))
        if (turns := turns + 1) == 4:
            player.photograph(name)
        if turns % 2 == 0:
            player.rotate()
        if board.locator(".total").is_visible():
            board.locator('[data-key="sort.runs"]').click()
            if board.locator(".total + .primary").count():
                move(player, board.locator(".total + .primary"))
        free = board.locator(".slot[data-drag]:not([aria-label*='101'])")
        version = player.version
        (free if free.count() else board.locator(".slot[data-drag]")).last.click()
        board.locator('[data-key="discard"]').click()
        if player.page.locator("dialog[open]").count():
            player.click("Discard anyway")
        player.await_change(version)
    assert_fits(player, f"{name}-played")


def test_okey_is_played_to_its_end_on_a_phone(play, site):
    player = play("okey", site("okey", "okey101", "replays"), phone=True)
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

    total.click()
    player.click("Lay yellow 1, yellow 2, yellow 3")
    player.photograph("101-choosing")
    player.click("Close")
    expect(total).to_have_text("101 / 101")
    move(player, player.button("Open"))
    view = player.table()["game_view"]
    assert view["opened"][0] == "sets"
    assert [meld["tiles"] for meld in view["melds"]] == [
        tokens("K9 K10 K11 K12 K13"),
        tokens("R10 R11 R12 R13"),
    ]


def test_101_adds_to_melds_and_warns_of_a_penalty_while_another_watches(deal, visit):
    melds = laid("R5 R6 R7", "Y9 B9 K9", "K2 K3 K4")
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
    on_table = [meld["tiles"] for meld in player.table()["game_view"]["melds"]]
    assert on_table[:2] == [tokens("R3 R4 R5 R6 R7"), tokens("Y9 B9 K9 R9")]

    player.click("Invite")
    watcher = visit(player.server, None, phone=True).accept(player.invite_link(), "Bora")
    player.click("Close")
    slot(player, "K5").press("Delete")
    player.sees("That tile fits a meld on the table")
    player.click("Discard anyway")
    expect(watcher.board.locator(".near .penalty")).to_have_text("Penalty 101")
    expect(watcher.board.locator(".rack")).to_be_hidden()
    watcher.photograph("101-watched")


def test_every_tile_shows_when_101_was_started_on_another_device_after_okey(deal, arrange, visit):
    first = deal("okey", COMPLETE)
    signed_in = first.page.evaluate("localStorage.getItem('oyunhane.token')")
    first.api.delete(f"{first.table_path}/players/@me").ok()
    first.page.goto("about:blank")
    rack = "K9 K10 K11 K12 K13 R10 R11 R12 Y1 Y2 Y3 Y5 Y7 B1 B3 B9 B11 K2 K4 R4 R6 R13"
    second = visit(arrange(**dealt(rack)), None)
    second.context.add_init_script(f"localStorage.setItem('oyunhane.token', {signed_in!r})")
    second.go().open_table("okey101")

    first.go(second.page.url)
    first.click("Sort runs")
    assert sorted(filter(None, arrangement(first))) == sorted(tokens(rack))


def test_101_says_why_a_dropped_tile_is_not_added(deal):
    position = {"melds": laid("R5 R6 R7", "Y9 Y9'"), "opened": ["sets", "sets", "pairs", "none"]}
    player = deal("okey101", "R8 K5 B9 Y12", offered="K1", **position)
    run, pair = player.board.locator(".meld").all()
    slot(player, "R8").drag_to(run)
    expect(player.toast).to_have_text("Draw one tile first, then discard.")
    move(player, player.board.locator(".pile button"))
    slot(player, "K5").drag_to(run)
    expect(player.toast).to_have_text("The black 5 does not fit red 5, red 6, red 7.")
    pair.click()
    expect(player.toast).to_have_text("Nothing can be added to a pair.")


def test_101_offers_no_addition_in_the_turn_of_opening_even_after_a_reload(deal):
    rack = "K9 K10 K11 K12 K13 R10 R11 R12 R13 Y4 Y12"
    player = deal("okey101", rack, melds=laid("Y1 Y2 Y3"), opened=["none", "sets", "none", "none"])
    move(player, player.button("Open"))
    with player.page.expect_response("**/actions") as listed:
        player.page.reload()
    listed.value.finished()
    slot(player, "Y4").drag_to(player.board.locator('.meld[data-meld="0"]'))
    expect(player.toast).to_have_text("You cannot add in the turn that you open.")
    expect(player.board.locator(".add, .addable")).to_have_count(0)
    expect(player.board.locator(".costly")).to_have_count(1)


def test_a_turn_of_101_is_played_by_keyboard_alone(deal):
    position = {"melds": laid("R5 R6 R7"), "opened": ["sets", "sets", "none", "none"]}
    player = deal("okey101", "K5 B9", offered="R8", **position)
    player.button("Take red 8").press("Enter")
    with player.moving():
        player.button("Add red 8 after red 5, red 6, red 7").press("Enter")
    expect(player.board.locator(".slot:focus")).to_have_count(1)
    steps = arrangement(player).index(token("K5"))
    with player.moving():
        press(player, "ArrowRight " * steps + "Delete")
    assert player.table()["game_view"]["rack"] == tokens("B9")
