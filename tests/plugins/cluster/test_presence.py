"""Who is online, as every node sees it."""

from tests.plugins.cluster.nodes import enter


def seen_by(cluster, person):
    return [node.host.presence.is_online(person.id) for node in cluster.nodes]


def test_an_account_is_online_until_its_last_socket_on_any_node_closes(cluster):
    ayse = cluster.person()
    assert seen_by(cluster, ayse) == [False, False]
    ayse.connect()
    ayse.connect()
    ayse.sockets[0].close()
    assert seen_by(cluster, ayse) == [True, True]
    ayse.sockets[1].close()
    assert seen_by(cluster, ayse) == [False, False]


def test_the_sockets_of_a_lost_node_count_for_nothing(cluster):
    ayse = enter(cluster.nodes[1], cluster.nodes[0].room())
    cluster.lose(cluster.nodes[1])
    cluster.advance(20)
    assert seen_by(cluster, ayse) == [False]


def test_presence_is_written_again_when_redis_has_lost_it(cluster):
    room = cluster.nodes[0].room()
    with cluster.store.redis.rolled_back():
        ayse = enter(cluster.nodes[1], room)
    cluster.advance(3)
    assert seen_by(cluster, ayse) == [True, True]
