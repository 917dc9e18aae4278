"""kill -9 under load, again and again, and whether all that was acknowledged is still there.

    .venv/bin/python -m tests.bench.crashes [--rounds 100] [--seed 0] [--normal | --cluster]

Chess tables, a tavla match, a casual okey table, ranked 101 matches of partners, the queue, chat,
friends and tournaments run flat out, and ended games are packed at once. With --cluster there are
two nodes: the one that takes the requests is killed, and the other is asked.
"""

import argparse
import sqlite3
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPException
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event

from websockets.exceptions import WebSocketException

from oyunhane.kernel.testing.server import merged
from tests.bench.crash_club import Friends, Knockouts, ShortGames
from tests.bench.crash_loads import (
    RANKED_MATCH,
    AnyGame,
    Chat,
    Chess,
    Forfeits,
    Queue,
    Takebacks,
    eligible,
)
from tests.support.cluster import running_backends
from tests.support.live import LiveServer, until

CHESS_TABLES = 4
CONFIG = {
    "plugins": {
        "enabled": ["chess", "tavla", "okey", "okey101", "ranking", "replays"],
        "ranking": {"min_account_age_days": 0, "pairing_games": 10_000},
        "lobby": {},
        "chat": {},
        "friends": {},
        "notifications": {},
        "tournaments": {},
    }
}
# No server here lives for the usual rest between two packings.
PACKING_AT_ONCE = (
    sys.executable,
    "-c",
    "from oyunhane.kernel import app, cli; app.PACK_SECONDS = 0.02; cli.main()",
)


def table_loads(room, rng):
    """Half of the tables play over HTTP and half over the socket."""
    match = room.play("tavla", slot="T01", speed="slow", options={"points": 5})
    casual = room.play("okey", slot="T02", speed="slow", casual=True)
    ranked = room.play("okey101", eligible(room), slot="T03", **RANKED_MATCH)
    side = rng.randrange(2)
    return [
        AnyGame("moves in matches", match, Random(rng.random()), side),
        AnyGame("moves at casual tables", casual, Random(rng.random()), not side),
        Takebacks(room.server.room(), Random(rng.random()), side),
        AnyGame("moves in ranked matches", ranked, Random(rng.random()), side),
        Forfeits(room.server.room()),
        *(Chess(room.server.room(), Random(rng.random()), n % 2) for n in range(CHESS_TABLES)),
    ]


def club_loads(room):
    server = room.server
    return [Chat(room), Friends(room), ShortGames(server.room()), Knockouts(server.room())]


def keep_going(load, killed):
    try:
        while not load.finished:
            load.step()
    except (OSError, HTTPException, WebSocketException, AssertionError):
        if not killed.is_set():
            raise


def crash(server, witness, rng):
    """One round. Returns counts of what was acknowledged, and the names of loads that lost any."""
    room, queue, killed = server.room(), Queue(server), Event()
    loads = [*table_loads(room, rng), *club_loads(room), queue]
    with ThreadPoolExecutor(len(loads)) as threads:
        runs = [threads.submit(keep_going, load, killed) for load in loads]
        try:
            until(lambda: all(load.acknowledged for load in loads) or any(r.done() for r in runs))
            time.sleep(rng.uniform(0.05, 0.4))
        finally:
            killed.set()
            server.kill()
        for run in runs:
            run.result()
    if witness is server:
        server.start()
    counts = Counter()
    for load in loads:
        counts[load.name] += load.acknowledged
    lost = [load.name for load in loads if not load.is_whole_on(witness)]
    queue.clear_up(witness)
    if witness is not server:  # Only now, because the clocks of a cluster have kept running.
        server.start()
    return counts, lost


def show_fault(node):
    """The log goes with its folder, so its first error is printed."""
    if (start := node.log.find(" ERROR ")) >= 0:
        print(node.log[start:][:8000])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--minutes", type=float, default=inf, help="stop after about this long")
    storage = parser.add_mutually_exclusive_group()
    storage.add_argument("--normal", action="store_true", help='set synchronous = "normal"')
    storage.add_argument("--cluster", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder, config = Path(stack.enter_context(TemporaryDirectory())), CONFIG
        if options.normal:
            config = merged(config, {"server": {"synchronous": "normal"}})
        if options.cluster:
            backends = stack.enter_context(running_backends())
            config = merged(config, stack.enter_context(backends.store()).config)
        nodes = [
            LiveServer(folder / str(number), config, command=PACKING_AT_ONCE)
            for number in range(1 + options.cluster)
        ]
        for node in nodes:
            stack.callback(node.kill)
            stack.callback(show_fault, node)
        totals, losses = Counter(), 0
        stop_at = time.monotonic() + options.minutes * 60
        for kills in range(1, options.rounds + 1):
            counts, lost = crash(nodes[0], nodes[-1], Random(options.seed + kills))
            totals, losses = totals + counts, losses + len(lost)
            print(f"{kills} kills, {losses} losses", *lost, flush=True)
            if time.monotonic() > stop_at:
                break
        for name, count in sorted(totals.items()):
            print(f"{count:>11,}  acknowledged {name}")
        faults = sum(node.log.count(" ERROR ") for node in nodes)
        print(f"{faults:>11,}  errors in the log")
        if not options.cluster:
            with closing(sqlite3.connect(nodes[0].folder / "data" / "oyunhane.sqlite3")) as store:
                [(packed,)] = store.execute("SELECT COUNT(DISTINCT game_id) FROM history_packs")
                print(f"{packed:>11,}  games packed")
                print("integrity:", *store.execute("PRAGMA integrity_check").fetchone())
    raise SystemExit(losses + faults > 0)


if __name__ == "__main__":
    main()
