"""A seeded simulation of the real services on the fake clock.

    .venv/bin/python -m tests.simulation.run [--steps 1000000] [--seed 0]

Each episode is a new server with its own seed, and a broken promise names the seed that replays it.
"""

import argparse
import logging
import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.simulation.crowd import Crowd
from tests.simulation.promises import Broken, require
from tests.simulation.referee import Referee
from tests.simulation.terms import GAMES
from tests.support.installing import EXAMPLES
from tests.support.plugins import advertise
from tests.support.world import World

EPISODE_STEPS = 10_000
EXAMPLE = EXAMPLES / "liars_dice"
CONFIG = {
    "plugins": {"enabled": [*GAMES, "ranking"], "ranking": {"min_account_age_days": 0}},
}


class Faults(logging.Handler):
    """Storage failing is part of the plan. Any other exception in the log is not."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        if not (record.exc_info and "disk I/O" in str(record.exc_info[1])):
            self.lines.append(self.format(record))


def episode(seed, steps=EPISODE_STEPS, terms=None):
    """Counts of what happened. With `terms`, every table is opened with those."""
    faults, log = Faults(), logging.getLogger("oyunhane")
    log.addHandler(faults)
    with TemporaryDirectory() as folder, patch("sys.path", [folder, str(EXAMPLE), *sys.path]):
        advertise(Path(folder), "liars_dice", "oyunhane_liars_dice")
        world = World(Path(folder), CONFIG, seed=seed)
        referee = Referee(world)
        crowd = Crowd(world, referee, Random(seed), terms)
        try:
            for _ in range(steps):
                referee.counts["steps"] += 1
                crowd.step()
                require(not faults.lines, "nothing fails", *faults.lines)
            crowd.go_home()
        except Broken as broken:
            raise Broken(f"seed {seed}, step {referee.counts['steps']}: {broken}") from None
        finally:
            log.removeHandler(faults)
            world.kill()
    return referee.counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + max(1, options.steps // EPISODE_STEPS))
    totals = Counter()
    with Pool() as pool:
        for counts in pool.imap_unordered(episode, seeds):
            totals += counts
            print(f"{totals['steps']:,} steps", flush=True)
    for name, count in sorted(totals.items()):
        print(f"{count:>11,}  {name}")


if __name__ == "__main__":
    main()
