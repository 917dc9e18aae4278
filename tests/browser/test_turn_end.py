"""Dialogs and partly entered moves end with their turn, and the page says so."""

import pytest
from playwright.sync_api import expect

from tests.browser.absence import pass_time
from tests.browser.arranged_games import TURN_SECONDS
from tests.browser.cells import cell, click, marked, pieces
from tests.browser.racks import laid, slot

DROPPED = "Your turn ended before that move was sent."
PENALISED = {"melds": laid("R5 R6 R7"), "opened": ["sets", "sets", "none", "none"]}


def end_turn(player):
    """Play the turn without the page, as a timeout does. The bots then bring it round again."""
    sent = {"version": player.table()["summary"]["version"], "action": player.legal()[-1]}
    player.api.post(f"{player.table_path}/actions", sent).ok()


def assert_dropped(player):
    expect(player.page.locator(".table-notice")).to_have_text(DROPPED)
    expect(player.page.locator("dialog[open]")).to_have_count(0)


def test_the_penalty_dialog_closes_and_discards_nothing(deal):
    player = deal("okey101", "R8 K5 B9 Y12", **PENALISED)
    slot(player, "R8").press("Delete")
    player.sees("That tile fits a meld")
    end_turn(player)
    assert_dropped(player)
    player.photograph("turn-ended")
    expect(slot(player, "R8")).to_be_visible()
    slot(player, "K5").click()
    expect(player.page.locator(".table-notice")).to_be_hidden()


def test_a_taken_tile_goes_back_when_the_time_runs_out(deal):
    player = deal("okey101", "K5 B9 Y12", offered="K1", **PENALISED)
    player.click("Take black 1")
    pass_time(player.server, TURN_SECONDS, player)
    assert_dropped(player)
    expect(slot(player, "K1")).to_have_count(0)


def test_the_promotion_dialog_closes(arrange, play):
    player = play("chess", arrange(fen="8/4P3/8/8/8/p7/k6P/2K5 w - - 0 1"))
    click(player, "e7 e8")
    player.sees("Promote to")
    end_turn(player)
    assert_dropped(player)


def test_tavla_steps_are_taken_back(arrange, play):
    position = [-15, *[0] * 11, 15, *[0] * 11]
    player = play("tavla", arrange(points=position, dice=[3, 5]))
    click(player, "10")
    expect(cell(player, 10)).to_have_accessible_name("Point 10, 1 White, last move, can move")
    end_turn(player)
    assert_dropped(player)
    expect(player.button("Undo")).to_be_disabled()


def test_a_chain_that_was_begun_is_taken_back(arrange, play):
    board = pieces(w="a2", b="a3 b4 c5 h7")
    player = play("dama", arrange(board=board, turn="white"))
    click(player, "a2 a4")
    end_turn(player)
    assert_dropped(player)
    assert marked(player, "jumped") == set()


@pytest.mark.parametrize("opener", [".of-far button", ".table-bar button"])
def test_a_dialog_that_is_no_move_stays_open(opener, deal):
    player = deal("okey101", "R8 K5 B9 Y12", **PENALISED)
    version = player.version
    player.page.locator(opener).first.click()
    expect(player.page.locator("dialog[open]")).to_be_visible()
    end_turn(player)
    player.await_change(version)
    expect(player.page.locator("dialog[open]")).to_be_visible()
    expect(player.page.locator(".table-notice")).to_be_hidden()
