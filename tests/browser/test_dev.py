"""The page of `oyunhane dev`."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import HOSTILE
from tests.plugins.authoring.developing import developing, running_dev, scaffold_whist


@pytest.fixture
def dev(tmp_path):
    with developing(tmp_path) as running:
        yield running


def test_an_author_plays_every_seat_and_saves_a_fault_and_its_mend(dev, visit):
    author = visit(dev)
    author.excuse("400")
    page = author.page
    page.get_by_label("Players").select_option("5")
    page.get_by_label("dice").fill("2")
    author.click("Deal")
    expect(page.locator("#seats h2")).to_have_count(6)
    expect(page.get_by_role("region", name="Spectator")).to_contain_text("dice: null")
    expect(page.locator("#state")).to_contain_text("cups")

    author.click("bid count=1 face=6")
    expect(page.locator("#log li").first).to_contain_text("{count: 1, face: 6}")
    typed = page.locator(".on-turn input")
    typed.fill('{"type": "bid", "count": 1, "face": 2}')
    typed.press("Enter")
    expect(page.locator("#refusal")).to_have_text("Refused: bid_too_low")
    author.click("challenge")
    expect(page.locator("#log li").first).to_contain_text("lost_die")
    author.click("Bot")
    author.click("Run out the clock")
    expect(page.locator("#log li").first).to_contain_text("timeout")
    author.click("Undo")
    page.get_by_role("region", name="Position 3").get_by_role("button", name="Leave").click()
    expect(page.get_by_role("heading", name="Position 3, out")).to_be_visible()
    author.photograph("dev")

    dev.save("FACES = range(1, 7)", f"raise ValueError({HOSTILE!r})")
    expect(page.locator("#error")).to_contain_text(f"ValueError: {HOSTILE}")
    author.photograph("dev-error")
    dev.save('"game": self.kind,', '"game": self.kind, "mended": True,')
    expect(page.get_by_role("region", name="Spectator")).to_contain_text("mended: true")
    expect(page.locator("#error")).to_be_hidden()
    expect(page.locator("#log li")).to_have_count(5)
    page.get_by_role("region", name="Position 5").get_by_role("button", name="Leave").click()
    expect(page.get_by_role("heading", name="Position 5, out")).to_be_visible()


def test_an_author_plays_on_the_board_from_each_seat_and_sees_it_change_on_a_save(tmp_path, visit):
    project = scaffold_whist(tmp_path)
    with running_dev(project, "whist") as dev:
        author = visit(dev)
        page, board = author.page, author.page.frame_locator("#board")
        for moves in (2, 3):
            expect(board.locator(".plate", has_text="you")).to_contain_text(f"Position {moves - 1}")
            board.locator(".board button:enabled").first.press("Enter")
            expect(page.locator("#log li")).to_have_count(moves)
            expect(page.locator(".on-turn h2")).to_contain_text(f"Position {moves}")
        author.photograph("dev-board")
        board.get_by_label("Seat").select_option("Spectator")
        expect(board.locator(".status")).to_contain_text("Position 3")

        module = project / "oyunhane_whist" / "static" / "board.js"
        module.write_text(module.read_text().replace('corner: "♥"', 'corner: "Trumps"'))
        expect(board.locator(".board")).to_contain_text("Trumps")
        expect(board.locator(".status")).to_contain_text("Position 3")
