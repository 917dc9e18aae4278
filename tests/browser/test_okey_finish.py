"""Finishing a hand of Classic Okey, by Finish or by a throw."""

from playwright.sync_api import expect

from tests.browser.racks import arrangement, move, slot, token, tokens

COMPLETE = "Y1 Y2 Y3 Y4 K12 K13 K1 R8 B8 K8 R3 R4 R5 R6 Y10"
# The joker stands for the red 4, which lies on top of the pile.
WAITING = "R3 B6 R5 Y1 Y2 Y3 Y4 K9 K10 K11 K12 R8 B8 K8"


def thrown(player):
    return player.table()["game_view"]["discards"][0]


def test_the_chosen_joker_is_thrown_and_the_rack_is_rearranged_to_fit(deal):
    player = deal("okey", WAITING, offered="B13", pile=tokens("R4 B1 B2"), phone=True)
    move(player, player.board.locator(".pile button"))
    slot(player, "B6").tap()
    player.click("Discard")
    player.sees("Finish by throwing the joker (blue 6)?")
    player.photograph("okey-joker-finish")
    player.click("Finish")
    expect(player.status).to_contain_text("Threw the joker last")
    assert thrown(player) == tokens("B6")
    slots = arrangement(player)
    assert slots[slots.index(token("R3")) :][:3] == tokens("R3 R4 R5")


def test_finish_takes_a_complete_rack_that_is_not_arranged_at_its_best(deal):
    player = deal("okey", f"{WAITING} R4")
    player.click("Sort pairs")
    player.click("Finish")
    expect(player.status).to_contain_text("Threw the joker last")


def test_finish_asks_before_it_throws_another_tile_than_the_chosen_one(deal):
    player = deal("okey", COMPLETE)
    slot(player, "K8").click()
    player.click("Finish")
    player.sees("Finish by throwing the yellow 10?")
    player.sees("Throwing the black 8 does not finish.")
    player.click("Finish")
    expect(player.status).to_contain_text("You won!")
    assert thrown(player) == tokens("Y10")


def test_finish_names_a_bad_set_of_a_rack_that_is_not_complete(deal):
    player = deal("okey", "Y1 Y2 Y3 Y4 K12 K13 K1 R8 B8 K8 R3 R4 R5 B11 Y10")
    slot(player, "Y10").drag_to(slot(player, "Y2"))
    player.click("Finish")
    expect(player.toast).to_contain_text("Not a run, group or pair: ")
    expect(slot(player, "Y10").locator(".faulty")).to_be_visible()
    player.photograph("okey-fault")


def test_throwing_the_spare_tile_of_a_complete_rack_asks_to_finish(deal):
    player = deal("okey", COMPLETE, phone=True)
    player.flick(slot(player, "Y10"), player.board.locator(".of-near button"))
    player.sees("Your rack is complete")
    player.photograph("okey-spare")
    player.click("Finish")
    expect(player.status).to_contain_text("You won!")


def test_a_complete_rack_is_noticed_though_unsorted_and_can_still_be_given_up(deal):
    player = deal("okey", COMPLETE)
    player.click("Sort pairs")
    slot(player, "K8").press("Delete")
    player.sees("Your rack is complete")
    with player.moving():
        player.click("Discard anyway")
    # The next player may have taken the tile by now.
    assert set(tokens(COMPLETE)) - set(player.table()["game_view"]["rack"]) == {token("K8")}
    assert player.await_turn()
