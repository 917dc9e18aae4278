"""A call always shows, and outlasts what interrupts it."""

# The fixtures are imported, and so seem to be defined twice.
# ruff: noqa: F811

import pytest
from playwright.sync_api import expect

from tests.browser.calls import await_voices, join_call
from tests.browser.conftest import RANKING
from tests.browser.screen_sizes import assert_fits, assert_in_view
from tests.browser.test_audio import RELAY, TALK, browser, hosts, strangers, visit  # noqa: F401
from tests.support.live import until

# A track that the page stops itself fires no event, so the test fires what the system would.
END_MICROPHONE = """() => {
  microphones.at(-1).stop();
  microphones.at(-1).dispatchEvent(new Event("ended"));
}"""
REPORT_STATE = """(value) => {
  const [connection] = connections;
  Object.defineProperty(connection, "connectionState", { value, configurable: true });
  connection.dispatchEvent(new Event("connectionstatechange"));
}"""
COUNT_FROM_PAGE_LOAD = """() => {
  const read = RTCRtpReceiver.prototype.getSynchronizationSources;
  RTCRtpReceiver.prototype.getSynchronizationSources = function () {
    return read.call(this).map((each) => ({ ...each, timestamp: each.timestamp % 1e7 }));
  };
}"""


@pytest.fixture
def talkers(site, meet):
    both = meet("chess", site("chess", config=TALK), phone=True)
    for visitor in both:
        join_call(visitor)
    for visitor in both:
        await_voices(visitor, 1)
    return both


def line(visitor):
    return visitor.page.locator("#notices .call-line")


def test_others_see_a_call_and_its_microphone_shows_on_every_screen(site, meet):
    ayse, bora = meet("chess", site("chess", config=TALK), phone=True)
    join_call(ayse)
    expect(bora.button("Voice call")).to_have_accessible_description("1 in the call")
    bora.page.reload()
    expect(bora.button("Voice call")).to_have_text("1")
    bora.click("Voice call")
    bora.sees("In the call: Ayşe")
    ayse.page.locator(".chat-button").click()
    expect(ayse.page.get_by_label("Message")).to_be_visible()
    assert_fits(ayse, "call-and-chat")
    ayse.go("account")
    expect(line(ayse)).to_contain_text("Microphone on")
    assert_in_view(ayse, "call-account", ".call-line .button")
    ayse.click("Mute")
    assert not ayse.page.evaluate("microphones[0].enabled")
    ayse.click("Leave the call")
    expect(line(ayse)).to_be_hidden()
    assert ayse.page.evaluate("microphones[0].readyState") == "ended"
    expect(bora.page.locator("[data-key=call]")).to_have_text("")


def test_a_microphone_that_ends_is_taken_up_again_or_reported(talkers):
    ayse, bora = talkers
    ayse.page.evaluate(END_MICROPHONE)
    until(lambda: ayse.page.evaluate("connections[0].getSenders()[0].track === microphones[1]"))
    await_voices(bora, 1)
    ayse.click("Mute")
    ayse.page.evaluate("window.unplugged = true")
    ayse.page.evaluate(END_MICROPHONE)
    ayse.page.evaluate("window.unplugged = false")
    ayse.page.evaluate("navigator.mediaDevices.dispatchEvent(new Event('devicechange'))")
    until(lambda: ayse.page.evaluate("microphones.length") == 3)
    assert not ayse.page.evaluate("microphones[2].enabled")

    ayse.click("Mute")
    ayse.page.evaluate("Object.defineProperty(microphones[2], 'muted', { value: true }) && 0")
    expect(line(ayse)).to_contain_text("The microphone has stopped")
    assert_fits(ayse, "call-stopped")
    ayse.click("Try again")
    expect(line(ayse)).to_contain_text("Microphone on")
    await_voices(bora, 1)


def test_a_passing_disconnection_keeps_the_connection_and_a_failure_replaces_it(talkers):
    for visitor in talkers:
        visitor.page.evaluate(
            f"['disconnected', 'connected'].forEach((state) => ({REPORT_STATE})(state))"
        )
    for visitor in talkers:
        await_voices(visitor, 1)
        assert visitor.page.evaluate("connections.length") == 1
    for visitor in talkers:
        visitor.page.evaluate(REPORT_STATE, "failed")
    until(lambda: all(visitor.page.evaluate("connections.length") > 1 for visitor in talkers), 60)


def test_a_speaker_shows_where_timestamps_are_not_wall_time(talkers):
    ayse, _ = talkers
    ayse.page.evaluate(COUNT_FROM_PAGE_LOAD)
    mark = ayse.page.locator(".plate", has_text="Bora").locator(".call-mark")
    for state in ("in the call", "speaking"):
        until(lambda: mark.get_attribute("aria-label").endswith(state))  # noqa: B023


def test_a_ranked_game_says_that_it_splits_a_call_which_then_joins_again(site, visit):
    server = site("chess", "ranking", config={"plugins": {"audio": {}, "ranking": RANKING}})
    people = [server.person(name) for name in ("ayse", "bora")]
    for person in people:
        server.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
    ayse, bora = (visit(server, None).use_account(person) for person in people)
    ayse.go().page.locator(".game-card").click()
    ayse.page.get_by_label("Ranked").check()
    ayse.click("Play with friends")
    link = ayse.invite_link()
    cem = visit(server, None).accept(link, "Cem", sit=False)
    for visitor in (ayse, cem):
        join_call(visitor)
    await_voices(cem, 1)
    bora.accept(link)
    expect(cem.toast).to_contain_text("until their ranked game ends: ayse")
    expect(line(ayse)).to_contain_text("players only")
    await_voices(cem, 0)
    bora.click("Resign")
    bora.click("Resign")
    await_voices(cem, 1)
    expect(line(ayse)).not_to_contain_text("players only")


def test_a_tables_call_keeps_its_members_through_a_rematch(strangers):
    first, second = both = strangers(RELAY)
    for visitor in both:
        join_call(visitor)
    expect(first.button("Voice call")).to_have_text("2")
    first.click("Resign")
    first.click("Resign")
    first.click("Play again")
    expect(first.page.locator(".lobby")).to_be_visible()
    expect(first.button("Voice call")).to_have_text("2")
    second.page.locator("[data-key=again]").click()
    for visitor in both:
        expect(visitor.page.locator('.stage:not([data-state="ended"])')).to_be_visible()
        expect(visitor.button("Voice call")).to_have_text("2")
        expect(line(visitor)).to_contain_text("Microphone on")
