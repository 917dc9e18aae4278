"""A seeded simulation of the real services on the fake clock.

    .venv/bin/python -m tests.simulation.run [--steps 1000000] [--seed 0] [--cluster]

Each episode is a new server with its own seed, and a broken promise names the seed that replays it.
"""

import argparse
import gc
import logging
import sys
import time
from collections import Counter
from contextlib import ExitStack, nullcontext
from functools import partial
from math import inf
from multiprocessing import Pool
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from oyunhane.kernel.guilds import service as guilds
from oyunhane.kernel.testing.clock import FakeClock, FakeLock, FakeLoop
from oyunhane.kernel.voice import following
from oyunhane.plugins.lobby import matcher
from oyunhane.plugins.relay import relay
from oyunhane.plugins.tournaments import director
from oyunhane.plugins.tournaments.formats import dutch
from tests.plugins.tournaments import evening
from tests.simulation import stores
from tests.simulation.crowd import Crowd
from tests.simulation.pace import less_idle_work, quick_restarts
from tests.simulation.promises import Broken, require
from tests.simulation.referee import Referee
from tests.simulation.terms import GAMES
from tests.simulation.tournaments import Organiser
from tests.support.cluster import running_backends
from tests.support.installing import EXAMPLES
from tests.support.plugins import advertise

EPISODE_STEPS = 10_000
TOURNAMENT_STEPS = 1_000
EXAMPLE = EXAMPLES / "liars_dice"
CONFIG = {
    "plugins": {
        "enabled": [*GAMES, "ranking", "fairplay", "lobby", "chat"],
        "ranking": {"min_account_age_days": 0},
        "lobby": {},
        "chat": {},
        "friends": {},
        "notifications": {},
    },
}
# The episodes of a long run take turns to do more of one thing.
MIXES = [
    {},
    {"say": 60, "watch": 80, "sit": 50, "read_history": 15, "block": 6},
    {"queue": 35, "answer_match": 60, "sit": 20, "leave": 15, "block": 8},
    {"befriend": 40, "unfriend": 6, "challenge": 10, "block": 6},
    {"rush": 120, "rush_at_a_deadline": 20, "rush_with_a_broken_table": 12},
    {"fail_commit": 20, "fail_write": 20, "moderate": 15, "disconnect": 20},
]
FULL_PACE_EVERY = 21
PAUSES_PER_PASS = 4


class BusyLoop(FakeLoop):
    def wait_for_pass(self):
        """A long pass lets more moves join a group. Every order is still possible."""
        for _ in range(PAUSES_PER_PASS):
            super().wait_for_pass()


class Faults(logging.Handler):
    """Storage failing is part of the plan. Any other exception in the log is not."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        if not (record.exc_info and "disk I/O" in str(record.exc_info[1])):
            self.lines.append(self.format(record))


def episode(seed, steps=EPISODE_STEPS - TOURNAMENT_STEPS, terms=None, backends=None, **weights):
    """Counts of what happened. With `terms`, every table is opened with those."""
    faults, log, clock = Faults(), logging.getLogger("oyunhane"), FakeClock()
    clock.loop = BusyLoop(clock)
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        stack.enter_context(patch("sys.path", [folder, str(EXAMPLE), *sys.path]))
        stack.enter_context(patch.multiple(log, handlers=[faults], propagate=False))
        for module in (guilds, following, matcher, relay):
            stack.enter_context(patch.object(module, "RLock", partial(FakeLock, clock)))
        stack.enter_context(quick_restarts())
        if seed % FULL_PACE_EVERY:
            stack.enter_context(less_idle_work())
        advertise(Path(folder), "liars_dice", "oyunhane_liars_dice")
        starting = stores.start(backends, Path(folder), CONFIG, seed=seed, clock=clock)
        referee = Referee(stack.enter_context(starting))
        crowd = Crowd(referee.world, referee, Random(seed), terms, weights)
        try:
            for _ in range(steps):
                referee.counts["steps"] += 1
                crowd.step()
                require(not faults.lines, "nothing fails", *faults.lines)
            crowd.go_home()
            require(not faults.lines, "nothing fails", *faults.lines)
        except Broken as broken:
            raise Broken(f"seed {seed}, step {referee.counts['steps']}: {broken}") from None
    return referee.counts


def tournament_episode(seed, steps=TOURNAMENT_STEPS, backends=None):
    """Tournaments have a server of their own, since they seat people in rooms of their own."""
    faults = Faults()
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        log = logging.getLogger("oyunhane")
        stack.enter_context(patch.multiple(log, handlers=[faults], propagate=False))
        stack.enter_context(less_idle_work())
        stack.enter_context(quick_restarts())
        stack.enter_context(patch.object(director, "_pair_swiss", dutch.tables))
        starting = stores.start(
            backends, Path(folder), evening.CONFIG, seed=seed, clock=FakeClock()
        )
        organiser = Organiser(stack.enter_context(starting).world, Random(seed))
        try:
            for _ in range(steps):
                organiser.counts["steps"] += 1
                organiser.step()
            organiser.go_home()
            require(not faults.lines, "nothing fails", *faults.lines)
        except Broken as broken:
            raise Broken(f"tournament seed {seed}: {broken}") from None
    return organiser.counts


def attempt(seed, shared):
    """A broken promise ends its episode, and the others go on."""
    began = time.process_time()
    try:
        with running_backends() if shared else nullcontext() as backends:
            counts = episode(seed, backends=backends, **MIXES[seed % len(MIXES)])
            counts += tournament_episode(seed, backends=backends)
    except Broken as broken:
        print(broken, flush=True)
        counts = Counter({"broken promises": 1})
    return counts + Counter({"episodes": 1, "processor seconds": time.process_time() - began})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--processes", type=int, help="by default, one for each core")
    parser.add_argument("--minutes", type=float, default=inf, help="stop after about this long")
    parser.add_argument("--cluster", action="store_true", help="run on PostgreSQL and Redis")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + max(1, options.steps // EPISODE_STEPS))
    totals, until = Counter(), time.monotonic() + options.minutes * 60
    with Pool(options.processes, gc.set_threshold, (50_000,)) as pool:
        for counts in pool.imap(partial(attempt, shared=options.cluster), seeds):
            totals += counts
            print(f"{totals['steps']:,} steps", flush=True)
            if time.monotonic() > until:
                break
    for name, count in sorted(totals.items()):
        print(f"{count:>11,.0f}  {name}")
    raise SystemExit(totals["broken promises"] > 0)


if __name__ == "__main__":
    main()
