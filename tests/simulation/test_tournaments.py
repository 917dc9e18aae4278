"""Short simulations of tournaments."""

from collections import Counter

from tests.simulation.run import tournament_episode


def test_every_promise_of_a_tournament_holds():
    counts = sum((tournament_episode(seed, 300) for seed in range(4)), Counter())
    assert all(counts[name] for name in ("tournaments finished", "restarts", "failed commits"))
