"""Running the scripts in peers/, and printing what they measure."""

import json
import os
import subprocess
import sys
from pathlib import Path

HARNESS = Path(__file__).with_name("peers")
OURS = f"-- {sys.executable} servers/ours.py"
LAST_RELEASE = "-- ../../../build/0.2.0/.venv/bin/python servers/ours.py"
SOCKET = "bench.js oyunhane --via ws"


def run(command, **env):
    """The JSON line that a harness script prints. The command may begin with a variable."""
    words = command.split()
    if "=" in words[0]:
        env |= dict([words.pop(0).split("=")])
    done = subprocess.run(
        ["node", *words], cwd=HARNESS, env=os.environ | env, stdout=subprocess.PIPE, check=True
    )
    print(done.stdout.decode(), end="", file=sys.stderr)
    return json.loads(done.stdout)


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def verdict(met):
    return "met" if met else "MISSED"
