"""Players come and go for ten minutes, while the worker's memory and open files are sampled.

    .venv/bin/python -m tests.bench.soak [--minutes 10]

Each visit is two new accounts and a new guild, a watched game against bots, and a Call Break room.
Half the visitors leave properly, and half just drop. Linux only.
"""

import argparse
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.plugins.callbreak.clients import Client
from tests.support.live import LiveServer

GAMES = ["okey", "okey101", "chess", "dama", "dama_normal", "tavla", "callbreak"]
CONFIG = {"plugins": {"enabled": [*GAMES, "ranking", "replays"]}, "tables": {"bot_delay_ms": 100}}
VISITORS = 12
MOVES_A_VISIT = 12


def visit(server, rng):
    room = server.room()
    player, watcher, table = room.owner, room.enter(), room.table()
    table.open(player, rng.choice(GAMES)).ok()
    table.watch(watcher).ok()
    for position in (2, 3, 4):
        player.put(f"{table.path}/bots/{position}")
    guest = Client(server)
    guest.send("create")
    guest.send("start")
    for _ in range(MOVES_A_VISIT):
        time.sleep(0.3)
        legal = table.legal(player)
        if legal["actions"]:
            table.act(player, rng.choice(legal["actions"]), legal["version"])
    polite = rng.random() < 0.5
    if polite:
        table.leave(player).ok()
        guest.send("leave")
    for socket in (player.socket, watcher.socket, guest.socket):
        socket.close() if polite else socket.drop()


def keep_visiting(server, seed, until, visits):
    rng = Random(seed)
    while time.monotonic() < until:
        visit(server, rng)
        next(visits)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=10)
    minutes = parser.parse_args().minutes
    with TemporaryDirectory() as folder:
        server, visits = LiveServer(Path(folder), CONFIG), count()
        try:
            (pid,) = server.workers
            until = time.monotonic() + 60 * minutes
            with ThreadPoolExecutor(VISITORS) as threads:
                visitors = [
                    threads.submit(keep_visiting, server, seed, until, visits)
                    for seed in range(VISITORS)
                ]
                print("minute  MiB  files")
                for minute in range(1, minutes + 1):
                    time.sleep(60)
                    kib = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]
                    files = len(list(Path(f"/proc/{pid}/fd").iterdir()))
                    print(f"{minute:6}  {int(kib) / 1024:.1f}  {files}", flush=True)
                for visitor in visitors:
                    visitor.result()
            print(f"{next(visits)} visits, {server.log.count(' ERROR ')} errors in the log")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
