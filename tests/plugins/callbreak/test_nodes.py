"""Two nodes in this process, on one fake clock."""

import pytest

from tests.plugins.callbreak.clients import AWAY, HERE, Client, kinds, private_room, section
from tests.plugins.cluster.nodes import FakeCluster


@pytest.fixture
def cluster(make_store, tmp_path):
    cluster = FakeCluster(make_store(), tmp_path)
    for _ in range(2):
        cluster.add(section())
    yield cluster
    cluster.kill()


def test_a_newer_socket_on_another_node_takes_over(cluster):
    asha, bina = private_room(cluster, 2)
    older = asha.socket
    asha.hello(cluster.nodes[1])
    cluster.advance(16)
    assert (older.closed(), bina.news(), asha.online) == (4000, [], 2)


def test_late_news_of_an_old_hello_closes_no_newer_socket(cluster):
    here, there = cluster.nodes
    client = Client(here)
    cluster.deaf.add(here)
    client.hello(there)
    client.hello(here)
    cluster.deaf.clear()
    cluster.advance()
    assert [socket.close_code for socket in client.sockets] == [4000, 4000, None]


def test_the_players_of_a_lost_node_are_absent_until_they_return_to_another(cluster):
    asha, bina = private_room(cluster, 2, start=True)
    doomed, survivor = cluster.nodes
    cluster.lose(doomed)
    cluster.advance(15 + 15 + 1)
    assert (bina.seat(0), bina.seat(1)) == (AWAY, HERE)
    assert kinds(asha.hello(survivor)) == ["room", "state"]
    assert bina.seat(0) == HERE


def test_a_node_that_missed_the_closing_of_a_room_tells_its_sockets(cluster):
    here, there = cluster.nodes
    client = Client(here)
    client.send("create")
    cluster.deaf.add(here)
    there.host.tables.change("callbreak", client.room["code"], lambda step: step.close())
    assert client.news() == []
    cluster.advance(6)
    assert client.news() == [{"t": "room", "room": None}]
    cluster.deaf.clear()
    cluster.advance(6)
    assert client.news() == []
