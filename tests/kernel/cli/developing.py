"""`oyunhane dev` as a real process, on a copy of the example game."""

import http.client
import json
import re
import shutil
import subprocess
from contextlib import contextmanager

from oyunhane.kernel.testing.clients import Response
from tests.support.installing import EXAMPLES
from tests.support.live import COMMAND, PATIENCE


class Dev:
    def __init__(self, folder, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.rules = folder / "oyunhane_liars_dice" / "rules.py"
        self._original = self.rules.read_text()

    def save(self, old="", new=""):
        """The example's own rules, with at most one change."""
        assert old in self._original
        self.rules.write_text(self._original.replace(old, new, 1))

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, path, data, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        answer = Response(response.status, dict(response.getheaders()), response.read())
        connection.close()
        return answer

    def picture(self):
        return self.request("/table").ok()


@contextmanager
def developing(folder):
    folder = shutil.copytree(EXAMPLES / "liars_dice", folder / "game")
    command = [COMMAND, "dev", "--port=0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            said = process.stdout.readline()
            yield Dev(folder, int(re.fullmatch(r"Serving liars_dice at .*:(\d+)/\n", said)[1]))
        finally:
            process.kill()
