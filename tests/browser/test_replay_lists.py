"""A player downloads their games, and an admin looks through everyone's."""

from playwright.sync_api import expect

from tests.plugins.replays.games import resigned


def test_a_player_downloads_all_their_games_of_a_kind(site, visit):
    server = site("chess", "replays", "admin")
    room = server.room()
    people = [room.enter("Ayla"), room.enter("Bora")]
    for _ in range(2):
        resigned(room, people, moves=1)
    player = visit(server, None, phone=True).use_account(people[0]).go("replays")
    with player.page.expect_download() as started:
        player.click("Download all: Chess")
    assert started.value.suggested_filename == "chess-games.pgn"
    assert started.value.path().read_text("utf-8").count("[Result ") == 2
    assert not player.overflows()
    player.photograph("replays")


def test_an_admin_sees_every_finished_game_and_opens_those_of_their_rooms(site, visit):
    server = site("chess", "replays", "admin")
    own, other = server.room(), server.room()
    resigned(own, [own.enter("Cem"), own.enter("Defne")], moves=1)
    resigned(other, [other.enter("Ece"), other.enter("Fuat")])
    server.admin.put(f"/admin/users/{own.owner.id}/role", {"role": "admin"}).ok()
    admin = visit(server, None, phone=True).use_account(own.owner).go("admin")
    admin.follow("Finished games")
    expect(admin.page.locator("div.link-card", has_text="Ece")).to_be_visible()
    assert not admin.overflows()
    admin.photograph("finished-games")
    admin.page.locator("a.link-card", has_text="Defne").click()
    expect(admin.board).to_be_visible()
