"""Oyunhane as `oyunhane init` sets it up, on the harness's PORT and DATA_DIR, with its rate limits
scaled up. It serves the version that is installed beside this interpreter.

STORED_GAMES fills the store with that many finished games of 100 moves first. SYNCHRONOUS sets that
key. DATABASE_URL and REDIS_URL make it a node of a cluster.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from time import time

COMMAND = Path(sys.executable).with_name("oyunhane")
CLUSTER = '[plugins.cluster]\ndatabase_url = "{DATABASE_URL}"\nredis_url = "{REDIS_URL}"\n'


def fill(config, games):
    from oyunhane.kernel.cli.nodes import opened_host
    from oyunhane.kernel.config import Config
    from oyunhane.kernel.plugins import Plugins

    config, now = Config.read(config, {}), int(time() * 1000)
    ids = [str(1_500_000_000_000_000_000 + number) for number in range(games)]
    with opened_host(config, Plugins(config)) as host, host.database.atomic():
        write = host.database.connection().executemany
        moments = ((id_, number, now, "x" * 50, "x" * 250) for id_ in ids for number in range(100))
        write("INSERT INTO history VALUES (?, ?, ?, 1, ?, ?, NULL)", moments)
        write("INSERT INTO finished_games VALUES (?, 0, 1, ?, '{}')", [(id_, now) for id_ in ids])


def set_up(config, values):
    subprocess.run([COMMAND, "init"], cwd=config.parent, check=True)
    text = config.read_text("utf-8")
    keys = {"bind": f"127.0.0.1:{values['PORT']}", "log_level": "error", "scale": 100_000}
    if "SYNCHRONOUS" in values:
        keys["synchronous"] = values["SYNCHRONOUS"]
    for key, value in keys.items():
        text = re.sub(rf"(?m)^(# )?{key} = .*", f"{key} = {value!r}", text)
    cluster = CLUSTER.format_map(values) if "DATABASE_URL" in values else ""
    config.write_text(text + cluster, "utf-8")
    if games := int(values.get("STORED_GAMES", 0)):
        fill(config, games)


def main():
    config = Path(os.environ["DATA_DIR"]) / "oyunhane.toml"
    if not config.exists():
        set_up(config, os.environ)
    os.execv(COMMAND, [COMMAND, "serve", "--config", config])


if __name__ == "__main__":
    main()
