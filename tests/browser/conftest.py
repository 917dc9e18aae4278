"""Real servers, and Chromium driven by Playwright. Any console error fails the test."""

import json
import os
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import scaffolds
from tests.browser.racks import dealt
from tests.browser.visitors import SEEDED, Visitor
from tests.plugins.mail.smtp_server import SmtpServer
from tests.support.live import LiveServer, needed
from tests.support.plugins import advertise
from tests.support.world import settings

UNWANTED = [
    # Each of these starts a renderer for every visitor, which is a quarter of the work of a visit.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    # Playwright switches these off too, but only the last --disable-features counts.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "Translate",
]
QUIET = ["--disable-gpu", "--disable-quic", f"--disable-features={','.join(UNWANTED)}"]
GAMES = ["okey", "okey101", "chess", "dama", "dama_normal", "tavla", "callbreak"]
NAMES = ["Ayşe", "Bora", "Cem", "Defne", "Emre", "Funda"]
RANKING = {
    "min_account_age_days": 0,
    "min_turns": 0,
    "placement_games": 1,
    "season_games": 1,
    "guild_games": 1,
    "page_cache_seconds": 0,
}


# Not for the session: while Playwright runs, no other test can start an asyncio loop.
@pytest.fixture(scope="module")
def browser():
    path = needed("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """`site("chess", config={...})` is a server with `web` and these plugins, and instant bots.

    A module's tests share one for each set of arguments. To restart one, use `make_live`.
    """
    servers = {}
    with ExitStack() as stack:

        def start(*plugins, config=None, env=None):
            own = {"plugins": {"enabled": ["web", *plugins]}, "tables": {"bot_delay_ms": 0}}
            merged = settings(own, config or {})
            key = json.dumps([merged, env])
            if key not in servers:
                folder = tmp_path_factory.mktemp("site")
                servers[key] = LiveServer(folder, merged, command=SEEDED, env=env)
                stack.callback(servers[key].kill)
            return servers[key]

        yield start


@pytest.fixture
def make_live(make_live):
    return partial(make_live, command=SEEDED)


@pytest.fixture
def visit(browser):
    """`visit(server, "account", phone=True, locale="tr")` is a new browser at that address."""
    visitors = []

    def arrive(server, address="", **device):
        visitors.append(Visitor(browser, server, **device))
        return visitors[-1] if address is None else visitors[-1].go(address)

    yield arrive
    faults = [fault for visitor in visitors for fault in visitor.faults]
    for visitor in visitors:
        visitor.context.close()
    assert faults == []


@pytest.fixture
def play(site, visit):
    """`play("okey")` is a guest at a running table, against bots."""

    def start(kind, server=None, speed="slow", **device):
        return visit(server or site(kind), **device).open_table(kind, name="Ayşe", speed=speed)

    return start


@pytest.fixture
def meet(site, visit):
    """`meet("chess")` is two guests at a running table, with bots in any other chairs."""

    def start(kind, server=None, **device):
        server = server or site(kind)
        host = visit(server, **device).open_table(kind, "friends", name="Ayşe")
        friend = visit(server, None, **device).accept(host.invite_link(), "Bora")
        if host.table()["summary"]["status"] == "lobby":
            expect(host.page.locator(".chair", has_text="Bora")).to_be_visible()
            host.page.locator(".lobby .stack > .button").click()
        for visitor in (host, friend):
            expect(visitor.board).to_be_visible()
        return host, friend

    return start


@pytest.fixture
def gather(visit):
    """`gather(server, "okey", 3)` is that many guests in one lobby, at the first positions."""

    def start(server, kind, count, way=None, **device):
        host = visit(server, **device).open_table(kind, "friends", name=NAMES[0], way=way)
        link = host.invite_link()
        return [host, *(visit(server, None, **device).accept(link, n) for n in NAMES[1:count])]

    return start


@pytest.fixture(scope="module")
def arrangements(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arrangements")
    advertise(folder, "arranged", "tests.browser.arranged_games")
    advertise(folder, "skipping", "tests.browser.skipping_clock")
    return folder


def importable(folder):
    """The environment of a server that can load the plugins which this folder advertises."""
    return {"PYTHONPATH": os.pathsep.join(map(str, (folder, Path(__file__).parents[2])))}


@pytest.fixture
def arrange(site, arrangements):
    """The server, whose next game starts from this position. Whoever opens it sits at 1."""

    def write(white=1, config=None, plugins=(), **position):
        written = arrangements / "position.json"
        written.write_text(json.dumps([white, position]))
        env = {**importable(arrangements), "ARRANGEMENT": str(written)}
        return site("arranged", "replays", "skipping", *plugins, config=config, env=env)

    return write


@pytest.fixture
def deal(arrange, play):
    """`deal("okey", "Y1 Y2 ...")` is a guest who holds that rack, and is on turn."""

    def start(kind, rack, *, phone=False, locale="en-GB", **rest):
        player = play(kind, arrange(**dealt(rack, **rest)), phone=phone, locale=locale)
        player.await_turn()
        return player

    return start


@pytest.fixture(scope="module")
def outside_games(tmp_path_factory):
    return scaffolds.install(tmp_path_factory.mktemp("games"))


@pytest.fixture(scope="module")
def smtp():
    with closing(SmtpServer()) as server:
        yield server


@pytest.fixture
def full_site(site, outside_games, smtp):
    """Every plugin that the page knows of, at the real rate limits."""
    sections = {"mail": smtp.settings, "ranking": RANKING, "plain": {"slow": 300}}
    config = {"plugins": sections, "limits": {"scale": 1}}
    plugins = ("plain", "drawn", "chess", "okey", "ranking", "replays")
    return site(*plugins, config=config, env=outside_games)
