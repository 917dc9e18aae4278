"""People at browsers."""

import copy
import json
import os
import re
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urldefrag

from playwright.sync_api import expect

from oyunhane.kernel.testing.clients import Caller

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
SEEDED = (sys.executable, "-P", Path(__file__).with_name("seeded_server.py"))
PATIENCE_MS = 60_000
PASSWORD = "a long password"
HOSTILE = '<img src=x onerror=alert(1)>"&'
# What Chromium notes of the requests and sockets that a server's restart cuts off.
OUTAGE = "WebSocket|net::ERR_|status of 503"
# A read is refused if the visitor leaves the room while it is on its way, and a request to watch
# if they sit down. The page drops both.
OVERTAKEN = re.compile(r"status of (400 .*[?&]connection_id=|409 .*/spectators/@me)")
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`policy violation: ${event.violatedDirective} ${event.blockedURI}`));
"""
# A test taps faster than a person, and the page would ignore such a tap as half of a double one.
PAUSE_BETWEEN_TAPS = """{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  let paused = 0;
  window.pauseBetweenTaps = 1000;
  addEventListener("pointerdown", () => (paused += pauseBetweenTaps), true);
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() { return get.call(this) + paused; },
  });
}"""
STEP_FORWARD = """(steps) => {
  while (steps--) dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
}"""
SETTLE = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""

expect.set_options(timeout=PATIENCE_MS)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Visitor:
    """One browser profile with one page. `faults` holds its console errors and exceptions."""

    def __init__(self, browser, server, *, phone=False, locale="en-GB"):
        self.server = server
        self.faults = []
        self._excused = []
        self.context = browser.new_context(
            locale=locale, reduced_motion="reduce", **(PHONE if phone else DESKTOP)
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(REPORT_VIOLATIONS)
        self.context.add_init_script(PAUSE_BETWEEN_TAPS)
        self.context.on("console", self._hear)
        self.context.on(
            "weberror",
            lambda raised: self.faults.append(
                raised.error.stack or f"{raised.error.name}: {raised.error}"
            ),
        )
        self.page = self.context.new_page()

    def go(self, address=""):
        """Open a whole URL, or what follows `#/`."""
        whole = address.startswith("http")
        self.page.goto(address if whole else f"{self.server.url}/#/{address}")
        return self

    def new_tab(self):
        """The same browser profile, with another page."""
        tab = copy.copy(self)
        tab.page = self.context.new_page()
        return tab

    def use_account(self, person):
        """Be signed in as this person from the first page on."""
        token = json.dumps(json.dumps(person.credential))
        self.context.add_init_script(
            f"if (!localStorage.length) localStorage.setItem('oyunhane.token', {token})"
        )
        return self

    def rotate(self):
        """Turn the phone, and wait until the page has been laid out again."""
        size = self.page.viewport_size
        self.page.set_viewport_size({"width": size["height"], "height": size["width"]})
        self.page.evaluate(SETTLE)

    def excuse(self, pattern):
        """Allow console errors that match, such as Chromium's note of a refused request."""
        self._excused.append(re.compile(pattern))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        """Click a button by its accessible name, in the open dialog if there is one."""
        scope = self.page.locator("body:not(:has(dialog[open])), dialog[open]").last
        idle = self.page.locator(':not([aria-busy="true"])')
        scope.get_by_role("button", name=name, exact=True).and_(idle).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def flick(self, source, target):
        """Drag with a finger. The events carry their times, so it is as quick on a busy machine."""
        screen = self.context.new_cdp_session(self.page)
        (x, y), (end_x, end_y) = middle(source), middle(target)
        way = [[{"x": x + (end_x - x) * part, "y": y + (end_y - y) * part}] for part in (0, 0.5, 1)]
        events = zip(("Start", "Move", "Move", "End"), [*way, []], strict=True)
        began = time.time()
        for frame, (kind, points) in enumerate(events):
            event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": began + frame / 60}
            screen.send("Input.dispatchTouchEvent", event)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sign_in(self, email, password=PASSWORD):
        """Fill in and send the sign-in screen's form."""
        self.fill("Email", email)
        self.fill("Password", password)
        self.click("Sign in")

    def open_table(self, kind, company="bots", *, name=None, speed="slow", way=None):
        """From the home page. `company` is `bots` or `friends`. It works in either language."""
        self.page.locator(f'.game-card[data-game="{kind}"]').click()
        if name:
            self.page.locator("dialog [name=name]").fill(name)
        if way:
            self.page.locator(f"dialog [name=way][value={way}]").check()
        if speed:  # It may be folded away.
            self.page.locator(f"dialog [name=speed][value={speed}]").dispatch_event("click")
        self.page.locator(f"dialog [value={company}]").click()
        expect(self.page.locator(".lobby" if company == "friends" else ".stage")).to_be_visible()
        return self

    def invite_link(self):
        """The link that a lobby shows."""
        return self.page.locator(".share input").input_value()

    def accept(self, link, name=None, *, sit=True):
        """Follow an invite, and take the first free chair if it leads to a lobby."""
        self.go(link)
        if name:
            self.page.locator("[name=name]").fill(name)
        self.page.locator(".notice form button").click()
        expect(self.page).to_have_url(re.compile("#/room/"))
        self.page.locator(".lobby, .stage, .tables, .notice").wait_for()
        chairs = self.page.locator(".lobby.unseated .chair .button")
        if sit and chairs.count():
            chairs.first.click()
            expect(self.page.locator(".lobby.unseated")).to_have_count(0)
        return self

    @property
    def board(self):
        return self.page.locator(".board")

    @property
    def status(self):
        """The line above the board: whose turn it is, or how the game ended."""
        return self.page.locator(".status")

    @property
    def notice(self):
        """The line beside the status."""
        return self.page.locator(".table-notice")

    def plate(self, position):
        return self.page.locator(f'.plate[data-position="{position}"]')

    @property
    def toast(self):
        return self.page.locator("#toast")

    def await_turn(self):
        """Wait until this player may move, and return True, or the game ends, and return False."""
        stage = self.page.locator('.stage:is([data-state="mine"], [data-state="ended"])')
        return stage.get_attribute("data-state") == "mine"

    @property
    def version(self):
        """The version of the table that the board shows."""
        return int(self.page.locator("[data-version]").get_attribute("data-version"))

    def await_change(self, version):
        """Wait until the board shows a later version than this one."""
        self.page.locator(f'[data-version]:not([data-version="{version}"])').wait_for()

    @contextmanager
    def moving(self):
        """Wait for the turn, and afterwards until the board shows that the move was taken."""
        assert self.await_turn()
        version = self.version
        yield
        self.await_change(version)

    def look_back(self, name):
        """From an ended table, draw every step of its replay, which must end as the game did."""
        ending = self.status.text_content()
        self.follow("Replays")
        self.page.locator(".link-card").click()
        expect(self.button("Step forward")).to_be_visible()
        steps = int(self.page.get_by_role("slider").get_attribute("max"))
        self.page.evaluate(STEP_FORWARD, steps // 2)
        expect(self.page.locator(".stage")).to_have_attribute("data-state", "theirs")
        self.photograph(f"{name}-replay")
        self.page.evaluate(STEP_FORWARD, steps - steps // 2)
        expect(self.status).to_have_text(ending)
        assert not self.overflows()

    @property
    def api(self):
        """A REST client with this visitor's token."""
        token = self.page.evaluate("localStorage.getItem('oyunhane.token')")
        return Caller(self.server, json.loads(token))

    @property
    def table_path(self):
        _, _, channel, slot = urldefrag(self.page.url).fragment.split("/")
        return f"/channels/{channel}/table-games/{slot}"

    def table(self):
        """The table view that the server has for this visitor."""
        return self.api.get(self.table_path).ok()

    def legal(self):
        return self.api.get(f"{self.table_path}/actions").ok()["actions"]

    def overflows(self):
        """Whether the page is wider than the screen."""
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") > width

    def photograph(self, name):
        """With SCREENSHOTS set to a folder, save the page there at both sizes."""
        if folder := os.environ.get("SCREENSHOTS"):
            own = self.page.viewport_size
            for size, device in {"phone": PHONE, "desktop": DESKTOP}.items():
                self.page.set_viewport_size(device["viewport"])
                self.page.screenshot(path=Path(folder, f"{name}-{size}.png"), full_page=True)
            self.page.set_viewport_size(own)

    def _hear(self, message):
        if message.type != "error" or any(p.search(message.text) for p in self._excused):
            return
        fault = f"{message.text} at {message.location['url']}"
        if not OVERTAKEN.search(fault):
            self.faults.append(fault)
