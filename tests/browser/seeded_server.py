"""`oyunhane`, with deals, dice and bots' choices that follow from SEED and the table's version.

A test then plays the same game on every run, whatever the server has done before it.
"""

import os
import sys
from random import Random

from oyunhane.kernel.cli import main
from oyunhane.kernel.tables import bots
from oyunhane.kernel.tables.step import Step

SEED = os.environ.get("SEED", "0")
begin_step, decision_for = Step.__init__, bots.decision_for


def seeded(table):
    return Random(f"{SEED} {table.version}")


def begin_seeded_step(step, *given):
    begin_step(step, *given)
    step.rng = seeded(step.table)


def seeded_decision(snapshot, position, level, rng, *engine):
    return decision_for(snapshot, position, level, seeded(snapshot.table), *engine)


if __name__ == "__main__":
    Step.__init__, bots.decision_for = begin_seeded_step, seeded_decision
    sys.exit(main())
