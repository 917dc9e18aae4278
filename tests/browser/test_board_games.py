"""The boards of chess, the damas and tavla."""

import json
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from oyunhane.kernel.testing import Sandbox
from tests.support.vectors import vectors


@pytest.fixture(scope="module")
def arrangements(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arrangements")
    info = folder / "arranged-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: arranged\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[oyunhane]\narranged = tests.browser.arranged_games\n")
    return folder


@pytest.fixture
def arrange(site, arrangements):
    """The server, whose next game starts from this position. Whoever opens it sits at 1."""

    def write(white=1, **position):
        written = arrangements / "position.json"
        written.write_text(json.dumps([white, position]))
        path = os.pathsep.join(map(str, (arrangements, Path(__file__).parents[2])))
        return site("arranged", env={"PYTHONPATH": path, "ARRANGEMENT": str(written)})

    return write


def place(visitor, name):
    return visitor.page.locator(f'[data-place="{name}"]')


def middle(visitor, name):
    box = place(visitor, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(visitor, names):
    for name in names.split():
        place(visitor, name).tap()


def click(visitor, names):
    for name in names.split():
        place(visitor, name).click()


def drag(visitor, origin, target):
    mouse = visitor.page.mouse
    mouse.move(*middle(visitor, origin))
    mouse.down()
    mouse.move(*middle(visitor, target), steps=2)
    mouse.up()


def swipe(visitor, origin, target):
    session = visitor.context.new_cdp_session(visitor.page)
    for kind, names in (("touchStart", [origin]), ("touchMove", [target]), ("touchEnd", [])):
        points = [dict(zip("xy", middle(visitor, name), strict=True)) for name in names]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def press(visitor, keys):
    for key in keys.split():
        visitor.page.keyboard.press(key)


def marked(visitor, mark):
    places = visitor.page.locator(f"[data-place].{mark}")
    return set(places.evaluate_all("(all) => all.map((one) => one.dataset.place)"))


def pieces(**letters):
    """`pieces(w="a2 b2", B="h8")` as the 64 letters of a dama board."""
    standing = {square: letter for letter, squares in letters.items() for square in squares.split()}
    return "".join(standing.get(file + rank, ".") for rank in "87654321" for file in "abcdefgh")


def points(white, black):
    return [white.get(point, 0) - black.get(point, 0) for point in range(1, 25)]


class Hand:
    """Clicks where it first saw each place, which is much quicker over a whole game."""

    def __init__(self, visitor):
        self.visitor = visitor
        self.spots = {}

    def click(self, names):
        for name in map(str, names):
            if name not in self.spots:
                self.spots[name] = middle(self.visitor, name)
            self.visitor.page.mouse.click(*self.spots[name])


def test_two_people_play_chess_to_mate_while_a_third_watches(arrange, visit):
    server = arrange()
    white = visit(server, phone=True).open_table("chess", "friends", name="Ayşe")
    link = white.invite_link()
    black = visit(server, None).accept(link, "Bora")
    expect(black.board).to_be_visible()
    watcher = visit(server, None, locale="tr").accept(link, "Cem")

    for visitor, corner in ((white, "a8"), (black, "h1"), (watcher, "a8")):
        expect(visitor.page.locator("[data-place]").first).to_have_attribute("data-place", corner)
    expect(white.board.locator("count-down")).to_have_count(2)
    expect(white.board.locator(".seat-near count-down.running")).to_be_visible()
    place(watcher, "e2").click(force=True)
    assert marked(watcher, "target") == marked(watcher, "movable") == set()

    tap(white, "e2")
    assert marked(white, "target") == {"e3", "e4"}
    white.photograph("chess-targets")
    tap(white, "e4")
    black.await_turn()
    assert marked(black, "last") == {"e2", "e4"}
    drag(black, "f7", "f4")
    expect(black.status).to_contain_text("It cannot go there.")
    drag(black, "f7", "f5")
    white.await_turn()
    swipe(white, "e4", "f5")
    black.await_turn()
    click(black, "g7 g5")
    white.await_turn()
    tap(white, "d1 h5")

    expect(black.status).to_contain_text("Checkmate")
    expect(watcher.status).to_contain_text("Şah mat")
    expect(place(black, "e8")).to_have_accessible_name("e8, Black king, in check")
    expect(white.board.locator(".tray-near")).to_have_accessible_name("Taken: 1 × Black pawn")
    assert not white.overflows()
    black.photograph("chess-mate")


def test_a_pawn_is_promoted_by_keyboard_alone_after_backing_out_once(arrange, play):
    player = play("chess", arrange(fen="8/4P3/8/8/8/p7/k6P/2K5 w - - 0 1"))
    player.button("Resign").focus()
    press(player, "Tab" + " ArrowUp" * 5 + " Enter ArrowUp Enter")
    expect(player.page.locator("dialog")).to_be_visible()
    player.photograph("chess-promotion")
    press(player, "Escape")
    expect(place(player, "e7")).to_have_accessible_name("e7, White pawn, can move")

    press(player, "ArrowDown Enter ArrowUp Enter Tab Tab Tab Enter")
    expect(place(player, "e8")).to_have_accessible_name("e8, White knight, can move")
    expect(place(player, "e8")).to_be_focused()


@pytest.mark.parametrize("kind", ["dama", "dama_normal"])
def test_a_dama_is_played_by_clicks_to_its_end(kind, arrange, play):
    player = play(kind, arrange(white=3), phone=True)
    hand = Hand(player)
    player.await_turn()
    player.photograph(f"{kind}-start")
    while player.await_turn():
        table = player.table()
        # Black's most advanced piece, walking into white's, loses soonest.
        paths = [move.split("-") for move in table["game_view"]["legal_moves"]]
        hand.click(min(paths, key=lambda path: path[-1][1]))
        player.await_change(table["summary"]["version"])

    assert player.table()["summary"]["result"]["reason"] not in ("timeout", "resign")
    assert marked(player, "movable") == set()
    assert not player.overflows()
    player.photograph(f"{kind}-end")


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
    white.photograph("dama-obliged")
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


def test_tavla_is_played_by_clicks_to_its_end(arrange, play):
    player = play("tavla", arrange())
    hand = Hand(player)
    player.await_turn()
    player.photograph("tavla-start")
    box = player.button("Confirm").bounding_box()
    hand.spots["confirm"] = box["x"] + 9, box["y"] + 9
    while player.await_turn():
        table = player.table()
        hand.click([*re.split("[ /]", table["game_view"]["legal_moves"][0]), "confirm"])
        player.await_change(table["summary"]["version"])

    expect(player.status).to_contain_text("All 15 checkers borne off")
    player.photograph("tavla-end")


def test_tavla_steps_are_taken_back_and_a_pass_is_explained(arrange, meet):
    closed = dict.fromkeys(range(19, 25), 2)
    position = points({9: 1, 6: 7, 5: 4, 2: 3}, {**closed, 12: 2})
    server = arrange(
        white=3, points=position, bar={"white": 0, "black": 1}, turn="black", dice=[3, 6]
    )
    black, white = meet("tavla", server, phone=True)
    pips = black.board.locator(".pips")
    expect(pips).to_have_text(["77 pips", "93 pips"])

    # Black counts the points from its own side, and its 6 is closed.
    assert marked(black, "target") == {"22"}
    black.photograph("tavla-bar")
    tap(black, "22")
    expect(black.board.get_by_role("img", name="Die 3, used")).to_be_visible()
    expect(black.button("Confirm")).to_be_disabled()
    tap(black, "13 7")
    expect(black.button("Confirm")).to_be_enabled()
    black.click("Undo")
    expect(place(black, 13)).to_have_accessible_name("Point 13, 2 Black, can move")
    swipe(black, 22, 16)
    expect(pips).to_have_text(["93 pips", "84 pips"])
    assert not black.overflows()
    black.photograph("tavla-staged")
    black.click("Confirm")

    expect(white.board).to_contain_text("Your last roll had no move, so you passed.")
    expect(black.board).to_contain_text("White had no move, and passed.")
    expect(place(white, "bar")).to_have_accessible_name("White bar, 1 White")
    expect(white.board).to_contain_text(
        "Black played bar→3, 3→9 (hit)".replace("→", "\u2060→\u2060")
    )
    white.photograph("tavla-passed")


def test_the_last_checkers_are_borne_off_by_keyboard_alone(arrange, play):
    position = points({5: 1, 2: 1}, {19: 8, 20: 7})
    server = arrange(points=position, off={"white": 13, "black": 0}, dice=[6, 5])
    player = play("tavla", server, locale="tr")
    player.await_turn()
    player.photograph("tavla-bearing")
    player.button("Pes et").focus()
    press(player, "Tab" + " ArrowRight" * 6 + " Enter Backspace")
    expect(place(player, "off")).to_have_accessible_name(re.compile("13 Beyaz"))
    press(player, "Enter Enter")
    expect(player.button("Onayla")).to_be_focused()
    press(player, "Enter")
    expect(player.status).to_contain_text("Mars!")


TURNS = """async (views) => {
  const { Turn } = await import("/web/games/tavla/steps.js");
  return views.map((view) => new Turn(view)).map((turn) => {
    const boards = new Map();
    (function explore() {
      const options = turn.options();
      if (turn.whole) boards.set(`${turn.board.white} ${turn.board.black}`, turn.action);
      else if (!options.length) throw new Error("a dead end");
      for (const { step } of options) {
        turn.play(...step);
        explore();
        turn.undo();
      }
    })();
    return [boards.size, [...boards.values()].at(-1)];
  });
}"""


def test_tavla_steps_reach_every_legal_board_and_no_dead_end(arrange, visit):
    cases = [case for case in vectors("tavla") if case["count"]]
    keys = ("points", "bar", "off", "turn", "dice")
    tables = [Sandbox("tavla", arrange={key: case[key] for key in keys}) for case in cases]
    views = [table.view(table.view(None)["turn"]) for table in tables]

    found = visit(arrange(), "").page.evaluate(TURNS, views)

    assert [count for count, _ in found] == [case["count"] for case in cases]
    for table, view, (_, action) in zip(tables, views, found, strict=True):
        table.act(view["turn"], action)
