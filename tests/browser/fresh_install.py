"""A server as an operator first has it."""

import tomllib

from oyunhane.kernel.testing.server import merged
from tests.browser.visitors import SEEDED
from tests.support.live import LiveServer, run


class FreshInstall(LiveServer):
    """It runs on what `oyunhane init` wrote, with a free port and these sections of `[plugins]`."""

    def __init__(self, folder, server=None, **sections):
        assert run("init", cwd=folder).returncode == 0
        written = tomllib.loads((folder / "oyunhane.toml").read_text())
        self._written = merged(written, {"server": server or {}, "plugins": sections})
        super().__init__(folder, command=SEEDED)

    def start(self):
        address = {"public_url": self.url} if "mail" in self._written["plugins"] else {}
        server = {"bind": f"127.0.0.1:{self.port}", **address}
        self.config = merged(self._written, {"server": server})
        super().start()
