"""`oyunhane dev` as a real process, and games to run it on."""

import http.client
import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

from oyunhane.kernel.testing.clients import Response
from tests.support.installing import EXAMPLES
from tests.support.live import COMMAND, PATIENCE, run


class Dev:
    def __init__(self, folder, kind, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.rules = folder / f"oyunhane_{kind}" / "rules.py"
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


def scaffold_whist(folder):
    """The game and the board of docs/kits.md, made as that page says."""
    assert run("new-game", "whist", cwd=folder).returncode == 0
    manual = (EXAMPLES.with_name("docs") / "kits.md").read_text()
    for name, text in re.findall(r"```\w+\n(?:#|//) (\S+)\n(.*?)```", manual, re.DOTALL):
        (folder / "whist" / name).parent.mkdir(exist_ok=True)
        (folder / "whist" / name).write_text(text)
    return folder / "whist"


def developing(folder):
    return running_dev(shutil.copytree(EXAMPLES / "liars_dice", folder / "game"), "liars_dice")


@contextmanager
def running_dev(folder, kind):
    command = [COMMAND, "dev", "--port=0"]
    with subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder.parent)},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            said = process.stdout.readline()
            yield Dev(folder, kind, int(re.fullmatch(rf"Serving {kind} at .*:(\d+)/\n", said)[1]))
        finally:
            process.kill()
