"""The page around the boards. Moves are made in scaffolded games, never on a real board."""

import re
from datetime import datetime

from playwright.sync_api import expect

from tests.browser.gateway_socket import GatewaySocket
from tests.browser.generic_board import cells, mark
from tests.browser.visitors import HOSTILE, OUTAGE
from tests.support.live import until


def test_two_clicks_start_a_game_that_the_generic_board_plays_to_its_end(full_site, visit):
    guest = visit(full_site, phone=True)
    guest.sees("What shall we play?")
    guest.photograph("home")
    guest.page.get_by_role("button", name="Plain").tap()
    guest.photograph("opening")
    guest.button("Play against bots").tap()

    expect(guest.status).to_have_text("Your turn")
    mark(guest)
    guest.photograph("generic")
    assert not guest.overflows()
    while guest.await_turn():
        mark(guest)
    result = guest.table()["summary"]["result"]
    verdict = {(1,): "You won!", (3,): "Bot won", (): "A draw"}[tuple(result.get("winners", ()))]
    expect(guest.status).to_contain_text(verdict)
    expect(guest.status).to_contain_text(re.compile("Three in a row|Board full"))
    guest.photograph("ended")

    guest.click("Play again")
    expect(guest.status).to_have_text("Your turn")
    expect(cells(guest)).to_have_text([""] * 9)


def test_friends_meet_by_a_link_and_a_third_watches_while_names_stay_text(full_site, visit):
    host = visit(full_site, None)
    socket = GatewaySocket(host)
    host.go().open_table("plain", "friends", name=HOSTILE)
    link = host.invite_link()
    host.photograph("lobby")
    host.page.reload()
    assert host.invite_link() == link
    socket.drop()

    friend = visit(full_site, link, phone=True)
    expect(friend.page.locator(".lead")).to_have_text("Plain")
    friend.photograph("invite")
    friend.accept(link, "Bora")
    expect(friend.status).to_have_text(f"{HOSTILE} to play")
    watcher = visit(full_site, None).accept(link, "Cem")
    watcher.sees("You are watching")

    mark(host, 0)
    friend.page.reload()
    mark(friend, 3)
    expect(cells(watcher)).to_have_text(["X", "", "", "O", "", "", "", "", ""])
    expect(watcher.board.locator('[aria-disabled="false"]')).to_have_count(0)
    assert not friend.overflows()

    watcher.follow("Back to the room")
    people = watcher.page.locator(".people li")
    expect(people.filter(has_text=HOSTILE)).to_contain_text("Playing at Table 1")
    expect(people.filter(has_text="Cem")).to_contain_text("In the lounge")
    watcher.photograph("room")
    watcher.follow("Watch")

    friend.click("Resign")
    friend.click("Resign")
    expect(host.status).to_have_text("You won!By resignation")
    expect(watcher.status).to_contain_text(f"{HOSTILE} won")
    friend.click("Play again")
    friend.sees("Waiting for 1 more")
    host.click("Join the rematch")
    expect(host.status).to_have_text("Bora to play")

    [guild], bora = host.api.get("/users/@me/guilds").ok(), friend.api.get("/users/@me").ok()
    host.api.delete(f"/guilds/{guild['id']}/members/{bora['id']}").ok()
    friend.sees("What shall we play?")
    expect(friend.page.locator("#banner")).to_be_empty()
    expect(host.board.locator(".plate", has_text="Bora")).to_contain_text("removed")


def test_a_four_chair_lobby_seats_and_removes_bots_and_can_be_left(full_site, visit):
    host = visit(full_site, phone=True, locale="tr").open_table("okey", "friends")
    host.click("Bot ekle, 2. sandalye")
    host.click("Bot ekle, 3. sandalye")
    host.click("Kaldır, 2. sandalye")
    expect(host.button("Bot ekle, 2. sandalye")).to_be_visible()
    assert [player["position"] for player in host.table()["summary"]["players"]] == [1, 3]
    host.photograph("lobby-four")
    assert not host.overflows()

    host.follow("Odaya dön")
    host.sees("Bir masada yerin var.")
    host.sees("Masa 1 · oynuyor")
    host.photograph("room-four")
    host.follow("Masama dön")
    host.click("Masadan kalk")
    host.sees("Salonda")
    host.click("Odayı sil")
    host.click("Odayı sil")
    host.sees("Oynamak için oda gerekmez.")


