"""What the page asks of a phone: the size of its download, a home screen icon, a lit screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.absence import SET_HIDDEN
from tests.browser.conftest import GAMES
from tests.browser.fresh_install import FreshInstall
from tests.support.live import run

TRANSFERRED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
COUNT_LOCKS = """
window.locks = 0;
WakeLock.prototype.request = async () => {
  locks++;
  return Object.assign(new EventTarget(), { release: () => locks-- });
};
"""


@pytest.fixture(scope="module")
def fresh_install(tmp_path_factory, smtp):
    server = FreshInstall(tmp_path_factory.mktemp("fresh"), mail=smtp.settings)
    yield server
    server.kill()


@pytest.mark.parametrize(
    ("encoding", "locale"), [("gzip,br", "en"), ("gzip", "en"), ("gzip", "ne")]
)
@pytest.mark.parametrize("kind", GAMES)
def test_the_first_turn_takes_under_150_kib(fresh_install, visit, kind, encoding, locale):
    """Browsers ask for Brotli only over HTTPS and on loopback, so a home network gets gzip."""
    guest = visit(fresh_install, None, phone=True, locale=locale)
    guest.context.set_extra_http_headers({"Accept-Encoding": encoding})
    guest.go().open_table(kind, name="Ayşe", speed=None)
    assert guest.await_turn()
    kib = guest.page.evaluate(TRANSFERRED) / 1024
    print(f"{kind}, {encoding}, {locale}: {kib:.0f} KiB")
    assert 50 < kib < 150


@pytest.mark.parametrize("locale", ["en", "tr", "ne"])
def test_the_whole_menu_is_in_sight_both_ways_up(fresh_install, visit, locale):
    person = fresh_install.person()
    assert run("admin", "grant", person.id, cwd=fresh_install.folder).returncode == 0
    admin = visit(fresh_install, None, phone=True, locale=locale).use_account(person).go()
    links = admin.page.locator("#top .menu a")
    expect(links).to_have_count(5)
    for _ in range(2):
        for link in links.all():
            expect(link).to_be_in_viewport(ratio=0.98)
        admin.rotate()


def test_chromium_accepts_the_manifest_and_its_icons(full_site, visit):
    guest = visit(full_site)
    browser = guest.context.new_cdp_session(guest.page)
    manifest = browser.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "Oyunhane")
    obstacles = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}


def test_the_screen_stays_awake_only_while_playing(full_site, visit):
    guest = visit(full_site, None, phone=True)
    guest.page.add_init_script(COUNT_LOCKS)
    guest.go().open_table("plain")
    expect(guest.status).to_have_text("Your turn")
    assert guest.page.evaluate("locks") == 1
    for hidden in (True, False):
        guest.page.evaluate(SET_HIDDEN, hidden)
        assert guest.page.evaluate("locks") == (0 if hidden else 1)
    guest.click("Resign")
    guest.click("Resign")
    guest.sees("Bot won")
    assert guest.page.evaluate("locks") == 0
