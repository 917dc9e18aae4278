"""Takes the README's pictures of a fresh install. Name this file to pytest to run it."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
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
    seats = Seats(player)
    while player.await_turn() and (player.version < version or player.legal()[0]["type"] == "draw"):
        with player.moving():
            seats.move()
        player.page.wait_for_timeout(500)  # The rate limits are the real ones.
    if kind == "okey":
        player.click("Sort runs")
    player.board.locator(piece).last.click()
    expect(player.page.locator(".game-log li").nth(3)).to_be_attached()
    picture = Image.open(BytesIO(player.page.screenshot()))
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(IMAGES / f"{kind}.png", optimize=True)
