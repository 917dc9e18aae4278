"""The page of the dice, and the staff's signs about a reported account."""

from playwright.sync_api import expect

from tests.browser.screen_sizes import assert_in_view, at_every_size
from tests.browser.visitors import HOSTILE
from tests.support.live import until

RESIGN = {"type": "resign"}


def test_a_player_goes_from_a_result_to_their_own_rolls_and_the_sites(site, play, visit):
    server = site("tavla", "fairplay")
    stranger = visit(server, "dice", phone=True)
    stranger.sees("None yet. Rolls are counted when a game ends.")
    stranger.sees("secure random source")

    ayse = play("tavla", server, phone=True)
    for action in [None] * 12 + [RESIGN]:
        with ayse.moving():
            body = {"version": ayse.version, "action": action or ayse.legal()[0]}
            ayse.api.post(f"{ayse.table_path}/actions", body).ok()
    assert_in_view(ayse, "dice-link", 'a[href="#/dice"]')
    ayse.follow("Dice")
    [own] = ayse.api.get("/users/@me/table-game-rolls").ok()["rolls"]
    mine = ayse.page.get_by_role("region", name="Your rolls")
    expect(mine.locator("caption")).to_have_text(f"Backgammon · rolls: {own['rolls']}")
    counts = [str(each["times"]) for each in (*own["faces"], own["alike"])]
    expect(mine.locator("td:nth-child(2)")).to_contain_text(counts)
    ayse.sees("The bots' rolls")
    ayse.photograph("dice")
    assert not [size for size in at_every_size(ayse) if ayse.overflows()]

    stranger.page.reload()
    expect(stranger.page.get_by_role("table")).to_have_count(2)
    expect(stranger.page.get_by_role("region", name="Your rolls")).to_have_count(0)


def test_staff_see_signs_on_the_page_of_a_reported_account_only(site, visit):
    server = site("chess", "admin", "replays", "review", "fairplay")
    room = server.room()
    ayse, feeder, staff = room.enter(), room.enter(global_name=HOSTILE), room.owner
    for moves in (0, 0, 8):
        table = room.play("chess", [ayse, feeder])
        for _ in range(moves):
            table.move()
        game_id = table.act(feeder, RESIGN).ok()["game_id"]
    ayse.post(f"/table-games/replays/{game_id}/review").ok()
    until(lambda: ayse.get(f"/table-games/replays/{game_id}/review").ok()["status"] == "done")
    server.admin.put(f"/admin/users/{staff.id}/role", {"role": "moderator"}).ok()
    staff.post("/reports", {"user_id": ayse.id, "reason": "Wins too easily"}).ok()

    moderator = visit(server, None, phone=True).use_account(staff).go(f"admin/accounts/{ayse.id}")
    signs = moderator.page.get_by_role("region", name="Fair play")
    theirs = signs.get_by_role("listitem").filter(has_text=HOSTILE)
    expect(theirs).to_contain_text("Games: 3 (100%), ranked: 0")
    expect(theirs).to_contain_text("by the other: 3, within three turns: 2")
    expect(signs).to_contain_text("Reviewed games: 1.")
    moderator.photograph("signs")
    assert not moderator.overflows()
    theirs.get_by_role("link").click()
    moderator.sees(feeder.id)
    expect(signs).to_have_count(0)
