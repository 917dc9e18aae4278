"""`oyunhane`, with deals, dice and bots' choices that follow from SEED and the table's version.

A test then plays the same game on every run, whatever the server has done before it.
With LAG_MS, some requests and answers are held for up to that long, which brings out races.
"""

import os
import sys
from random import Random, random

import gevent

from oyunhane.kernel.cli import main
from oyunhane.kernel.tables import bots
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.wire.connection import HttpConnection

SEED = os.environ.get("SEED", "0")
LAG_MS = int(os.environ.get("LAG_MS", "0"))
LATE_SHARE = 0.15
begin_step, decision_for = Step.__init__, bots.decision_for


def seeded(table):
    return Random(f"{SEED} {table.version}")


def begin_seeded_step(step, *given):
    begin_step(step, *given)
    step.rng = seeded(step.table)


def seeded_decision(snapshot, position, level, rng, *engine):
    return decision_for(snapshot, position, level, seeded(snapshot.table), *engine)


def lagging(method):
    def late(*given):
        if random() < LATE_SHARE:
            gevent.sleep(random() * LAG_MS / 1000)
        return method(*given)

    return late


if __name__ == "__main__":
    Step.__init__, bots.decision_for = begin_seeded_step, seeded_decision
    if LAG_MS:
        HttpConnection._read_body = lagging(HttpConnection._read_body)
        HttpConnection._write = lagging(HttpConnection._write)
    sys.exit(main())
