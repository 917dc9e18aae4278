"""The page by keyboard alone, and as axe-core judges it."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import GAMES
from tests.browser.generic_board import cells
from tests.support.node_packages import node_package

SERIOUS_FAULTS = """async () => {
  // A card shows "A♠" and is named "Ace of spades". WCAG's rule on labels exempts such symbols.
  axe.configure({ rules: [{ id: "label-content-name-mismatch", selector: ":not(.board *)" }] });
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""


@pytest.fixture
def audit():
    """`audit(visitor, text)` checks the screen once it shows the text. A finding fails the test."""
    axe = (node_package("axe-core") / "axe.min.js").read_text(encoding="utf-8")
    found = []

    def check(visitor, text):
        visitor.sees(text)
        if not visitor.page.evaluate("'axe' in window"):
            visitor.page.evaluate(f"() => {{ {axe} }}")
        found.extend(f"{text}: {fault}" for fault in visitor.page.evaluate(SERIOUS_FAULTS))

    yield check
    assert not found, "\n".join(found)


def tab_to(visitor, target):
    """Press Tab until this element has the focus, which must be drawn."""
    expect(target).to_be_visible()
    for _ in range(40):
        if target.evaluate("(element) => element.matches(':focus-visible')"):
            return
        visitor.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def press(visitor, target):
    tab_to(visitor, target)
    visitor.page.keyboard.press("Enter")


def test_axe_finds_nothing_serious_on_any_screen(full_site, visit, audit):
    guest = visit(full_site, phone=True)
    audit(guest, "What shall we play?")
    audit(guest.go("signin"), "Forgot your password?")
    audit(guest.go("signin/new"), "Your name")
    audit(guest.go("forgot"), "Email me a link")
    guest.go().page.locator('.game-card[data-game="plain"]').click()
    audit(guest, "Play with friends")
    guest.fill("Your name", "Ayşe")
    guest.click("Play with friends")
    audit(guest, "This address works only on this computer.")
    guest.click("Start now with bots")
    audit(guest, "Your turn")
    guest.click("Ayşe")
    audit(guest, "No league yet.")
    guest.click("Close")
    guest.click("Resign")
    guest.click("Resign")
    audit(guest, "Play again")
    guest.follow("Back to the room")
    audit(guest, "Who is here")
    audit(guest.go("account"), "Hide me from leaderboards")
    audit(guest.go("ranking"), "Nobody is listed.")
    audit(guest.go("replays"), "With Bot")
    guest.follow("With Bot")
    audit(guest, "0 / ")


@pytest.mark.parametrize("kind", GAMES)
def test_axe_finds_nothing_serious_on_a_board(site, play, audit, kind):
    audit(play(kind, site(*GAMES), phone=True), "Your turn")


def test_a_game_is_opened_played_and_looked_back_on_by_keyboard(full_site, visit):
    guest = visit(full_site)
    page = guest.page
    card = page.locator('.game-card[data-game="plain"]')
    press(guest, card)
    expect(page.locator("dialog[open]")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(card).to_be_focused()
    page.keyboard.press("Enter")
    tab_to(guest, page.get_by_role("radio", name="Normal"))
    page.keyboard.press("ArrowRight")
    press(guest, guest.button("Play with friends"))
    press(guest, guest.button("Add bot, chair 3"))

    with guest.moving():
        expect(cells(guest).nth(4)).to_have_attribute("aria-disabled", "false")
        press(guest, cells(guest).nth(4))
    assert guest.await_turn()
    expect(cells(guest).nth(4)).to_be_focused()
    assert guest.table()["summary"]["speed"] == "slow"
    press(guest, guest.button("Resign"))
    press(guest, page.locator("dialog").get_by_role("button", name="Resign"))
    press(guest, page.locator("main").get_by_role("link", name="Replays"))
    press(guest, page.get_by_role("link", name="With Bot"))
    press(guest, guest.button("Step forward"))
    expect(cells(guest).nth(4)).to_have_text("X")
