"""The page around the boards. Moves are made in scaffolded games, never on a real board."""

import re
from contextlib import closing
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser import scaffolds
from tests.plugins.mail.post_office import PostOffice
from tests.support.live import until

HOSTILE = '<img src=x onerror=alert(1)>"&'
PASSWORD = "a long password"
KEEP_SOCKET = """
WebSocket = class extends WebSocket { constructor(url) { super(url); window.gateway = this; } };
"""
RANKING = {
    "min_account_age_days": 0,
    "min_turns": 0,
    "placement_games": 1,
    "season_games": 1,
    "guild_games": 1,
    "page_cache_seconds": 0,
}


@pytest.fixture(scope="module")
def outside_games(tmp_path_factory):
    return scaffolds.install(tmp_path_factory.mktemp("games"))


@pytest.fixture(scope="module")
def post():
    with closing(PostOffice()) as office:
        yield office


@pytest.fixture
def server(site, outside_games, post):
    """Every plugin that the page knows of, at the real rate limits."""
    sections = {"mail": post.settings, "ranking": RANKING, "plain": {"slow": 300}}
    config = {"plugins": sections, "limits": {"scale": 1}}
    plugins = ("plain", "drawn", "chess", "okey", "ranking", "replays")
    return site(*plugins, config=config, env=outside_games)


def mark(visitor, cell=None):
    """Click a cell of the generic board, by default the first free one, and wait for the answer."""
    assert visitor.await_turn()
    version = visitor.version
    key = "" if cell is None else f'[data-key="cell {cell}"]'
    visitor.board.locator(f'{key}[aria-disabled="false"]').first.click()
    visitor.await_change(version)


def drop_socket(visitor):
    """Any code but 1000 and 1001 is a drop to the server."""
    with visitor.page.expect_websocket():
        visitor.page.evaluate("gateway.close(4999)")


def cells(visitor):
    return visitor.board.locator(".generic-grid button")


def sign_in(visitor, email, password=PASSWORD):
    visitor.fill("Email", email)
    visitor.fill("Password", password)
    visitor.click("Sign in")


def test_two_clicks_start_a_game_that_the_generic_board_plays_to_its_end(server, visit):
    guest = visit(server, phone=True)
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


def test_friends_meet_by_a_link_and_a_third_watches_while_names_stay_text(server, visit):
    host = visit(server, None)
    host.page.add_init_script(KEEP_SOCKET)
    host.go().open_table("plain", "friends", name=HOSTILE)
    link = host.invite_link()
    host.photograph("lobby")
    host.page.reload()
    assert host.invite_link() == link
    drop_socket(host)

    friend = visit(server, link, phone=True)
    friend.sees(f"{HOSTILE}’s room")
    friend.photograph("invite")
    friend.accept(link, "Bora")
    expect(friend.status).to_have_text(f"{HOSTILE} to play")
    watcher = visit(server, None).accept(link, "Cem")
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
    expect(host.board.locator(".plate", has_text="Bora")).to_contain_text("disconnected")


def test_a_four_chair_lobby_seats_and_removes_bots_and_can_be_left(server, visit):
    host = visit(server, phone=True, locale="tr").open_table("okey", "friends")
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
    host.sees("İlk oyununda senin için bir tane açılır.")


def test_a_clock_counts_down_in_server_time_on_a_device_a_year_ahead(server, visit):
    guest = visit(server, None)
    guest.page.clock.set_system_time(datetime.now().replace(year=datetime.now().year + 1, day=1))
    guest.go().open_table("plain")
    clock = guest.page.get_by_role("timer")
    expect(clock).to_have_text(re.compile(r"^4:[45]\d$"))
    expect(clock).not_to_have_text(clock.inner_text())


def test_a_games_own_board_speaks_turkish_explains_refusals_and_keeps_its_store(server, visit):
    guest = visit(server, locale="tr")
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

    guest.click("English")
    expect(guest.status).to_have_text("Your turn")
    guest.page.goto(server.url)
    expect(guest.board).to_have_attribute("data-mounts", "3")
    guest.click("Resign")
    guest.click("Resign")
    guest.click("Play again")
    expect(guest.board).to_have_attribute("data-mounts", "1")


def test_a_games_own_lobby_needs_no_account_and_shows_the_same_board(server, visit):
    guest = visit(server)
    guest.follow("Open its own lobby")
    guest.click("Cell 5 .")
    guest.click("Move")
    guest.page.reload()
    guest.sees("Room B2")
    expect(guest.button("Cell 5 X")).to_be_visible()
    expect(guest.page.get_by_role("link", name="Sign in")).to_be_visible()


