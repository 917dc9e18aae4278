"""Real servers, and Chromium driven by Playwright. Any console error fails the test."""

import json
import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitors import Visitor
from tests.support.live import LiveServer
from tests.support.people import settings

QUIET = ["--disable-gpu", "--disable-quic"]


# Not for the session: while Playwright runs, no other test can start an asyncio loop.
@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("the browser tests need Chromium, and there is no `chromium` on PATH")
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
                servers[key] = LiveServer(tmp_path_factory.mktemp("site"), merged, env=env)
                stack.callback(servers[key].kill)
            return servers[key]

        yield start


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
