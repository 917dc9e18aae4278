"""The page's gateway socket: heartbeats, Resume, sleep, and networks that block it."""

from playwright.sync_api import expect

from tests.browser.gateway_socket import GatewaySocket
from tests.browser.generic_board import cells, mark
from tests.browser.visitors import PASSWORD

HEARTBEAT, IDENTIFY, VOICE_STATE, RESUME = 1, 2, 4, 6
# The server answers this path with a plain 404, as a proxy does that knows no WebSockets.
BLOCK_SOCKETS = """
WebSocket = class extends WebSocket {
  constructor(url) { super(sessionStorage.unblocked ? url : url.replace("gateway", "blocked")); }
};
"""
GO_HOME_BEFORE_JOINING = """
WebSocket = class extends WebSocket {
  send(text) {
    if (JSON.parse(text).op !== 4 || location.hash === "#/") return super.send(text);
    addEventListener("hashchange", () => setTimeout(() => super.send(text)), { once: true });
    location.hash = "#/";
  }
};
"""
SHOW_HOME_AGAIN = """() => new Promise((resolve) => {
  addEventListener("hashchange", () => setTimeout(resolve), { once: true });
  location.hash = "#";
})"""


def test_the_servers_request_for_a_heartbeat_is_answered_at_once(full_site, visit):
    guest = visit(full_site, None)
    socket = GatewaySocket(guest)
    guest.go().open_table("plain")
    assert socket.answer_to({"op": HEARTBEAT, "d": None}) == [HEARTBEAT]


def test_a_dropped_socket_resumes_its_session_and_its_place_in_the_room(full_site, visit):
    guest = visit(full_site, None)
    socket = GatewaySocket(guest)
    guest.go().open_table("plain")
    socket.drop()
    expect(guest.page.locator("#banner")).to_be_empty()
    mark(guest)
    assert [socket.ops_sent.count(op) for op in (IDENTIFY, RESUME, VOICE_STATE)] == [1, 1, 1]


def test_a_suspended_tab_catches_up_when_it_wakes_with_a_dead_socket(full_site, visit):
    host = visit(full_site, None, phone=True)
    socket = GatewaySocket(host)
    host.go().open_table("plain", "friends")
    friend = visit(full_site, None).accept(host.invite_link())
    mark(host, 0)

    # The socket stays open as far as the page can tell, but nothing more arrives on it.
    host.page.evaluate("gateway.onmessage = null")
    debugger = host.context.new_cdp_session(host.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    mark(friend, 4)
    debugger.send("Debugger.disable")
    sent = host.page.evaluate("""() => {
      const before = opsSent.length;
      document.dispatchEvent(new Event("visibilitychange"));
      return opsSent.slice(before);
    }""")
    assert sent == [HEARTBEAT]

    expect(cells(host).nth(4)).to_have_text("O")
    expect(host.page.locator("#banner")).to_be_empty()
    mark(host, 1)
    assert socket.ops_sent.count(IDENTIFY) == 1


def test_a_room_that_is_left_while_it_is_being_joined_is_not_stayed_in(full_site, visit):
    room = full_site.room()
    person = full_site.person(invite_code=room.invite)
    guest = visit(full_site, None).use_account(person)
    guest.page.add_init_script(GO_HOME_BEFORE_JOINING)
    guest.go(f"room/{room.channel}")
    heard = iter(lambda: room.owner.socket.event("VOICE_STATE_UPDATE"), None)
    places = (voice["channel_id"] for voice in heard if voice["user_id"] == person.id)
    assert [next(places), next(places)] == [room.channel, None]


def test_a_change_of_screen_does_not_spoil_a_table_that_is_being_opened(full_site, visit):
    guest = visit(full_site, None)
    socket = GatewaySocket(guest)

    def change_screen(route):
        guest.page.evaluate(SHOW_HOME_AGAIN)
        socket.catch_up()
        route.continue_()

    guest.page.route("**/table-games/T01", change_screen, times=1)
    guest.go().open_table("plain")
    mark(guest)


def test_an_account_with_too_many_sockets_is_told_so(full_site, visit):
    person = full_site.person("nil", email="nil@example.com", password=PASSWORD)
    for _ in range(16):
        person.connect()
    guest = visit(full_site, "signin")
    guest.sign_in("nil@example.com")
    guest.sees("Too many connections are open")
    person.socket.close()
    guest.sees("What shall we play?")


def test_blocked_websockets_are_named_and_the_guest_is_made_only_once(full_site, visit):
    guest = visit(full_site, None)
    guest.excuse("WebSocket connection")
    guest.page.add_init_script(BLOCK_SOCKETS)
    guest.go().page.locator('.game-card[data-game="plain"]').click()
    guest.click("Play against bots")
    expect(guest.page.locator("dialog .fault")).to_contain_text("blocks WebSockets")
    account = guest.api.get("/users/@me").ok()

    guest.page.reload()
    expect(guest.page.locator("#banner")).to_contain_text("blocks WebSockets")
    guest.page.locator('.game-card[data-game="plain"]').click()
    guest.page.evaluate("sessionStorage.unblocked = true")
    expect(guest.page.locator("#banner")).to_be_empty()
    guest.click("Play against bots")
    expect(guest.status).to_have_text("Your turn")
    assert guest.api.get("/users/@me").ok() == account
