"""Takes the README's pictures of a fresh install. Name this file to pytest to run it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.fresh_install import FreshInstall
from tests.browser.moves import Seats

IMAGES = Path(__file__).parents[2] / "docs" / "images"


@pytest.mark.parametrize(
    ("kind", "way", "version", "piece"),
    [("okey", "partners", 28, ".slot[data-drag]"), ("tavla", "to_5", 8, "[data-cell].movable")],
)
def test_take_a_picture(kind, way, version, piece, tmp_path, visit, request):
    server = FreshInstall(tmp_path)
    request.addfinalizer(server.kill)
    player = visit(server)
    player.page.set_viewport_size({"width": 1200, "height": 720})
    player.open_table(kind, name="Ayşe", way=way)

    def is_ready(table):
        actions = {action["type"] for action in player.legal()}
        return table["summary"]["version"] > version and actions & {"discard", "move"}

    table = Seats(player).play_until(is_ready)
    expect(player.page.locator(f'[data-version="{table["summary"]["version"]}"]')).to_be_attached()
    if kind == "okey":
        player.click("Sort runs")
    player.board.locator(piece).last.click()
    expect(player.page.locator(".game-log li").nth(3)).to_be_attached()
    player.page.screenshot(path=IMAGES / f"{kind}.png")
