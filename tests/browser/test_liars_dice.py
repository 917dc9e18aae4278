"""The example game, on the generic board."""

from playwright.sync_api import expect

from tests.browser.screen_sizes import assert_fits
from tests.support.installing import install_example


def test_a_table_of_five_is_played_to_its_end(site, visit, tmp_path):
    server = site("liars_dice", env=install_example("liars_dice", tmp_path))
    room = server.room()
    table = room.table()
    table.open(room.owner, "liars_dice", "slow", players=5, options={"dice": 2}).ok()
    for position in (2, 3, 4):
        room.owner.put(f"{table.path}/bots/{position}").ok()
    player = visit(server, None, phone=True).accept(f"invite/{room.invite}/T01", "Ayşe")
    expect(player.board.locator(".plate")).to_have_count(5)
    table.leave(room.owner).ok()
    expect(player.board).to_contain_text("Your dice")
    with player.moving():
        player.board.locator(".generic-actions button").first.click()
    player.await_turn()
    expect(player.board.locator(".generic-actions")).to_be_visible()
    # After a challenge, the dice of all five players need more room than the smallest phone has.
    assert_fits(player, "liars-dice", may_scale=bool(player.table()["game_view"]["shown"]))
    while player.await_turn():
        with player.moving():
            player.board.locator(".generic-actions button").first.click()
    expect(player.status).to_contain_text("The last with any dice")