def test_a_clock_counts_down_in_server_time_on_a_device_a_year_ahead(full_site, visit):
    guest = visit(full_site, None)
    guest.page.clock.set_system_time(datetime.now().replace(year=datetime.now().year + 1, day=1))
    guest.go().open_table("plain")
    clock = guest.page.get_by_role("timer")
    expect(clock).to_have_text(re.compile(r"^4:[45]\d$"))
    expect(clock).not_to_have_text(clock.inner_text())


def test_a_games_own_board_speaks_turkish_explains_refusals_and_keeps_its_store(full_site, visit):
    guest = visit(full_site, locale="tr")
    guest.sees("Ne oynayalım?")
    guest.open_table("drawn", name="Işıl Çağrı")
    expect(guest.page.get_by_role("heading", level=1)).to_have_text("XOX")
    expect(guest.page.locator("html")).to_have_attribute("lang", "tr")
    expect(guest.board.locator(".cells")).to_have_css("display", "grid")

    guest.button("1. kare .").press("Enter")
    expect(guest.board.locator(".cells")).to_contain_text("O")
    expect(guest.status).to_have_text("Sıra sende")
    guest.page.keyboard.press("Enter")
    expect(guest.toast).to_have_text("O kare dolu.")
    guest.photograph("refusal")

    guest.click("EN: English")
    expect(guest.status).to_have_text("Your turn")
    guest.page.goto(full_site.url)
    expect(guest.board).to_have_attribute("data-mounts", "3")
    guest.click("Resign")
    guest.click("Resign")
    guest.click("Play again")
    expect(guest.board).to_have_attribute("data-mounts", "1")


def test_a_games_own_lobby_needs_no_account_and_shows_the_same_board(full_site, visit):
    guest = visit(full_site)
    guest.follow("Open its own lobby")
    guest.click("Cell 5 .")
    guest.click("Move")
    guest.page.reload()
    guest.sees("Room B2")
    expect(guest.button("Cell 5 X")).to_be_visible()
    expect(guest.page.get_by_role("link", name="Sign in")).to_be_visible()


def test_a_bare_server_keeps_my_seat_through_a_restart_and_says_when_games_are_off(
    make_live, visit, outside_games
):
    config = {"plugins": {"enabled": ["web", "plain"]}, "tables": {"bot_delay_ms": 0}}
    server = make_live(config, env=outside_games)
    guest = visit(server).open_table("plain")
    expect(guest.page.locator("nav a")).to_have_text([re.compile("My account")])
    mark(guest)
    assert guest.await_turn()

    guest.excuse(OUTAGE)
    server.kill()
    guest.sees("Connection lost")
    guest.photograph("offline")
    server.start()
    expect(guest.page.locator("#banner")).to_be_empty()
    until(lambda: guest.table()["summary"]["players"][0]["connected"])
    expect(guest.page.locator("[data-version]")).to_have_attribute(
        "data-version", str(guest.table()["summary"]["version"])
    )
    mark(guest)
    expect(cells(guest).filter(has_text="X")).to_have_count(2)

    guest.excuse("status of 403")  # The log of the last move may still be on its way.
    server.admin.patch("/admin/instance/config", {"voice_room": {"games_enabled": False}}).ok()
    expect(guest.status).to_have_text("Game canceledGames were switched off")
    guest.page.reload()
    guest.sees("Table games are switched off on this server.")
    guest.photograph("off")
    for address in ("ranking", "replays", "forgot"):
        guest.go().sees("What shall we play?")
        guest.go(address).sees("There is no such page here.")


def test_home_counts_a_rooms_people_and_only_the_room_names_them(full_site, visit):
    room = full_site.room()
    ayse = visit(full_site, None).go()
    ayse.click("New room")
    ayse.fill("Name of the room", "Mine")
    ayse.fill("Your name", "Ayşe")
    ayse.click("Create the room")
    ayse.sees("Who is here")
    ayse.api.post(f"/invites/{room.invite}").ok()
    frames = []
    ayse.page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    ayse.go().page.reload()
    card = ayse.page.locator(f'.link-card[data-key="{room.channel}"]')
    expect(card).to_contain_text("1 here now")
    bora = room.enter("bora")
    expect(card).to_contain_text("2 here now")
    assert frames
    assert not any(bora.id in frame for frame in frames)

    card.click()
    ayse.sees("bora")
    bora.leave_voice()
    expect(ayse.page.get_by_text("bora")).to_have_count(0)
