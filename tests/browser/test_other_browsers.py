"""Games played with a real pointer in Firefox and in WebKit."""

import json
import os
from pathlib import Path

import pytest

from tests.browser.other_browsers import Firefox, WebKit
from tests.browser.racks import dealt, token
from tests.browser.screen_sizes import FAULTS
from tests.support.live import until

NOTE_ERRORS = """void (window.errors = [],
  ["error", "unhandledrejection", "securitypolicyviolation"]
  .forEach((type) => addEventListener(type, (event) =>
    errors.push(String(event.message ?? event.reason ?? event.violatedDirective)))))"""
# The middle of an element, once it is what a pointer would meet there.
MIDDLE = """(one) => {
  if (!one || one.getAnimations().length) return null;
  one.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = one.getBoundingClientRect();
  const point = [Math.round(x + width / 2), Math.round(y + height / 2)];
  return one.contains(document.elementFromPoint(...point)) ? point : null;
}"""


class Player:
    def __init__(self, browser):
        self.browser = browser

    def open_table(self, server, kind):
        self.browser.go("about:blank")
        self.browser.go(server.url)
        self.browser.evaluate(NOTE_ERRORS)
        self.click(f'.game-card[data-game="{kind}"]')
        self.click("dialog [value=bots]")
        self.sees(".status", "Your turn")
        assert self.browser.evaluate(f"({FAULTS})(false)") == []

    def click(self, selector):
        self.drag(selector)

    def drag(self, *selectors):
        first, *rest = (
            {"type": "pointerMove", "x": x, "y": y} for x, y in map(self._middle, selectors)
        )
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        self.browser.perform(
            [{"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}]
        )

    def sees(self, selector, text):
        until(lambda: text in (self.browser.evaluate(f"{query(selector)}?.textContent") or ""))

    def finish(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            file = f"{type(self.browser).__name__}-{name}.png"
            Path(folder, file).write_bytes(self.browser.screenshot())
        assert self.browser.evaluate("errors") == []

    def _middle(self, selector):
        return until(lambda: self.browser.evaluate(f"({MIDDLE})({query(selector)})"))


def query(selector):
    return f"document.querySelector({json.dumps(selector)})"


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_chess_and_okey_are_won_by_clicks_and_drags(engine, arrange, tmp_path):
    with engine.launch(tmp_path) as browser:
        player = Player(browser)
        # Black's only move is Kg8.
        player.open_table(arrange(fen="7k/8/5K2/8/8/8/8/Q7 w - - 0 1"), "chess")
        player.click('[data-cell="a1"]')
        player.click('[data-cell="a7"]')
        player.sees(".commentary", "h8–g8")
        player.drag('[data-cell="a7"]', '[data-cell="d7"]', '[data-cell="g7"]')
        player.sees(".status", "You won!Checkmate")
        player.click('[aria-label="Rules"]')
        player.sees(".rules-page", "Castling")
        player.finish("chess")

        rack = "R1 R2 R3 R4 K7 K8 K9 K10 Y3 Y4 Y5 Y11 B11 K11 B1"
        player.open_table(arrange(**dealt(rack)), "okey")
        spare = f'.slot:has([data-tile="{token("B1")}"])'
        player.drag(spare, ".of-near button", ".of-near button")
        player.sees("dialog", "Your rack is complete.")
        player.click("dialog .primary")
        player.sees(".status", "You won!")
        player.finish("okey")
