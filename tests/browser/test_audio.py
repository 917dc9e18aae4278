"""Calls between real browsers, judged by the sound that arrives."""

import re
import socket
import subprocess
from contextlib import ExitStack
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import calls, relays
from tests.browser.calls import await_voices, join_call, open_connections, signals_sent
from tests.browser.conftest import QUIET
from tests.browser.moves import Seats
from tests.browser.racks import dealt, tokens
from tests.browser.screen_sizes import assert_fits
from tests.browser.visitors import OUTAGE
from tests.support.cluster import running_backends
from tests.support.live import needed, until
from tests.support.world import settings

TALK = {"plugins": {"chat": {}, "audio": {}}}
CHESS = {"plugins": {"enabled": ["web", "chess"], "audio": {}}}
RELAY = {"turn_urls": [f"turn:{relays.PUBLIC}:3478"], "turn_secret": relays.SECRET}
RELAY_ONLY = {"plugins": {"audio": RELAY | {"relay_only": True}}}
# On a wide screen, this request follows the last module that a table loads by itself.
HAS_READ_THE_LOG = "performance.getEntries().some(({ name }) => name.includes('/log?'))"


@pytest.fixture(scope="module")
def hosts():
    with relays.hosts() as network:
        yield network


@pytest.fixture(scope="module")
def browser(hosts, tmp_path_factory):
    path = needed("chromium", "chromium-browser")
    flags = [*QUIET, *calls.flags(tmp_path_factory.mktemp("microphone"))]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def visit(visit):
    def recording(server, address="", **device):
        visitor = visit(server, None, **device)
        visitor.context.add_init_script(calls.RECORD)
        return visitor if address is None else visitor.go(address)

    return recording


def user_id(visitor):
    return visitor.api.get("/users/@me").ok()["id"]


def test_four_play_a_hand_while_talking_and_typing_and_sound_stops_when_it_must(arrange, gather):
    rack = "Y1 Y4 Y7 Y10 Y13 B2 B8 B11 K3 K6 K9 K12 R1 R5 R9"
    server = arrange(config=TALK, **dealt(rack, pile=tokens("R11 R12 R13 R2 R3")))
    ayse, bora, cem, defne = four = gather(server, "okey", 4, phone=True)
    for visitor in four:
        expect(visitor.board).to_be_visible()
        visitor.click("Voice call")
        visitor.sees("can learn your IP address")
        assert (open_connections(visitor), signals_sent(visitor)) == (0, [])
    for visitor in four:
        visitor.button("Join").evaluate("(button) => button.click()")
    for visitor in four:
        await_voices(visitor, 3)
    assert_fits(ayse, "call")
    mark = ayse.page.locator(".plate", has_text="Bora").locator(".call-mark")
    until(lambda: mark.get_attribute("aria-label").endswith("speaking"))

    bora.click("Mute")
    expect(mark).to_have_accessible_name("Voice call: muted")
    await_voices(ayse, 2)
    bora.click("Mute")
    mark.click()
    ayse.page.get_by_label("Volume of Bora").fill("0")
    ayse.photograph("call-dialog")
    ayse.page.keyboard.press("Escape")
    expect(mark).to_have_accessible_name("Voice call: turned down")

    cem.page.locator(".chat-button").click()
    cem.page.get_by_label("Message").fill("Sesim geliyor mu?")
    cem.page.get_by_label("Message").press("Enter")
    expect(defne.page.locator(".chat-button")).to_have_accessible_name("Chat, 1 unread")
    Seats(*four).play_until(lambda table: False)
    expect(defne.page.locator(".stage")).to_have_attribute("data-state", "ended")
    await_voices(defne, 3)

    cem.api.put(f"/users/@me/blocks/{user_id(defne)}").ok()
    for visitor, count in ((cem, 2), (defne, 2)):
        await_voices(visitor, count)
    guild = ayse.api.get("/users/@me/guilds").ok()[0]["id"]
    # A client that ignores the server is cut by the others all the same.
    bora.page.evaluate(
        "RTCPeerConnection.prototype.close = MediaStreamTrack.prototype.stop = () => {}"
    )
    bora.excuse("403")
    ayse.api.delete(f"/guilds/{guild}/members/{user_id(bora)}").ok()
    for visitor, count in ((ayse, 2), (cem, 1), (defne, 1)):
        await_voices(visitor, count)
        assert open_connections(visitor) == count


def test_the_open_dialog_takes_a_peers_new_name(site, meet):
    ayse, bora = meet("chess", site("chess", config=TALK))
    for visitor in (ayse, bora):
        join_call(visitor)
    ayse.click("Voice call")
    expect(ayse.page.get_by_label("Volume of Bora")).to_be_visible()
    bora.api.patch("/users/@me", {"global_name": "Işıl"}).ok()
    expect(ayse.page.locator(".call-person bdi")).to_have_text("Işıl")
    expect(ayse.page.get_by_label("Volume of Işıl")).to_be_visible()


def test_a_call_comes_back_after_a_reload_a_restart_and_a_move_to_another_node(
    browser, make_live, meet
):
    with ExitStack() as stack:
        backends = stack.enter_context(running_backends())
        store = stack.enter_context(backends.store())
        server = make_live(settings(CHESS, store.config))
        both = meet("chess", server)
        for visitor in both:
            visitor.excuse(OUTAGE)
            join_call(visitor)

        def await_new_call(than):
            for visitor, made in zip(both, than, strict=True):
                until(lambda: visitor.page.evaluate("connections.length") > made, 60)  # noqa: B023
                await_voices(visitor, 1)
            return [visitor.page.evaluate("connections.length") for visitor in both]

        made = await_new_call([0, 0])
        both[0].page.reload()
        made = await_new_call([0, made[1]])

        # The node that takes the address finds the call in Redis, and the browsers stay connected.
        server.restart()
        for visitor in both:
            visitor.click("Mute")
        for visitor in both:
            expect(visitor.page.get_by_label("Voice call: muted")).to_have_count(2)
        for visitor in both:
            visitor.click("Mute")
        for visitor in both:
            await_voices(visitor, 1)

        # With nothing left in scratch, as after any restart of a single process, it is made anew.
        made = [visitor.page.evaluate("connections.length") for visitor in both]
        server.kill()
        store.empty_redis()
        server.start()
        await_new_call(made)
        server.kill()


