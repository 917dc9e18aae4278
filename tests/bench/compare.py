"""Measures Oyunhane beside its peers, and prints medians and ratios against the targets."""

import argparse
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.bench.chart import chart
from tests.support.cluster import Backends, PostgresServer, RedisServer, running

HARNESS = Path(__file__).with_name("peers")
OURS = f"-- {sys.executable} servers/ours.py"
SOCKET = "bench.js oyunhane --via ws"
CROWDED = "--spectators 50 --plies 40"

# Each part: what is measured, what it is held against, and the greatest ratio within the target.
RATIOS = {
    "socket": (
        ("A chess move over the socket", f"{SOCKET} --rounds 2 {OURS}"),
        ("Colyseus", "bench.js colyseus --rounds 2"),
        1.0,
    ),
    "spectators": (
        ("The same with 50 spectators", f"{SOCKET} {CROWDED} {OURS}"),
        ("Colyseus", f"bench.js colyseus {CROWDED}"),
        0.9,
    ),
    "rest": (
        ("A move over REST", f"bench.js oyunhane {OURS}"),
        ("boardgame.io", "bench.js boardgameio"),
        1.0,
    ),
    "poll": (("A 304 poll", f"poll.js {OURS}"), ("a REST move", f"bench.js oyunhane {OURS}"), 0.5),
    "tables": (
        ("A move among 500 tables", f"{SOCKET} --games 500 --plies 40 --warmup 0 {OURS}"),
        ("among 50", f"{SOCKET} --plies 40 --rounds 4 --warmup 0 {OURS}"),
        1.2,
    ),
    "stored": (
        ("A move with 10,000 stored games", f"STORED_GAMES=10000 {SOCKET} {OURS}"),
        ("with 1,000", f"STORED_GAMES=1000 {SOCKET} {OURS}"),
        1.2,
    ),
}
CHARTED = ("socket", "spectators", "rest")
CROWD = (
    ("10,000 sockets, 500 moves a second: p99", "p99_ms", "ms", 25),
    ("The same: the latest timer", "latest_timer_ms", "ms", 100),
    ("The same: memory", "rss_mib", "MiB", 500),
    ("Restart with 2,500 running tables", "restart_s", "s", 3),
)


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


def compare(part, runs):
    (name, ours), (peer, theirs), most = RATIOS[part]
    pairs = [[run(command)["cpu_us_per_move"] for command in (ours, theirs)] for _ in range(runs)]
    mine, other = map(median, zip(*pairs, strict=True))
    ratio = mine / other
    row(
        name,
        f"{mine:.0f} µs",
        f"{other:.0f} µs, {peer}",
        f"{ratio:.2f}",
        f"{most} x",
        verdict(ratio <= most),
    )
    return {name: {"Oyunhane": mine, peer: other}} if part in CHARTED else {}


def crowd(runs):
    results = [run(f"crowd.js {OURS}") for _ in range(runs)]
    for name, key, unit, most in CROWD:
        value = median(result[key] for result in results)
        row(name, f"{value:g} {unit}", "", "", f"{most} {unit}", verdict(value < most))


def cluster(runs):
    with ExitStack() as stack:
        servers = [stack.enter_context(running(kind)) for kind in (PostgresServer, RedisServer)]
        backends, pids = Backends(*servers), ",".join(str(s.process.pid) for s in servers)
        for workers in ("1", "2"):
            results = []
            for _ in range(runs):
                with backends.store() as store:
                    urls = {key.upper(): url for key, url in store.section.items()}
                    command = f"{SOCKET} --plies 40 --beside {pids} {OURS}"
                    results.append(run(command, WORKERS=workers, **urls))
            ours = median(result["cpu_us_per_move"] for result in results)
            postgres, redis = (median(r["beside_us_per_move"][n] for r in results) for n in (0, 1))
            beside = f"plus {postgres:.0f} µs in PostgreSQL and {redis:.0f} µs in Redis"
            row(f"A move in a cluster, workers = {workers}", f"{ours:.0f} µs", beside, "", "", "")


def main():
    parts = [*RATIOS, "crowd", "cluster", "crowds"]
    parser = argparse.ArgumentParser(prog="bin/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--chart", type=Path, help="draw the peers' comparisons in this SVG file")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown parts: {', '.join(unknown)}")
    row("Measure", "Oyunhane", "Against", "Ratio", "Target", "Verdict")
    row(*["---"] * 6)
    charted = {}
    for part in options.parts or parts:
        if part in RATIOS:
            charted |= compare(part, options.runs)
        elif part != "crowds":
            {"crowd": crowd, "cluster": cluster}[part](options.runs)
    if "crowds" in (options.parts or parts):
        print(flush=True)
        subprocess.run([sys.executable, "-m", "tests.bench.crowds"], check=True)
    if options.chart and charted:
        options.chart.write_text(chart(charted), "utf-8")


if __name__ == "__main__":
    main()
