"""The second half of a double tap does not act on whatever the first put under the finger."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.cards import LEGAL, skip_pauses
from tests.browser.racks import laid, slot
from tests.browser.visitors import middle


class DoubleTap:
    """Two taps 200 ms apart by their own timestamps, however long the test waits between them."""

    def __init__(self, player):
        self.screen = player.context.new_cdp_session(player.page)
        self.at = time.time()
        player.page.evaluate("pauseBetweenTaps = 0")

    def tap(self, x, y):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": self.at}
            self.screen.send("Input.dispatchTouchEvent", event)
            self.at += 0.1


@pytest.mark.parametrize("device", ["finger", "mouse", "key"])
def test_a_double_tap_plays_one_card_even_if_the_turn_comes_straight_back(device, play):
    player = play("callbreak", phone=device == "finger")
    with player.moving():
        player.click("Bid 2")
    skip_pauses(player)
    legal = player.board.locator(LEGAL)
    player.page.evaluate("""() => {
      window.cardClicks = 0;
      document.querySelector(".board").addEventListener("click", (event) => {
        if (event.isTrusted) cardClicks++;
      });
    }""")
    legal.first.focus()
    spot, fingers = middle(legal.first), DoubleTap(player)
    presses = {
        "finger": lambda count: fingers.tap(*spot),
        "mouse": lambda count: (
            player.page.mouse.move(*spot),
            player.page.mouse.down(click_count=count),
            player.page.mouse.up(click_count=count),
        ),
        "key": lambda count: player.page.keyboard.down("Enter"),
    }
    with player.moving():
        presses[device](1)
    expect(legal.first).to_be_visible()
    presses[device](2)
    assert player.page.evaluate("cardClicks") == 1
    assert len(player.table()["game_view"]["hand"]) == 12


def test_a_double_tap_does_not_answer_the_dialog_that_it_opens(deal):
    position = {"melds": laid("R5 R6 R7"), "opened": ["sets", "sets", "none", "none"]}
    player = deal("okey101", "R8 K5 B9 Y12", phone=True, **position)
    slot(player, "R8").press("Enter")
    spot, fingers = middle(player.button("Discard")), DoubleTap(player)
    fingers.tap(*spot)
    # Where a dialog's buttons lie depends on the screen, so this one is put under the finger.
    accept = player.button("Discard anyway")
    x, y = middle(accept)
    shift = f"{spot[0] - x}px {spot[1] - y}px"
    player.page.locator("dialog").evaluate("(box, shift) => box.style.translate = shift", shift)
    fingers.tap(*spot)
    expect(accept).to_be_visible()
    with player.moving():
        accept.press("Enter")