@pytest.fixture
def network(hosts):
    return relays.required(hosts)


@pytest.fixture
def strangers(site, visit):
    """`strangers(section)` is two guests at a hall's table, with that `[plugins.audio]`."""

    def start(audio):
        server = site("chess", config={"plugins": {"lobby": {}, "audio": audio}})
        both = [visit(server, phone=True) for _ in range(2)]
        for visitor in both:
            visitor.click("Quick match: Chess")
        for visitor in both:
            expect(visitor.board).to_be_visible()
        return both

    return start


def assert_relayed(both):
    for visitor in both:
        await_voices(visitor, 1)
        sent = "".join(each["data"] for each in signals_sent(visitor))
        assert set(re.findall(r" (\S+) \d+ typ (\w+)", sent)) == {(relays.PUBLIC, "relay")}
        assert relays.BROWSERS not in sent


def test_strangers_talk_through_coturn_behind_a_nat(network, strangers, tmp_path):
    with network.coturn(tmp_path):
        both = strangers(RELAY)
        for visitor in both:
            visitor.click("Voice call")
            visitor.sees("hides your IP address")
            visitor.click("Join")
        assert_relayed(both)


def test_with_no_relay_a_hall_says_why_it_has_no_call(strangers):
    guest, _ = strangers({})
    guest.click("Voice call")
    guest.sees("it has no relay")
    guest.photograph("call-no-relay")
    expect(guest.button("Join")).to_have_count(0)


def test_friends_behind_a_router_that_drops_udp_talk_over_tcp(network, site, meet, tmp_path):
    with network.coturn(tmp_path), network.without_udp():
        both = meet("chess", site("chess", config=RELAY_ONLY))
        for visitor in both:
            join_call(visitor)
        assert_relayed(both)


def test_a_promise_to_hide_an_address_outlasts_the_setting(network, make_live, meet):
    server = make_live(settings(CHESS, RELAY_ONLY))
    both = meet("chess", server)
    for visitor in both:
        visitor.excuse(OUTAGE)
        # A page that a restart robs of a module loads anew, and would read the new setting.
        until(partial(visitor.page.evaluate, HAS_READ_THE_LOG), 60)
    server.restart({"plugins": {"audio": {"relay_only": False}}})
    for visitor in both:
        join_call(visitor)
    until(lambda: open_connections(both[0]), 60)
    assert both[0].page.evaluate("connections[0].getConfiguration().iceTransportPolicy") == "relay"


def test_the_page_says_that_a_call_failed_and_the_game_goes_on(network, site, meet, tmp_path):
    # With only its public address, coturn refuses to relay between two of its own clients.
    mistake = {"uncomment": ["static-auth-secret"], "more": [f"external-ip={relays.PUBLIC}"]}
    with network.coturn(tmp_path, **mistake):
        both = meet("chess", site("chess", config=RELAY_ONLY))
        for visitor in both:
            join_call(visitor)
        expect(both[0].toast).to_contain_text("cannot reach Bora")
        assert any(" typ relay" in each["data"] for each in signals_sent(both[0]))
        assert next(visitor for visitor in both if visitor.legal()).await_turn()


def relay_to(peer):
    """What coturn's own client prints when it asks the relay to reach this address."""
    options = f"-W {relays.SECRET} -u ayse -e {peer} -n 1 -c {relays.PUBLIC}".split()
    command = [needed("turnutils_uclient"), *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=30).stdout


def test_the_example_relays_to_a_public_address_and_into_no_private_network(network, tmp_path):
    with network.coturn(tmp_path):
        assert "error 403" in relay_to("10.0.0.1")
        assert "Total lost packets" in relay_to(relays.BROWSERS)


def test_the_example_admits_nobody_until_it_has_a_secret(network, tmp_path):
    with network.coturn(tmp_path, uncomment=["external-ip"]):
        assert "Cannot complete Allocation" in relay_to(relays.BROWSERS)


def test_the_example_answers_a_stranger_with_little_more_than_they_sent(network, tmp_path):
    binding, old_binding = (
        b"\0\1\0\0" + cookie + bytes(12) for cookie in (b"!\x12\xa4B", bytes(4))
    )
    with network.coturn(tmp_path), socket.socket(type=socket.SOCK_DGRAM) as client:
        client.settimeout(10)
        for request in (old_binding, binding):
            client.sendto(request, (relays.PUBLIC, 3478))
        answer = client.recv(1500)
    assert answer[4:20] == binding[4:]
    assert len(answer) <= 2 * len(binding)


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "only over HTTPS"),
        (
            "navigator.mediaDevices.getUserMedia = () =>"
            " Promise.reject(new DOMException('', 'NotFoundError'))",
            "No microphone",
        ),
    ],
)
def test_the_page_says_why_there_is_no_microphone(site, play, script, said):
    guest = play("chess", site("chess", config=TALK))
    guest.page.evaluate(f"() => {{ {script} }}")
    guest.click("Voice call")
    guest.click("Join")
    expect(guest.toast).to_contain_text(said)
    assert all(frame["op"] != 64 for frame in guest.page.evaluate("sentFrames"))
