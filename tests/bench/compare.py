"""Measures Oyunhane beside its peers, and prints medians and ratios against the targets."""

import argparse
import subprocess
import sys
from pathlib import Path
from statistics import median

from tests.bench.chart import chart
from tests.bench.cluster import cluster
from tests.bench.harness import LAST_RELEASE, OURS, SOCKET, row, run, verdict

CROWDED = "--spectators 50 --plies 40"

# Each part: what is measured, what it is held against, and the greatest ratio within the target.
RATIOS = {
    "socket": (
        ("A chess move over the socket", f"{SOCKET} --rounds 2 {OURS}"),
        ("Colyseus", "bench.js colyseus --rounds 2"),
        0.85,
    ),
    "spectators": (
        ("The same with 50 spectators", f"{SOCKET} {CROWDED} {OURS}"),
        ("Colyseus", f"bench.js colyseus {CROWDED}"),
        0.75,
    ),
    "rest": (
        ("A move over REST", f"bench.js oyunhane {OURS}"),
        ("boardgame.io", "bench.js boardgameio"),
        0.65,
    ),
    "release": (
        ("Over the socket, against our last release", f"{SOCKET} --rounds 2 {OURS}"),
        ("0.2.0", f"{SOCKET} --rounds 2 {LAST_RELEASE}"),
        0.78,
    ),
    "poll": (("A 304 poll", f"poll.js {OURS}"), ("a REST move", f"bench.js oyunhane {OURS}"), 0.5),
    "tables": (
        ("A move among 500 tables", f"{SOCKET} --games 500 --plies 40 --warmup 0 {OURS}"),
        ("among 50", f"{SOCKET} --plies 40 --rounds 4 --warmup 0 {OURS}"),
        1.2,
    ),
}
# Benchmarks that print tables of their own.
OWN_TABLES = ("crowds", "disk", "history", "width")
CHARTED = ("socket", "spectators", "rest")
CROWD = (
    ("15,000 sockets, 750 moves a second: p99", "p99_ms", "ms", 25),
    ("The same: the latest timer", "latest_timer_ms", "ms", 100),
    ("The same: memory", "rss_mib", "MiB", 600),
    ("Restart with 3,750 running tables", "restart_s", "s", 3),
)


def medians(commands, runs, *keys):
    """For each key, the median of each command. The commands take turns, since machines drift."""
    results = zip(*[list(map(run, commands)) for _ in range(runs)], strict=True)
    by_command = [[median(r[key] for r in own) for key in keys] for own in results]
    return list(zip(*by_command, strict=True))


def compare(part, runs):
    (name, ours), (peer, theirs), most = RATIOS[part]
    ((mine, other),) = medians((ours, theirs), runs, "cpu_us_per_move")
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


def light(runs):
    """About 50 moves a second, so that nearly every move is alone in its commit."""
    paced = f"{SOCKET} --games 10 --think 200 --plies 60"
    commands = [f"SYNCHRONOUS={level} {paced} {OURS}" for level in ("normal", "full")]
    ((mine, full, other),) = medians([*commands, f"{paced} {LAST_RELEASE}"], runs, "p50_ms")
    cells = f"{mine:.2f} ms", f"{other:.2f} ms, 0.2.0", f"{mine / other:.2f}", "1 x"
    row('The median wait at light load, both on "normal"', *cells, verdict(mine <= other))
    row('The same on "full"', f"{full:.2f} ms", "", "", "", "")


def synchronous(runs):
    commands = [f"SYNCHRONOUS={level} {SOCKET} --rounds 2 {OURS}" for level in ("full", "normal")]
    ((full, normal),) = medians(commands, runs, "moves_per_s")
    cells = f"{full:.0f}", f'{normal:.0f}, "normal"', f"{full / normal:.2f}", "0.5 x or more"
    row('Moves a second with `synchronous = "full"`', *cells, verdict(full >= normal / 2))


def crowd(runs):
    results = [run(f"crowd.js {OURS}") for _ in range(runs)]
    for name, key, unit, most in CROWD:
        value = median(result[key] for result in results)
        row(name, f"{value:g} {unit}", "", "", f"{most} {unit}", verdict(value < most))


def main():
    others = {"light": light, "synchronous": synchronous, "crowd": crowd, "cluster": cluster}
    parts = [*RATIOS, *others, *OWN_TABLES]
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
        elif part in others:
            others[part](options.runs)
    for part in OWN_TABLES:
        if part in (options.parts or parts):
            print(flush=True)
            subprocess.run([sys.executable, "-m", f"tests.bench.{part}"], check=True)
    if options.chart and charted:
        options.chart.write_text(chart(charted), "utf-8")


if __name__ == "__main__":
    main()
