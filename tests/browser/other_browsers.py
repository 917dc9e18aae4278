"""Debian's Firefox over WebDriver BiDi, and its WebKitGTK over WebDriver.

Playwright drives only its own builds of these two. Each browser here has `go`, `evaluate`,
`perform` and `screenshot`.
"""

import base64
import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from itertools import count

from websockets.sync.client import connect

from tests.support.live import PATIENCE, free_port, needed, until

# A new profile would otherwise call Mozilla's services.
FIREFOX_PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "ui.prefersReducedMotion": 1,
}


@contextmanager
def running(command, folder):
    """The program and its children, with `folder` as their home."""
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
    with (folder / "browser.log").open("w") as log:
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def once_listening(reach):
    def attempt():
        with suppress(OSError):
            return reach()

    return until(attempt, 2 * PATIENCE)


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    @classmethod
    @contextmanager
    def launch(cls, folder):
        port, unused = free_port(), free_port()
        ports = {"network.proxy.http_port": unused, "network.proxy.ssl_port": unused}
        lines = map(json.dumps, (FIREFOX_PREFERENCES | ports).items())
        (folder / "user.js").write_text("".join(f"user_pref({line[1:-1]});\n" for line in lines))
        program = needed("firefox-esr", "firefox")
        command = [program, "--headless", "--profile", folder, f"--remote-debugging-port={port}"]
        url = f"ws://127.0.0.1:{port}/session"
        with (
            running(command, folder),
            once_listening(lambda: connect(url, proxy=None, max_size=None).__enter__()) as socket,
        ):
            yield cls(socket)

    def go(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        target = {"context": self._tab}
        answer = self._call("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, actions):
        self._call("input.performActions", context=self._tab, actions=actions)

    def screenshot(self):
        picture = self._call("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(picture["data"])

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(2 * PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, ""
        once_listening(lambda: self._call("GET", "/status"))
        opened = self._call("POST", "/session", capabilities={})
        self._session = f"/session/{opened['sessionId']}"

    @classmethod
    @contextmanager
    def launch(cls, folder):
        port = free_port()
        display = [needed("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1024x768x24"]
        with running([*display, needed("WebKitWebDriver"), f"--port={port}"], folder):
            yield cls(port)

    def go(self, url):
        self._call("POST", "/url", url=url)

    def evaluate(self, expression):
        return self._call("POST", "/execute/sync", script=f"return ({expression})", args=[])

    def perform(self, actions):
        self._call("POST", "/actions", actions=actions)

    def screenshot(self):
        return base64.b64decode(self._call("GET", "/screenshot"))

    def _call(self, method, path, **body):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE)
        try:
            connection.request(method, self._session + path, json.dumps(body) if body else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        assert response.status == 200, value
        return value
