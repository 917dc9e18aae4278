"""A move is judged against the version that its node last saw, which may not be the stored one."""

from unittest.mock import Mock

import pytest

from oyunhane.plugins.chess.game import Chess
from tests.plugins.callbreak.clients import private_room, section
from tests.plugins.cluster.nodes import UPDATE, enter
from tests.plugins.cluster.traffic import round_trips, trips_of_a_move

THREE = ["Redis", "PostgreSQL", "Redis"]
E2E4 = {"type": "move", "from": "e2", "to": "e4"}
D2D4 = {"type": "move", "from": "d2", "to": "d4"}
E7E5 = {"type": "move", "from": "e7", "to": "e5"}


@pytest.fixture
def room(cluster):
    return cluster.room()


@pytest.fixture
def table(cluster, room):
    """With one player on each node."""
    return room.play("chess", [enter(node, room) for node in cluster.nodes])


@pytest.fixture
def sides(table):
    white = table.mover()
    return white, *set(table.players.values()) - {white}


@pytest.mark.parametrize("via", ["socket", "http"])
def test_a_watched_move_makes_three_round_trips(cluster, room, table, via):
    table.watch(enter(cluster.nodes[0], room)).ok()
    assert [trips_of_a_move(cluster, table, via) for _ in range(4)] == [THREE] * 4


def test_a_node_that_heard_of_a_move_need_not_read_it_before_the_next(cluster, table, sides):
    white, black = sides
    version = table.summary(black)["version"]
    table.act(white, E2E4, version).ok()
    with round_trips(cluster) as trips:
        moved = table.act(black, E7E5, version + 1).ok()
    assert (trips, moved["summary"]["version"]) == (THREE, version + 2)


@pytest.mark.parametrize("config", [section()])
def test_a_call_break_move_makes_three_round_trips(cluster):
    clients = private_room(cluster, 4, start=True)
    for _ in range(6):
        client = next(each for each in clients if each.next_move())
        move = client.next_move()
        with round_trips(cluster) as trips:
            client.socket.send(move)
        assert client.state["seq"] > move["seq"]
        assert sorted(trips) == ["PostgreSQL", "Redis", "Redis"]
        cluster.advance()


def test_a_bots_move_makes_three_round_trips(cluster, room):
    person, table = enter(cluster.nodes[0], room), room.table()
    table.open(person, "chess").ok()
    person.put(f"{table.path}/bots/3").ok()
    cluster.advance(2.003)  # So that no periodic job falls in the bot's millisecond.
    version = table.move()["summary"]["version"]
    bot_at = person.server.host.tables.get("voice", f"{room.guild}/{room.channel}/T01").table.bot_at
    cluster.clock.advance((bot_at - 1 - cluster.clock.now()) / 1000)
    with round_trips(cluster) as trips:
        cluster.clock.advance(0.001)
    assert trips == ["PostgreSQL", "PostgreSQL", "Redis"]
    assert table.summary()["version"] == version + 1


def test_another_node_sends_the_views_that_the_committing_one_made(
    cluster, table, sides, monkeypatch
):
    white, black = sides
    with cluster.paused():
        table.act(white, E2E4).ok()
    with monkeypatch.context() as patch:
        patch.setattr(Chess, "view", Mock(side_effect=AssertionError))
        cluster.advance()
    assert black.socket.events(UPDATE)[-1]["view"] == table.view(black)


def test_a_move_is_not_refused_for_a_version_that_its_node_has_not_heard_of(cluster, table, sides):
    white, black = sides
    version = table.summary(black)["version"]
    cluster.deaf.update(cluster.nodes)
    table.act(white, E2E4, version).ok()
    assert table.act(black, E7E5, version + 1).ok()["summary"]["version"] == version + 2


def test_a_move_that_fits_only_a_stale_version_is_refused_and_leaves_no_history(
    cluster, table, sides
):
    white, black = sides
    version = table.summary(black)["version"]
    cluster.deaf.update(cluster.nodes)
    moved = table.act(white, E2E4, version).ok()
    log = white.get(f"{table.path}/log").ok()
    white.server = black.server
    assert table.act(white, D2D4, version).refusal == (409, "TABLE_GAME_CONFLICT")
    assert (table.view(white), white.get(f"{table.path}/log").ok()) == (moved, log)


def test_a_tick_shows_a_move_that_its_node_has_not_heard_of(cluster, table, sides):
    white, black = sides
    cluster.deaf.update(cluster.nodes)
    version = table.act(white, E2E4).ok()["summary"]["version"]
    assert table.act(black, {"type": "tick"}, 0).ok()["summary"]["version"] == version


def test_someone_who_sat_down_on_another_node_can_get_up_on_one_that_has_not_heard(cluster, room):
    table, (here, there) = room.table(), [enter(node, room) for node in cluster.nodes]
    table.open(here, "okey").ok()
    cluster.deaf.update(cluster.nodes)
    table.join(there, 2).ok()
    there.server = here.server
    table.leave(there).ok()
    assert [player["user_id"] for player in table.summary()["players"]] == [here.id]
