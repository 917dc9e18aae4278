"""Oyunhane as `oyunhane init` sets it up, on the harness's PORT and DATA_DIR, with its rate limits
scaled up. It serves the version that is installed beside this interpreter.

SYNCHRONOUS sets that key. DATABASE_URL and REDIS_URL make it a node of a cluster.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

COMMAND = Path(sys.executable).with_name("oyunhane")
CLUSTER = '[plugins.cluster]\ndatabase_url = "{DATABASE_URL}"\nredis_url = "{REDIS_URL}"\n'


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


def main():
    config = Path(os.environ["DATA_DIR"]) / "oyunhane.toml"
    if not config.exists():
        set_up(config, os.environ)
    os.execv(COMMAND, [COMMAND, "serve", "--config", config])


if __name__ == "__main__":
    main()
