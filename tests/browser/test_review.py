"""Lost games are reviewed on a phone, with no engine."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.moves import Seats
from tests.browser.visitors import middle
from tests.plugins.review.games import FOOLS_MATE, RESIGN, chess_moves

# Where an arrow begins and ends, on the screen.
ARROW = """(arrow) => {
  const [line, head] = arrow.children;
  const ends = [[line, line.points[0]], [head, head.points[1]]];
  const shown = ends.map(([shape, point]) => point.matrixTransform(shape.getScreenCTM()));
  return shown.map(({x, y}) => [x, y]);
}"""


@pytest.fixture
def server(site):
    return site("chess", "dama", "tavla", "replays", "review")


def seated(meet, server, kind):
    """The visitor who moves first, the other, and their seats."""
    visitors = meet(kind, server, phone=True)
    first, second = sorted(visitors, key=lambda visitor: not visitor.legal())
    return first, second, Seats(first, second)


def resign(visitor):
    sent = {"version": visitor.table()["summary"]["version"], "action": RESIGN}
    visitor.api.post(f"{visitor.table_path}/actions", sent).ok()


def await_review(visitor):
    """Returns the review, as the API has it."""
    expect(visitor.page.locator(".review-graph")).to_be_visible()
    expect(visitor.page.get_by_role("progressbar")).to_be_hidden()
    return visitor.api.get(f"/table-games{visitor.page.url.partition('#')[2]}/review").ok()


def cells_of_arrow(visitor):
    ends = visitor.page.locator(".arrows g").first.evaluate(ARROW)
    at = "([x, y]) => document.elementFromPoint(x, y).closest('[data-cell]').dataset.cell"
    return [visitor.page.evaluate(at, end) for end in ends]


def both_ways_up(visitor, name):
    """Yields upright and then sideways, once all of the review is seen to fit the screen."""
    for way in ("upright", "sideways"):
        if folder := os.environ.get("SCREENSHOTS"):
            visitor.page.screenshot(path=Path(folder, f"{name}-{way}.png"))
        for part in (".board", ".review", ".stepper"):
            expect(visitor.page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert not visitor.overflows()
        yield
        visitor.rotate()


def test_the_loser_of_a_game_of_chess_sees_the_blunder_and_the_better_move(meet, server):
    loser, _, seats = seated(meet, server, "chess")
    for action in chess_moves(FOOLS_MATE):
        seats.move(lambda actions, action=action: action)
    loser.click("Review")
    review = await_review(loser)
    better = review["moves"][2]["better"]
    assert not review["engine"]
    expect(loser.page.get_by_role("img", name="Blunders: 1")).to_be_visible()
    expect(loser.page.get_by_text("Luck")).to_have_count(0)
    loser.page.touchscreen.tap(*middle(loser.page.locator(".review-graph .blunder")))
    loser.sees("g4 was a blunder.")
    loser.sees(f"Better: {better['event']['values']['notation']}")
    for _ in both_ways_up(loser, "review-chess"):
        assert cells_of_arrow(loser) == [better["action"]["from"], better["action"]["to"]]
    loser.click("Step forward")
    expect(loser.page.locator(".arrows")).to_have_count(0)
    loser.page.reload()
    loser.click("Next mistake")
    loser.sees("g4 was a blunder.")


def test_the_loser_of_a_game_of_tavla_sees_the_mistakes_and_each_sides_luck(meet, server):
    loser, _, seats = seated(meet, server, "tavla")
    table = loser.table()
    position, white = table["viewer_position"], table["game_view"]["white"]
    for _ in range(24):
        on_turn = seats.table()["game_view"]["turn"]
        seats.move(lambda actions, on_turn=on_turn: actions[-(on_turn == position)])
    resign(loser)
    loser.follow("Replays")
    loser.page.locator(".link-card").click()
    expect(loser.button("Review this game")).to_be_visible()
    list(both_ways_up(loser, "review-unasked"))
    loser.click("Review this game")
    review = await_review(loser)
    loser.click("To the end")
    expect(loser.page.get_by_text(re.compile(r"^Luck [-+]?\d+\.\d$"))).to_have_count(2)
    list(both_ways_up(loser, "review-luck"))
    marked = [m for m in review["moves"] if m["position"] == position and "mark" in m]
    loser.click("Next mistake")
    loser.sees(f"was a {marked[0]['mark']}.")
    origin = marked[0]["better"]["action"]["moves"][0]["from"]
    cell = str(origin if origin == "bar" or position == white else 25 - origin)
    loser.sees(re.compile(f"Better: {cell}/", re.IGNORECASE))
    for _ in both_ways_up(loser, "review-tavla"):
        assert cells_of_arrow(loser)[0] == cell


def test_a_damas_board_draws_the_better_move_too(meet, server):
    _, loser, seats = seated(meet, server, "dama")
    for path in (["a3", "a4"], ["a6", "a5"]):
        seats.move(lambda actions, path=path: {"type": "dama_move", "path": path})
    resign(loser)
    loser.click("Review")
    better = await_review(loser)["moves"][1]["better"]["action"]["path"]
    loser.click("Next mistake")
    assert cells_of_arrow(loser) == [better[0], better[-1]]
