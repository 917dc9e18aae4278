"""Short simulations of one node on PostgreSQL and Redis."""

import pytest

from tests.simulation import planted
from tests.simulation.promises import Broken
from tests.simulation.run import episode, tournament_episode


def test_every_promise_holds_and_a_seed_replays(backends):
    first, again = (episode(4, 500, backends=backends, rush=120, restart=10) for _ in range(2))
    assert all(first[name] for name in ("commits", "rushes", "restarts", "failed commits"))
    assert first == again


def test_every_promise_of_a_tournament_holds(backends):
    counts = tournament_episode(2, 200, backends)
    assert counts["restarts"] and counts["failed commits"]


def test_a_planted_fault_is_caught(monkeypatch, backends):
    planted.skip_a_version_at_the_end(monkeypatch)
    with pytest.raises(Broken, match="versions rise by one"):
        episode(3, 500, backends=backends)
