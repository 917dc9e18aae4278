"""What a move costs on PostgreSQL and Redis, and what more nodes add to that."""

from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.harness import OURS, SOCKET, row, run, verdict
from tests.plugins.cluster.nodes import FakeCluster, enter
from tests.plugins.cluster.traffic import trips_of_a_move
from tests.support.cluster import running_backends

FLAT_OUT = "--warmup 0 --games 20"
LOADS = {
    "one": FLAT_OUT,
    "two": "--warmup 0 --games 40 --nodes 2",
    "spread": f"{FLAT_OUT} --nodes 2 --spread 2",
    "light": "--warmup 0 --idle 1 --games 10 --think 500 --plies 20",
    "heavy": "--warmup 0 --idle 1 --games 100 --think 500 --plies 20",
    "paced": "--warmup 0 --idle 1 --games 60 --think 6000 --plies 5 --nodes 2 --spread 2",
}
MOST_ROUND_TRIPS = 3
MOST_OVER_EMBEDDED = 2.5
MOST_OVER_ONE_NODE = 1.1
MOST_IDLE_GROWTH = 1.25


def cluster(runs):
    with ExitStack() as stack:
        backends = stack.enter_context(running_backends())
        trips = count_round_trips(backends)
        results = [measure(backends) for _ in range(runs)]

    def typical(load, key="cpu_us_per_move"):
        return median(each[load][key] for each in results)

    def beside(load):
        postgres, redis = (
            median(r[load]["beside_us_per_move"][n] for r in results) for n in (0, 1)
        )
        return f"plus {postgres:.0f} µs in PostgreSQL and {redis:.0f} µs in Redis"

    def ratio_row(name, ours, other, label, most, unit=".0f} µs"):
        shown = [("{:" + unit).format(value) for value in (ours, other)]
        cells = shown[0], f"{shown[1]}, {label}", f"{ours / other:.2f}", f"{most} x"
        row(name, *cells, verdict(ours / other <= most))

    met = verdict(trips <= MOST_ROUND_TRIPS)
    row("Round trips for a move in a cluster", str(trips), "", "", str(MOST_ROUND_TRIPS), met)
    one, embedded = typical("one"), typical("embedded")
    ratio_row("A move in a cluster", one, embedded, "embedded", MOST_OVER_EMBEDDED)
    ratio_row("The same with two nodes", typical("two"), one, "one node", MOST_OVER_ONE_NODE)
    heavy, light = (typical(load, "idle_percent") for load in ("heavy", "light"))
    name = "A node with no sockets, beside 100 tables"
    ratio_row(name, heavy, light, "beside 10", MOST_IDLE_GROWTH, ".2f}% of a core")
    for name, load in (
        ("A move on one node", "one"),
        ("With its players on two nodes", "spread"),
        ("The same at one move in 6 s, less what idle nodes use", "paced"),
    ):
        row(name, f"{typical(load):.0f} µs", beside(load), "", "", "")


def count_round_trips(backends):
    """The most of any move, by the socket or by HTTP, with the players on different nodes."""
    with backends.store() as store, TemporaryDirectory() as folder:
        nodes = FakeCluster(store, Path(folder))
        try:
            room = nodes.add().room()
            table = room.play("chess", [enter(node, room) for node in (room.server, nodes.add())])
            return max(len(trips_of_a_move(nodes, table, via)) for via in ["socket", "http"] * 3)
        finally:
            nodes.kill()


def measure(backends):
    results = {"embedded": run(f"{SOCKET} {FLAT_OUT} {OURS}")}
    pids = f"{backends.postgres.process.pid},{backends.redis.process.pid}"
    for load, options in LOADS.items():
        with backends.store() as store:
            urls = {key.upper(): url for key, url in store.section.items()}
            results[load] = run(f"{SOCKET} {options} --timeout 300 --beside {pids} {OURS}", **urls)
    paced = results["paced"]
    paced["cpu_us_per_move"] -= 2 * paced["idle_percent"] * 10_000 / paced["moves_per_s"]
    return results
