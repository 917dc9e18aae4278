"""The boards of chess and the damas."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.cells import Hand, cell, click, drag, marked, pieces, press, swipe, tap
from tests.browser.screen_sizes import assert_fits
from tests.support.vectors import vectors


def test_two_people_play_chess_to_mate_while_a_third_watches(arrange, visit):
    server = arrange()
    white = visit(server, phone=True).open_table("chess", "friends", name="Ayşe")
    link = white.invite_link()
    black = visit(server, None).accept(link, "Bora")
    expect(black.board).to_be_visible()
    watcher = visit(server, None, locale="tr").accept(link, "Cem")

    for visitor, corner in ((white, "a8"), (black, "h1"), (watcher, "a8")):
        expect(visitor.page.locator("[data-cell]").first).to_have_attribute("data-cell", corner)
    expect(white.board.locator("count-down")).to_have_count(2)
    expect(white.board.locator(".seat-near count-down.running")).to_be_visible()
    cell(watcher, "e2").click(force=True)
    assert marked(watcher, "target") == marked(watcher, "movable") == set()

    tap(white, "e2")
    assert marked(white, "target") == {"e3", "e4"}
    white.photograph("chess-targets")
    with white.moving():
        tap(white, "e4")
    with black.moving():
        assert marked(black, "last") == {"e2", "e4"}
        drag(black, "f7", "f4")
        expect(black.status).to_contain_text("It cannot go there.")
        drag(black, "f7", "f5")
    with white.moving():
        swipe(white, "e4", "f5")
    with black.moving():
        click(black, "g7 g5")
    white.rotate()
    with white.moving():
        tap(white, "d1 h5")

    expect(black.status).to_contain_text("Checkmate")
    expect(watcher.status).to_contain_text("Şah mat")
    expect(cell(black, "e8")).to_have_accessible_name("e8, Black king, in check")
    expect(white.board.locator(".captured-near")).to_have_accessible_name("Taken: 1 × Black pawn")
    assert_fits(white, "chess-played")
    white.look_back("chess")


def test_a_pawn_is_promoted_by_keyboard_alone_after_backing_out_once(arrange, play):
    player = play("chess", arrange(fen="8/4P3/8/8/8/p7/k6P/2K5 w - - 0 1"))
    player.button("Resign").focus()
    press(player, "Tab" + " ArrowUp" * 5 + " Enter ArrowUp Enter")
    expect(player.page.locator("dialog")).to_be_visible()
    player.photograph("chess-promotion")
    press(player, "Escape")
    expect(cell(player, "e7")).to_have_accessible_name("e7, White pawn, can move")

    press(player, "ArrowDown Enter ArrowUp Enter Tab Tab Tab Enter")
    expect(cell(player, "e8")).to_have_accessible_name("e8, White knight, can move")
    expect(cell(player, "e8")).to_be_focused()


@pytest.mark.parametrize("kind", ["dama", "dama_normal"])
def test_a_dama_is_played_by_clicks_to_its_end(kind, arrange, play):
    player = play(kind, arrange(white=3), phone=True)
    hand = Hand(player)
    player.await_turn()
    player.photograph(f"{kind}-start")
    turns = count(1)
    while player.await_turn():
        if next(turns) % 5 == 0:
            hand.rotate()
        table = player.table()
        # Black's most advanced piece, walking into white's, loses soonest.
        paths = [move.split("-") for move in table["game_view"]["legal_moves"]]
        hand.click(min(paths, key=lambda path: path[-1][1]))
        player.await_change(table["summary"]["version"])

    assert player.table()["summary"]["result"]["reason"] not in ("timeout", "resign")
    assert marked(player, "movable") == set()
    assert_fits(player, f"{kind}-played")
    player.look_back(kind)


def test_a_capture_goes_jump_by_jump_along_a_route_that_is_not_listed(arrange, meet):
    board = pieces(w="c3 a1 h2", b="d4 f4 f2 d2 b8", B="h8")
    white, black = meet("dama_normal", arrange(board=board, turn="white"), phone=True)
    [listed] = white.table()["game_view"]["legal_moves"]
    [other] = {"c3-e5-g3-e1-c3", "c3-e1-g3-e5-c3"} - {listed}
    start, first, *rest = other.split("-")

    tap(white, "a1")
    expect(white.status).to_contain_text("Take the most pieces")
    tap(white, start)
    assert marked(white, "target") == {"e5", "e1"}
    white.photograph("dama-must-capture")
    tap(white, "e5 g3")
    assert (marked(white, "jumped"), marked(white, "target")) == ({"d4", "f4"}, {"e1"})
    white.photograph("dama-chain")
    white.click("Undo")
    assert marked(white, "jumped") == {"d4"}
    tap(white, start)
    assert marked(white, "jumped") == set()
    tap(white, " ".join([first, *rest]))

    black.await_turn()
    assert black.table()["game_view"]["last_move"] == other.split("-")
    assert marked(black, "emptied") == {"d4", "f4", "f2", "d2"}
    black.photograph("dama-captured")


@pytest.mark.parametrize(("put", "rook", "king"), [(drag, "h1", "g1"), (swipe, "a1", "c1")])
def test_a_king_dropped_on_its_rook_castles(put, rook, king, arrange, play):
    player = play("chess", arrange(fen="4k3/pppppppp/8/8/8/8/8/R3K2R w KQ - 0 1"), phone=True)
    with player.moving():
        put(player, "e1", rook)
    expect(cell(player, king)).to_have_accessible_name(re.compile("White king"))


def test_a_tap_on_the_last_square_of_a_chain_plays_it(arrange, meet):
    server = arrange(board=pieces(w="a2", b="a3 b4 c5 h7"), turn="white")
    white, black = meet("dama", server, phone=True)
    tap(white, "a2")
    assert (marked(white, "target"), marked(white, "reachable")) == ({"a4"}, {"c6"})
    white.photograph("dama-reachable")
    tap(white, "c6")
    black.await_turn()
    assert black.table()["game_view"]["last_move"] == ["a2", "a4", "c4", "c6"]


def test_the_player_picks_between_two_chains_to_one_square(arrange, meet):
    server = arrange(board=pieces(w="c1", b="c2 c4 d5 d3 e4 e6 h7"), turn="white")
    white, black = meet("dama", server, phone=True)
    tap(white, "c1 e7")
    expect(white.status).to_contain_text("several ways")
    assert marked(white, "target") == {"c5", "e3"}
    tap(white, "e3")
    black.await_turn()
    assert black.table()["game_view"]["last_move"] == ["c1", "c3", "e3", "e5", "e7"]


ROUTES = """async ([kind, views]) => {
  const { read } = await import(`/web/games/${kind}/board.js`);
  return views.map(read).map(({ next }) => {
    const count = (path) => next(path).reduce((sum, stop) => sum + count([...path, stop]), 0) || 1;
    return [...new Set(next([]))].reduce((sum, start) => sum + count([start]), 0);
  });
}"""


@pytest.mark.parametrize("kind", ["dama", "dama_normal"])
def test_a_dama_board_offers_as_many_routes_as_other_engines_find(kind, arrange, visit):
    cases = [case for case in vectors(kind) if case["moves"]]
    views = [
        {
            "board": case["board"],
            "last_captured": [],
            "legal_moves": ["-".join(move["path"]) for move in case["moves"]],
        }
        for case in cases
    ]
    page = visit(arrange(), "").page
    assert page.evaluate(ROUTES, [kind, views]) == [case["routes"] for case in cases]
