"""Scrapes of a cluster, on PostgreSQL and Redis."""

from contextlib import ExitStack

import pytest

from oyunhane.kernel.testing.clock import FakeClock
from tests.plugins.metrics.figures import Figures
from tests.support.cluster import SharedWorld
from tests.support.live import until
from tests.support.world import settings

CONFIG = {"plugins": {"enabled": ["chess"], "metrics": {}}}


@pytest.fixture
def nodes(make_store, tmp_path):
    """Two nodes, each on a clock of its own, so that one can stand still."""
    store = make_store()
    with ExitStack() as stack:
        pair = [SharedWorld(store, tmp_path, CONFIG, seed=n, clock=FakeClock()) for n in (1, 2)]
        for node in pair:
            stack.callback(node.kill)
        yield pair


def moves(server):
    return Figures(server).by_node("moves_total", game="chess")


def test_no_node_answers_with_less_than_another_did(nodes):
    busy, idle = nodes
    table = busy.room().play("chess")
    idle.advance(2)
    for played in (1, 2):
        table.move()
        assert moves(busy) == moves(idle) == {busy.host.node.id: played, idle.host.node.id: 0}
    assert Figures(idle).sum("tables") == 1
    assert Figures(idle).sum("sockets") == 3


def test_a_lost_node_leaves_the_scrape_with_its_lease(nodes):
    lost, left = nodes
    lost.room().play("chess").move()
    lost.advance(2)
    assert moves(left)[lost.host.node.id] == 1
    left.advance(17)
    assert moves(left) == {left.host.node.id: 0}


def test_two_real_workers_give_one_account_of_a_game(make_live, make_store):
    live = make_live(settings(CONFIG, make_store().config, {"server": {"workers": 2}}))
    table, seen = live.room().play("chess"), []
    for _ in range(6):
        table.move()
        seen.append(moves(live))

    def is_complete():
        seen.append(moves(live))
        return len(seen[-1]) == 2 and sum(seen[-1].values()) == 6

    until(is_complete)
    for node in seen[-1]:
        counts = [scrape.get(node, 0) for scrape in seen]
        assert counts == sorted(counts)
    assert "ERROR" not in live.log