def test_a_guest_keeps_the_account_verifies_it_and_resets_its_password(server, visit, post):
    guest = visit(server)
    guest.click("New room")
    guest.fill("Name of the room", "Çınaraltı")
    guest.click("Create the room")
    guest.sees("Who is here")
    guest.follow("My account")
    guest.fill("Email", "deniz@example.com")
    guest.fill("Password", PASSWORD)
    guest.photograph("account-guest")
    guest.click("Keep my account")
    guest.sees("Your email is not verified yet.")
    guest.photograph("account")

    until(lambda: post.letters)
    guest.go(post.take().link).sees("Your email is verified.")
    guest.page.reload()
    guest.sees("Your email is verified.")
    guest.follow("My account")
    guest.click("Sign out")
    guest.sees("What shall we play?")

    guest.follow("Sign in")
    guest.follow("Forgot your password?")
    guest.sees("Email me a link")
    guest.fill("Email", "deniz@example.com")
    guest.click("Email me a link")
    until(lambda: post.letters)
    guest.go(post.take().link).fill("New password", "another password")
    guest.photograph("reset")
    guest.click("Save")

    guest.excuse("status of 400")
    sign_in(guest, "deniz@example.com")
    guest.sees("Wrong email or password.")
    guest.photograph("signin")
    sign_in(guest, "deniz@example.com", "another password")
    guest.sees("Çınaraltı")
    guest.photograph("home-signed-in")


def test_a_ranked_game_shows_in_leagues_leaderboards_and_replays(server, visit):
    player = visit(server, "signin/new")
    player.fill("Your name", HOSTILE)
    player.fill("Email", "ece@example.com")
    player.fill("Password", PASSWORD)
    player.click("Create an account")
    player.follow("My account")
    player.fill("Date of birth", "1990-01-01")
    player.page.get_by_role("region", name="Leaderboards").get_by_role("button").click()
    expect(player.toast).to_have_text("Saved.")

    player.go().page.get_by_role("button", name="Plain").click()
    player.page.get_by_label("Ranked").check()
    expect(player.button("Play against bots")).to_be_disabled()
    player.excuse("status of 403")
    player.click("Play with friends")
    player.sees("Ranked tables need a verified email address.")
    player.photograph("opening-ranked")
    server.admin.patch(
        f"/admin/users/{player.api.get('/users/@me').ok()['id']}", {"verified": True}
    )
    player.click("Play with friends")

    code = player.invite_link().split("/")[-2]
    rival = server.person("rival", invite_code=code, date_of_birth="1990-01-01")
    server.admin.patch(f"/admin/users/{rival.id}", {"verified": True}).ok()
    path = player.table_path
    rival.connect()
    rival.socket.send({"op": 4, "d": {"channel_id": path.split("/")[2]}})
    connection = rival.socket.event("VOICE_SERVER_UPDATE")["connection_id"]
    rival.put(f"{path}/players/@me", {"position": 3, "connection_id": connection}).ok()
    for mine, theirs in ((0, 3), (1, 4)):
        mark(player, mine)
        version = player.table()["summary"]["version"]
        action = {"type": "mark", "cell": theirs}
        rival.post(f"{path}/actions", {"version": version, "action": action}).ok()
    mark(player, 2)
    until(lambda: player.api.get("/users/@me/table-game-ratings").ok()["ratings"])

    player.follow("Ranking")
    player.sees("1 won · 0 drawn · 0 lost")
    for board in ("Season leaderboard", "Room leaderboard"):
        names = player.page.get_by_role("region", name=board).get_by_role("rowheader")
        expect(names.locator("bdi")).to_have_text([HOSTILE, "rival"])
    player.photograph("ranking")
    player.page.get_by_label("Last week").check()
    player.sees("Nobody has played enough")

    player.follow("Replays")
    player.sees("With rival")
    player.photograph("replays")
    player.follow("You won!")
    expect(cells(player)).to_have_text([""] * 9)
    player.click("Step forward")
    player.page.keyboard.press("ArrowRight")
    expect(cells(player)).to_have_text(["X", "", "", "O", "", "", "", "", ""])
    player.photograph("replay")
    player.click("To the end")
    expect(player.status).to_have_text("You won!Three in a row")
    expect(player.button("Download")).to_have_count(0)


def test_a_replay_downloads_in_its_games_notation(server, play):
    guest = play("chess", server)
    guest.click("Resign")
    guest.click("Resign")
    expect(guest.status).to_contain_text("Bot won")
    guest.follow("Replays")
    guest.follow("With Bot")
    with guest.page.expect_download() as download:
        guest.click("Download")
    assert re.fullmatch(r"chess-\d+\.pgn", download.value.suggested_filename)
    assert '"Ayşe"]' in download.value.path().read_text(encoding="utf-8")


def test_a_bare_server_keeps_my_seat_through_a_restart_and_says_when_games_are_off(
    make_live, visit, outside_games
):
    config = {"plugins": {"enabled": ["web", "plain"]}, "tables": {"bot_delay_ms": 0}}
    server = make_live(config, env=outside_games)
    guest = visit(server).open_table("plain")
    expect(guest.page.locator("nav a")).to_have_text([re.compile("My account")])
    mark(guest)
    assert guest.await_turn()

    guest.excuse("ERR_CONNECTION|WebSocket connection")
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

    server.admin.patch("/admin/instance/config", {"voice_room": {"games_enabled": False}}).ok()
    expect(guest.status).to_have_text("Game canceledGames were switched off")
    guest.page.reload()
    guest.sees("Table games are switched off on this server.")
    guest.photograph("off")
    for address in ("ranking", "replays", "forgot"):
        guest.go().sees("What shall we play?")
        guest.go(address).sees("There is no such page here.")
