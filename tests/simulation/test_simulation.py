"""A short simulation, and faults put in on purpose to show that it would notice."""

from itertools import count

import pytest
from msgspec.structs import replace

from oyunhane.kernel.tables import commit
from oyunhane.kernel.tables.rows import TableRows
from oyunhane.kernel.tables.scheduler import Scheduler
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.plugins.ranking.rater import Rater
from tests.simulation.referee import Broken
from tests.simulation.run import episode


def test_every_promise_holds_through_failed_commits_and_restarts():
    counts = episode(seed=1, steps=4000)
    assert all(counts[name] for name in ("failed commits", "restarts", "ranked games"))


def test_a_seed_replays():
    assert episode(seed=2, steps=300) == episode(seed=2, steps=300)


def acknowledge_without_writing(patch):
    write, moves = TableRows.write, count(1)

    def forgetful(rows, change):
        if not (change.history and next(moves) % 40 == 0):
            write(rows, change)

    patch.setattr(TableRows, "write", forgetful)


def show_spectators_the_first_hand(patch):
    encode = Snapshot.json
    patch.setattr(Snapshot, "json", lambda snapshot, position: encode(snapshot, position or 1))


def forget_who_is_seated(patch):
    patch.setattr(TableRows, "_write_seats", lambda rows, change: None)


def skip_a_version_at_the_end(patch):
    next_version = commit.next_version

    def skipping(step):
        table = next_version(step)
        return replace(table, version=table.version + 1) if table.result else table

    patch.setattr(commit, "next_version", skipping)


def never_wake_a_table(patch):
    patch.setattr(Scheduler, "_wake", lambda scheduler, key: None)


def never_rate(patch):
    patch.setattr(Rater, "_rate", lambda rater, record: None)


@pytest.mark.parametrize(
    ("fault", "promise"),
    [
        (acknowledge_without_writing, "no acknowledged move is lost"),
        (show_spectators_the_first_hand, "no view leaks"),
        (forget_who_is_seated, "an account has one open table"),
        (skip_a_version_at_the_end, "versions rise by one"),
        (never_wake_a_table, "each table ends"),
        (never_rate, "each game is rated once"),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, fault, promise):
    fault(monkeypatch)
    with pytest.raises(Broken, match=promise):
        episode(seed=1, steps=1200)
