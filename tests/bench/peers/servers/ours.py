"""Oyunhane as shipped, on the harness's PORT and DATA_DIR, with its rate limits scaled up.

STORED_GAMES fills the store with that many finished games of 100 moves first. DATABASE_URL and
REDIS_URL make it a node of a cluster.
"""

import os
import sys
from pathlib import Path
from time import time

CONFIG = """
[server]
bind = "127.0.0.1:{PORT}"
log_level = "warning"
[features]
rooms = true
games = true
[limits]
scale = 100000
"""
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
        write("INSERT INTO history VALUES (?, ?, ?, 1, ?, ?)", moments)
        write("INSERT INTO finished_games VALUES (?, 0, 1, ?, '{}')", [(id_, now) for id_ in ids])


def main():
    values = os.environ
    config = Path(values["DATA_DIR"]) / "oyunhane.toml"
    config.write_text((CONFIG + (CLUSTER if "DATABASE_URL" in values else "")).format_map(values))
    if games := int(values.get("STORED_GAMES", 0)):
        fill(config, games)
    command = Path(sys.executable).with_name("oyunhane")
    os.execv(command, [command, "serve", "--config", config])


if __name__ == "__main__":
    main()
