"""Cheaper episodes. At full pace, most of the time goes on jobs that find nothing, and on bots."""

import ssl
from contextlib import contextmanager
from functools import cache
from itertools import count
from unittest.mock import patch

from oyunhane.kernel import Job, plugins
from oyunhane.kernel.jobs import Jobs
from oyunhane.kernel.store.heartbeat import GAP_MS
from oyunhane.kernel.store.stalls import STALL_MS
from oyunhane.kernel.tables import transitions

SLOWER = 10
THINKING_EVERY = 20
# Any slower, and these would report an outage or a stall, or leave a table overdue.
LONGEST_SECONDS = {
    "Node.beat": GAP_MS / 1000,
    "Stalls.sample": STALL_MS / 1000,
    "Scheduler.sweep": 4,
    "Matcher.match_all": 4,
    "Director.run_due": 2,
}


@contextmanager
def less_idle_work():
    """Frequent jobs run less often, and bots mostly play their cheapest move, as under load."""
    add, move_bot, moves = Jobs.add, transitions.move_bot, count()

    def slower(job):
        name = getattr(job.run, "__qualname__", None)
        seconds = LONGEST_SECONDS.get(name) or max(job.seconds, min(job.seconds * SLOWER, 30))
        return Job(seconds, job.run, job.one_node)

    def add_slower(jobs, *added, plugin=None):
        add(jobs, *map(slower, added), plugin=plugin)

    def hurried(step, think):
        move_bot(step, think and next(moves) % THINKING_EVERY == 0)

    with patch.object(Jobs, "add", add_slower), patch.object(transitions, "move_bot", hurried):
        yield


@contextmanager
def quick_restarts():
    """A restart finds the same packages and the same certificates."""
    with (
        patch.object(plugins, "Installed", cache(plugins.Installed)),
        patch.object(ssl, "create_default_context", cache(ssl.create_default_context)),
    ):
        yield
