"""Browsers that refuse storage or a wake lock, or want their icons as PNG."""

import pytest
from playwright.sync_api import expect

from tests.plugins.web.test_branding import picture

BLOCKED = """
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {
    configurable: true,
    get() { throw new DOMException("Access is denied.", "SecurityError"); },
  });
"""
FULL = """
Storage.prototype.setItem = () => { throw new DOMException("Full.", "QuotaExceededError"); };
"""
# Like Safari's, it needs a tap, here one on the status.
WAKE_LOCK = """
window.locks = [];
window.refusals = 0;
navigator.wakeLock.request = async () => {
  if (!window.event?.target.closest?.(".status")) {
    refusals++;
    throw new DOMException("Permission was denied", "NotAllowedError");
  }
  locks.push(Object.assign(new EventTarget(), { release: async () => {} }));
  return locks.at(-1);
};
"""
READ_ICONS = """async () => {
  const { icons } = await (await fetch(document.querySelector("[rel=manifest]").href)).json();
  return Promise.all(icons.map(async ({ src }) => {
    const blob = await (await fetch(src)).blob();
    const { width, height } = await createImageBitmap(blob);
    return [`${width}x${height}`, blob.type];
  }));
}"""


@pytest.mark.parametrize("script", [BLOCKED, FULL], ids=["blocked", "full"])
def test_a_game_is_played_and_reloaded_with_no_storage(site, visit, script):
    guest = visit(site("chess", "chat", "audio"), None, phone=True)
    guest.page.add_init_script(script)
    guest.go().open_table("chess", name="Ayşe")
    assert guest.await_turn()
    guest.page.reload()
    assert guest.await_turn()


def test_a_wake_lock_that_is_refused_or_taken_away_is_asked_for_at_the_next_tap(site, visit):
    guest = visit(site("chess", "chat", "audio"), None, phone=True)
    guest.page.add_init_script(WAKE_LOCK)
    guest.go().open_table("chess").await_turn()
    assert guest.page.evaluate("refusals") > 0
    for _ in range(2):
        guest.status.tap()
    assert guest.page.evaluate("locks.length") == 1
    guest.page.evaluate("locks[0].dispatchEvent(new Event('release'))")
    guest.status.tap()
    assert guest.page.evaluate("locks.length") == 2


def test_the_browser_finds_icons_for_a_jpeg_logo(site, visit, tmp_path):
    (logo := tmp_path / "logo.jpg").write_bytes(picture("JPEG"))
    guest = visit(site("chess", config={"plugins": {"web": {"logo": str(logo)}}}))
    expect(guest.page.locator(".brand img")).to_have_js_property("complete", True)
    icons = guest.page.evaluate(READ_ICONS)
    assert icons[:2] == [["192x192", "image/png"], ["512x512", "image/png"]]
