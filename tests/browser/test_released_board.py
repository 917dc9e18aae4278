"""The board in the docs of release 0.1.0 still works in today's page."""

import shutil

from playwright.sync_api import expect

from tests.releases.installing import RELEASE, install

BOARD = """
from pathlib import Path
Rules.board = [Path(__file__).with_name(name) for name in ("game.js", "board.js", "board.css")]
"""


def test_the_released_board_is_drawn_and_played(site, visit, tmp_path):
    package = install(tmp_path) / "oyunhane_noughts"
    shutil.copytree(RELEASE / "docs" / "board", package, dirs_exist_ok=True)
    with (package / "rules.py").open("a") as rules:
        rules.write(BOARD)
    guest = visit(site("noughts", env={"PYTHONPATH": str(tmp_path)}))
    guest.open_table("noughts", name="Ayşe")

    expect(guest.page.get_by_role("heading", level=1)).to_have_text("Noughts and crosses")
    expect(guest.board.locator(".cells")).to_have_css("display", "grid")
    expect(guest.board).to_contain_text("Ayşe")
    guest.click("Cell 5 .")
    expect(guest.board.locator(".cells")).to_contain_text("O")
    guest.excuse("400")
    guest.click("Cell 5 X")
    expect(guest.toast).to_have_text("That cell is taken.")
