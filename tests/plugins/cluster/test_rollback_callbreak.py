"""Redis comes back from an older snapshot, while Call Break's sockets stay open."""

import pytest

from tests.plugins.callbreak.clients import DROPPED, HERE, private_room, section


@pytest.fixture
def config():
    return section(kept_seat_seconds=15)


def test_players_who_came_after_the_snapshot_keep_their_seats(cluster):
    with cluster.store.redis.rolled_back():
        asha, bina, chet = private_room(cluster, 3)
    chet.send("leave")
    cluster.advance(1)
    assert (asha.seat(0), asha.seat(1)) == (HERE, HERE)
    cluster.advance(80)
    assert (bina.seat(0), bina.seat(1)) == (HERE, HERE)


def test_a_player_who_left_stays_away_and_one_who_changed_node_stays(cluster):
    asha, bina = private_room(cluster, 2)
    with cluster.store.redis.rolled_back():
        asha.hello(cluster.nodes[1])
        bina.socket.close()
    cluster.advance(2)
    assert (asha.seat(0), asha.seat(1)) == (HERE, DROPPED)
    cluster.advance(61)
    assert (asha.socket.open, asha.seat(0), asha.seat(1)) == (True, HERE, None)
