"""Friends who are on different nodes."""

import pytest

from tests.plugins.cluster.nodes import at_once, enter
from tests.plugins.friends.circles import (
    ask,
    befriend,
    challenge,
    entries,
    notified,
    sit,
    states,
    updates,
)

HERE, AWAY = ("friend", True, None), ("friend", False, None)


@pytest.fixture
def config():
    return {"plugins": {"friends": {}, "notifications": {}}}


@pytest.fixture
def pair(cluster):
    room = cluster.nodes[0].room()
    ayse, bora = (enter(node, room) for node in cluster.nodes)
    befriend(ayse, bora)
    assert updates(ayse)[-1] == updates(bora)[-1] == HERE
    return ayse, bora


def test_coming_and_going_is_told_once_whatever_the_nodes(cluster, pair):
    ayse, bora = pair
    bora.server = cluster.nodes[0]
    bora.connect()
    bora.sockets[0].close()
    assert updates(ayse) == []
    bora.socket.close()
    bora.server = cluster.nodes[1]
    bora.connect()
    assert updates(ayse) == [AWAY, HERE]


def test_those_on_a_lost_node_are_told_of_as_gone(cluster, pair):
    ayse, bora = pair
    cluster.advance(2)
    cluster.lose(cluster.nodes[1])
    cluster.advance(20)
    assert updates(ayse) == [AWAY]
    assert not entries(ayse)[bora.id]["online"]


def test_a_challenge_crosses_nodes_and_its_game_counts_once(cluster, pair):
    ayse, bora = pair
    bora.socket.events("NOTIFICATION_CREATE")
    sit(ayse, challenge(ayse, bora).ok())
    [invitation] = bora.socket.events("CHALLENGE_CREATE")
    assert len(bora.socket.events("NOTIFICATION_CREATE")) == 1
    table = sit(bora, invitation)
    assert updates(bora)[-1] == ("friend", True, "playing")
    assert (len(bora.socket.events("CHALLENGE_DELETE")), notified(bora)) == (1, [])
    table.leave(bora).ok()
    cluster.advance(10)
    assert updates(ayse)[-1] == HERE
    against = bora.get(f"/users/{ayse.id}/record").ok()["against_you"]
    assert against == [{"game": "chess", "won": 1, "drawn": 0, "lost": 0}]


def test_two_who_ask_each_other_at_once_are_friends(live_cluster, config):
    nodes = live_cluster.start(config, config).nodes
    for _ in range(10):
        ayse, bora = (node.person() for node in nodes)
        at_once(lambda a=ayse, b=bora: ask(a, b).ok(), lambda a=ayse, b=bora: ask(b, a).ok())
        assert (states(ayse), states(bora)) == ({bora.id: "friend"}, {ayse.id: "friend"})
