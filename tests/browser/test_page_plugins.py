"""The screens and panels that plugins add."""

import pytest
from playwright.sync_api import expect

from tests.browser import page_plugins
from tests.browser.generic_board import mark


@pytest.fixture(scope="module")
def with_plugins(site, outside_games, tmp_path_factory):
    own = page_plugins.install(tmp_path_factory.mktemp("plugins"))
    env = {"PYTHONPATH": f"{own['PYTHONPATH']}:{outside_games['PYTHONPATH']}"}
    return lambda *names: site("plain", *names, env=env)


def panel(visitor, place):
    return visitor.page.locator(f'.panel[data-plugin="probe"][data-place="{place}"] b')


def loaded(visitor, plugin):
    urls = visitor.page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    return {url.rpartition("/")[2] for url in urls if f"/web/plugins/{plugin}/" in url}


def test_the_manuals_plugin_loads_its_code_words_and_styles_when_first_used(with_plugins, visit):
    guest = visit(with_plugins("notes", "probe"), "notes")
    guest.sees("Sign in to see this page.")
    guest.go().sees("What shall we play?")
    assert loaded(guest, "notes") == {"page.js"}

    guest.open_table("plain", name="Ayşe").fill("A note for Ayşe", "Mind the corners")
    guest.follow("Notes")
    expect(guest.page.get_by_role("link", name="Notes")).to_have_attribute("aria-current", "page")
    guest.click("TR: Türkçe")
    note = guest.page.get_by_label("Ayşe için bir not")
    expect(note).to_have_value("Mind the corners")
    expect(note).to_have_attribute("maxlength", "80")
    expect(note).to_have_css("font-style", "italic")


def test_a_plugin_can_sign_in_a_guest_use_the_gateway_and_seat_them(with_plugins, visit):
    server = with_plugins("notes", "probe")
    host = visit(server).open_table("plain", "friends", name="Ayşe")
    code, channel = host.invite_link().split("/")[-2], host.table_path.split("/")[2]
    guest = visit(server)
    expect(panel(guest, "home")).to_be_visible()
    assert guest.page.evaluate("probe.send(4, {})") is False
    name = guest.page.evaluate(
        """async ([code, channel]) => {
          await probe.ensureAccount("Bora");
          probe.send(4, { channel_id: "1" });
          await probe.api("POST", `/invites/${code}`);
          await probe.goToTable(channel, "T01", 3);
          return probe.ready.user.global_name;
        }""",
        [code, channel],
    )
    expect(guest.status).to_have_text("Ayşe to play")
    assert (name, guest.page.evaluate("heard")) == ("Bora", ["READY", "VOICE_STATE_ERROR"])
    mark(host, 4)
    assert guest.await_turn()
    assert guest.page.evaluate("pages.plate.table.game_view.board") == "....X...."


def test_every_place_shows_a_panel_beside_plugins_that_fail_in_every_way(with_plugins, visit):
    guest = visit(with_plugins("unparsable", "faulty", "probe"), "signin")
    for place in ("menu", "signin"):
        expect(panel(guest, place)).to_be_visible()
    guest.go().page.locator(".game-card").click()
    guest.page.get_by_label("Slow").check()
    expect(panel(guest, "opening")).to_be_visible()
    assert guest.page.evaluate("pages.opening.terms")["speed"] == "slow"
    guest.fill("Your name", "Ayşe")
    guest.click("Play with friends")
    expect(panel(guest, "waiting")).to_be_visible()
    assert guest.page.evaluate("pages.opening.signal.aborted")

    guest.click("Start now with bots")
    mark(guest)
    assert guest.await_turn()  # Otherwise the bot's move could cross the resignation.
    expect(panel(guest, "table")).to_be_visible()
    expect(panel(guest, "plate")).to_have_text(["#1", "#3"])
    guest.click("Ayşe")
    expect(panel(guest, "person")).to_be_visible()
    guest.click("Close")
    guest.click("Resign")
    guest.click("Resign")
    expect(panel(guest, "result")).to_be_visible()
    expect(guest.page.get_by_text("Half drawn")).to_have_count(0)
    guest.follow("Back to the room")
    expect(panel(guest, "room")).to_be_visible()
    guest.go("faulty").sees("This page could not be shown.")
    guest.follow("My account")
    expect(panel(guest, "account")).to_be_visible()

    assert any("on purpose" in fault for fault in guest.faults)
    expected = ("on purpose", "missing.js", "SyntaxError")
    guest.faults[:] = [each for each in guest.faults if each and not any(map(each.count, expected))]


def test_a_plugins_screen_plays_a_board_and_keeps_its_own_address(with_plugins, visit):
    guest = visit(with_plugins("drawn", "probe"), "practice")
    guest.click("Cell 5 .")
    expect(guest.button("Cell 5 X")).to_be_visible()
    assert guest.page.url.endswith("/#/practice/cell/4")
