"""`oyunhane serve` as a real process on loopback, with real clients."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from oyunhane.kernel.testing.clients import Response, Socket
from oyunhane.kernel.testing.people import Server
from tests.support.world import settings

COMMAND = str(Path(sys.executable).with_name("oyunhane"))
PATIENCE = 30


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, seconds=PATIENCE):
    """Wait for another process to do something, and return the first true answer."""
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return answer


def toml(data, header=""):
    plain = [
        f"{key} = {json.dumps(value)}\n"
        for key, value in data.items()
        if not isinstance(value, dict)
    ]
    nested = {
        f"{header}.{key}".lstrip("."): value
        for key, value in data.items()
        if isinstance(value, dict)
    }
    return "".join([*plain, *(f"[{name}]\n{toml(value, name)}" for name, value in nested.items())])


def needed(program, *others, path=None):
    """Where a program is. Without it the test is skipped, but never in CI."""
    for name in (program, *others):
        if found := shutil.which(name, path=path):
            return found
    refuse = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return refuse(f"{program} is not installed, and this test needs it")


def run(*arguments, cwd=None, env=None):
    """Run the `oyunhane` command to its end."""
    return subprocess.run(
        [COMMAND, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        text=True,
        timeout=PATIENCE * 4,
    )


class LiveSocket(Socket):
    def __init__(self, url, headers):
        super().__init__()
        self.client = connect(
            url, additional_headers=headers, proxy=None, max_queue=None, max_size=None
        ).__enter__()

    def close(self, code=1000):
        self.client.close(code)

    def drop(self):
        with suppress(OSError):
            self.client.socket.shutdown(socket.SHUT_RDWR)

    def catch_up(self):
        """Read all that the gateway has sent so far."""
        self.send({"op": 1, "d": None})
        self.take(op=11)

    def _send(self, message):
        with suppress(ConnectionClosed):
            self.client.send(message)

    def _wait(self):
        try:
            self._hear(self.client.recv(PATIENCE, decode=False))
        except ConnectionClosed as closed:
            self.close_code = closed.rcvd.code if closed.rcvd else 1006
            return False
        return True


class LiveServer(Server):
    """`config` is merged over `settings()`. `command` can put another installation to the test."""

    def __init__(self, folder, config=None, *, command=(COMMAND,), env=None):
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.config = settings({"server": {"bind": f"127.0.0.1:{self.port}"}}, config or {})
        if {"mail", "oidc"} & self.config["plugins"].keys():
            self.config["server"].setdefault("public_url", self.url)
        self.config_file = folder / "oyunhane.toml"
        self._command = command
        self._env = os.environ | (env or {})
        self._sockets = []
        self.start()

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    @property
    def workers(self):
        """Their process IDs."""
        pid = self.process.pid
        return [int(each) for each in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    def start(self):
        self.folder.mkdir(exist_ok=True)
        self.config_file.write_text(toml(self.config))
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "serve", "--config", self.config_file],
                cwd=self.folder,
                env=self._env,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        until(self._is_ready)

    def kill(self):
        """kill -9, of the master and its workers."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        while self._sockets:
            self._sockets.pop().drop()

    def restart(self, config=None):
        self.kill()
        self.config = settings(self.config, config or {})
        self.start()

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            answered = {name.lower(): value for name, value in response.getheaders()}
            return Response(response.status, answered, response.read())
        finally:
            connection.close()

    def connect(self, path, headers=None):
        self._sockets.append(LiveSocket(f"ws://127.0.0.1:{self.port}{path}", headers))
        return self._sockets[-1]

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        with suppress(OSError):
            return self.request("GET", "/healthz").status == 200
