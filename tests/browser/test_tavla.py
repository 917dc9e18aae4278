"""The board of tavla."""

import re
from itertools import count

from playwright.sync_api import expect

from oyunhane.kernel.testing import Sandbox
from tests.browser.cells import Hand, cell, marked, press, swipe, tap
from tests.browser.screen_sizes import assert_fits
from tests.browser.visitors import middle
from tests.support.vectors import vectors


def points(white, black):
    return [white.get(point, 0) - black.get(point, 0) for point in range(1, 25)]


def test_tavla_is_played_by_clicks_to_its_end(arrange, play):
    player = play("tavla", arrange(), phone=True)
    hand = Hand(player)
    player.await_turn()
    player.photograph("tavla-start")
    turns = count()
    while player.await_turn():
        if next(turns) % 10 == 0:
            hand.rotate()
            hand.spots["confirm"] = middle(player.button("Confirm"))
        table = player.table()
        hand.click([*re.split("[ /]", table["game_view"]["legal_moves"][0]), "confirm"])
        player.await_change(table["summary"]["version"])

    expect(player.status).to_contain_text("All 15 checkers borne off")
    assert_fits(player, "tavla-played")
    player.look_back("tavla")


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
    expect(cell(black, 13)).to_have_accessible_name("Point 13, 2 Black, can move")
    swipe(black, 22, 16)
    expect(pips).to_have_text(["93 pips", "84 pips"])
    assert not black.overflows()
    black.photograph("tavla-staged")
    black.button("Confirm").tap()

    expect(white.board).to_contain_text("Your last roll had no move, so you passed.")
    expect(black.board).to_contain_text("White had no move, and passed.")
    expect(cell(white, "bar")).to_have_accessible_name("White bar, 1 White")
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
    expect(cell(player, "off")).to_have_accessible_name(re.compile("13 Beyaz"))
    press(player, "Enter Enter")
    expect(player.button("Onayla")).to_be_focused()
    press(player, "Enter")
    expect(player.status).to_contain_text("Mars!")


def test_a_checker_is_dragged_by_both_dice_where_a_route_is_open(arrange, play):
    position = points({13: 2, 20: 1, 6: 12}, {10: 2, 12: 2, 1: 11})
    player = play("tavla", arrange(points=position, dice=[3, 5]), phone=True)
    player.await_turn()
    swipe(player, 20, 12)
    expect(player.status).to_contain_text("It cannot go there.")
    swipe(player, 13, 5)
    expect(cell(player, 5)).to_have_accessible_name(re.compile("Point 5, 1 White"))
    with player.moving():
        player.button("Confirm").tap()


def test_the_player_picks_the_route_when_one_of_two_hits(arrange, meet):
    position = points({13: 2, 6: 13}, {10: 1, 1: 14})
    white, black = meet("tavla", arrange(points=position, dice=[3, 5]), phone=True)
    swipe(white, 13, 5)
    options = white.page.locator(".move-options button")
    expect(options).to_have_count(2)
    white.photograph("tavla-route")
    options.filter(has_text="(hit)").click()
    expect(cell(white, "far-bar")).to_have_accessible_name("Black bar, 1 Black")
    with white.moving():
        white.click("Confirm")
    expect(black.board).to_contain_text("(hit)")


TURNS = """async (views) => {
  const { Turn } = await import("/web/games/tavla/steps.js");
  return views.map((view) => new Turn(view)).map((turn) => {
    const boards = new Map();
    (function explore() {
      const options = turn.options();
      if (turn.complete) boards.set(`${turn.board.white} ${turn.board.black}`, turn.action);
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
