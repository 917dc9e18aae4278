"""Times every route, op, command and screen on a club's store, and on one ten times bigger.

The club has 300 members and two years of games. Requests come from one of its two most active
members and are about the other, and on the bigger store both have done ten times as much too.
The cost is the CPU time of an in-process server on SQLite, with nobody else online. Linux only.
"""

import argparse
import gc
import re
import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from oyunhane.kernel.wire.declarations import Route
from tests.bench.harness import row
from tests.bench.width import commands, ops, routes, screens, stores
from tests.bench.width.club import NOW, Club, open_world
from tests.bench.width.forks import Cost, NotTimed, in_child
from tests.plugins.notifications.push_service import PushService
from tests.plugins.oidc.provider import running_provider

MEMBERS = (300, 3_000)
MOST = 2
# A ratio above this is measured again, since one sample can be unlucky.
DOUBTFUL, RETRIES = 1.6, 2


def declared(world):
    """How the name of each thing's row begins."""
    for served in world.host.served():
        declaration = served.declaration
        if isinstance(declaration, Route):
            yield f"{declaration.method} {declaration.path}"
        elif declaration.path == "/gateway":
            yield from (
                f"op {each.__struct_config__.tag}" for each in get_args(declaration.receives)
            )
        else:
            yield f"socket {declaration.path}"
    yield from commands.declared(world)
    yield from screens.declared()


def compare(measure, clubs):
    """The least of each store's samples."""
    samples = []
    while len(samples) <= RETRIES:
        samples.append([in_child(club.world, partial(measure, club)) for club in clubs])
        usual, bigger = map(min, zip(*samples, strict=True))
        if bigger.ms < DOUBTFUL * usual.ms or bigger.ms > 100:
            break
    return usual, bigger


def verdict(usual, bigger):
    if bigger.ms <= MOST * usual.ms:
        return "level"
    grown = bigger.size / max(1, usual.size)
    return "bigger answer" if bigger.ms / usual.ms <= MOST * grown and grown > 1.2 else "GROWS"


def add_screens(costs, missing):
    for name, asked in screens.requests().items():
        if lacking := [each for each in asked if each not in costs]:
            missing[name] = f"it needs {lacking[0]}"
        elif not asked:
            missing[name] = "it asks for nothing as it opens"
        else:
            by_store = zip(*(costs[each] for each in asked), strict=True)
            costs[name] = [Cost(*map(sum, zip(*parts, strict=True))) for parts in by_store]


def print_table(costs):
    row("Server CPU", "Usual", "Ten times", "Ratio", "Answer in bytes", "Verdict")
    row(*["---"] * 6)
    for name, (usual, bigger) in sorted(costs.items(), key=lambda each: -each[1][1].ms):
        times = f"{usual.ms:,.2f} ms", f"{bigger.ms:,.2f} ms", f"{bigger.ms / usual.ms:.1f}"
        row(f"`{name}`", *times, f"{usual.size:,}; {bigger.size:,}", verdict(usual, bigger))


def open_clubs(stack, seed):
    stores.KEPT.mkdir(parents=True, exist_ok=True)
    folder = Path(stack.enter_context(TemporaryDirectory(dir=stores.KEPT)))
    version = stores.fingerprint()
    sections = {
        "oidc": stack.enter_context(running_provider()).settings(),
        "notifications": {"push_hosts": [stack.enter_context(closing(PushService(folder))).host]},
    }
    for members in MEMBERS:
        facts = stores.copy_store(folder / str(members), members, seed, version)
        world = stack.enter_context(open_world(folder / str(members), NOW, seed + 1, **sections))
        world.advance(5)
        world.stranger.get("/time").ok()  # The router is compiled for the first request.
        size = world.host.embedded_file.stat().st_size / 2**20
        games = f"{facts['games']:,} games, {facts['own_games']:,} of them the caller's"
        print(f"{members:,} members, {games}; {size:,.0f} MiB; seed {seed}")
        yield Club(world, facts)


def main():
    parser = argparse.ArgumentParser(prog="bin/bench width", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the names to time")
    parser.add_argument("--seed", type=int, default=0, help="from which the stores are built")
    options = parser.parse_args()
    wanted = re.compile(options.only).search
    costs, missing = {}, {}
    with ExitStack() as stack:
        clubs = list(open_clubs(stack, options.seed))
        world = clubs[0].world
        names = list(declared(world))
        documented = [each for each in routes.operations(world) if wanted(each.label)]
        others = [*ops.measurements(), *commands.measurements()]
        measurements = [*routes.measurements(documented), *(m for m in others if wanted(m[0]))]
        gc.collect()
        for name, measure in measurements:
            try:
                costs[name] = compare(measure, clubs)
            except NotTimed as error:
                missing[name] = f"it FAILED with {error}"
            print(name, costs.get(name) or missing[name], file=sys.stderr)
    if not options.only:
        add_screens(costs, missing)
    print()
    print_table(costs)
    covered = {name.partition(",")[0] for name in [*costs, *missing]}
    for name in filter(wanted, names):
        if name not in covered:
            storeless = name.removeprefix("oyunhane ") in commands.OPEN_NO_STORE
            missing[name] = "it opens no store" if storeless else "it has NO MEASUREMENT"
    grown = sum(verdict(*each) == "GROWS" for each in costs.values())
    print(f"\nOf {len(costs)} timed, {grown} grow by more than their answers do.")
    for name, reason in sorted(missing.items()):
        print(f"Not timed: `{name}`, as {reason}.")


if __name__ == "__main__":
    main()
