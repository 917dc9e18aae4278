"""A node hears of the tables that concern its sockets, and of no others."""

from random import Random
from unittest.mock import patch

import pytest

from oyunhane.kernel import Unavailable
from oyunhane.kernel.testing.people import Room
from oyunhane.plugins.cluster import shared
from oyunhane.plugins.cluster.fanout import RedisFanout
from tests.kernel.tables.test_venues import Garden, sit_down
from tests.kernel.tables.toys import Add, Count
from tests.plugins.callbreak.clients import Client, private_room, section
from tests.plugins.cluster.nodes import UPDATE, FakeCluster, enter, move_to, versions
from tests.plugins.cluster.traffic import topics_heard
from tests.support.plugins import install_plugin  # noqa: F401

SUMMARY = "TABLE_GAME_SUMMARY"
RESIGN = {"type": "resign"}


@pytest.fixture
def here(cluster):
    return cluster.nodes[0]


@pytest.fixture
def there(cluster):
    """The node that has no socket until a test opens one."""
    return cluster.nodes[1]


@pytest.fixture
def room(here):
    return here.room()


@pytest.fixture
def table(room):
    return room.play("chess")


def move(table):
    return table.move()["summary"]["version"]


def summaries(person):
    return [news["summary"] for news in person.socket.events(SUMMARY)]


def test_a_node_with_no_sockets_hears_nothing_of_voice_or_play(room, there):
    people = [room.member(), room.member()]
    with topics_heard(there) as topics:
        for person in people:
            person.come_back(room)
        table = room.play("chess", people)
        table.move()
        table.act(people[0], RESIGN).ok()
    assert topics == []


def test_the_jobs_of_a_node_with_no_sockets_do_not_grow_with_the_tables(cluster, there, room):
    def calls_in_a_minute():
        database, pipeline = there.storage.database, there.storage.fanout._pipeline
        with (
            patch.object(database, "execute_sql", wraps=database.execute_sql) as statements,
            patch.object(pipeline, "queue", wraps=pipeline.queue) as commands,
        ):
            cluster.advance(60)
        return statements.call_count, commands.call_count

    cluster.advance(65)
    quiet = calls_in_a_minute()
    for slot in ("T01", "T02", "T03"):
        room.play("chess", slot=slot, speed="slow").move()
    assert calls_in_a_minute() == quiet


def test_a_node_stops_timing_a_table_once_another_has_changed_it(cluster, here, there, room):
    table = room.play("okey", speed="fast")
    mover = table.mover()
    mover.server = there
    table.move()
    mover.server = here
    cluster.advance(1)
    table.move()
    with patch.object(there.app.tables.rows, "read", wraps=there.app.tables.rows.read) as read:
        cluster.advance(50)
    assert sum(player["timeouts"] for player in table.summary()["players"]) >= 2
    assert read.call_count == 1


def test_a_node_hears_of_no_table_in_another_channel_of_its_guild(here, there, room, table):
    enter(there, Room(here, beside=room))
    with topics_heard(there) as topics:
        table.move()
    assert topics == []


def test_a_node_gets_one_copy_however_many_sockets_it_has_and_no_echo(here, there, room):
    table = room.play("okey", [enter(there, room) for _ in range(4)])
    for player in table.players.values():
        player.server = here
    with topics_heard(here) as echoes, topics_heard(there) as topics:
        table.move()
    assert (echoes, topics) == ([], ["table"])


def test_a_node_hears_of_a_channel_from_its_first_arrival_until_its_last_has_gone(
    cluster, there, room, table
):
    watcher = enter(there, room)
    table.watch(watcher).ok()
    assert [move(table), move(table)] == versions(watcher)
    watcher.socket.close()
    cluster.advance(11)
    with topics_heard(there) as topics:
        table.move()
    assert topics == []


@pytest.mark.parametrize("opened", ["before", "after"])
def test_a_spectators_second_session_on_another_node_gets_the_updates(there, room, table, opened):
    watcher = room.member()
    for step in ("second", "first") if opened == "before" else ("first", "second"):
        if step == "first":
            move_to(room.server, watcher, room)
            table.watch(watcher).ok()
        else:
            watcher.server = there
            watcher.connect()
            second = watcher.socket
    version = move(table)
    assert [update["view"]["summary"]["version"] for update in second.events(UPDATE)][-1] == version


@pytest.mark.parametrize("heard", [True, False], ids=["by fan-out", "by resend"])
def test_a_player_who_is_out_of_voice_gets_updates_on_any_node(cluster, there, table, heard):
    mover = table.mover()
    (away,) = set(table.players.values()) - {mover}
    away.socket.close()
    away.server = there
    away.connect()
    cluster.advance(12)
    assert versions(away) == []
    if not heard:
        cluster.deaf.add(there)
    version = table.act(mover, RESIGN).ok()["summary"]["version"]
    cluster.advance(0 if heard else 6)
    assert versions(away) == [version]


def test_a_missed_opening_and_closing_are_made_up_for(cluster, there, room):
    onlooker, opener, table = enter(there, room), room.enter(), room.table()
    cluster.deaf.add(there)
    table.open(opener).ok()
    cluster.advance(6)
    assert [summary["status"] for summary in summaries(onlooker)] == ["lobby"]
    table.leave(opener).ok()
    cluster.advance(306)
    assert summaries(onlooker)[-1] is None


def test_a_closing_that_is_missed_just_after_arriving_is_made_up_for(cluster, there, room, table):
    table.act(table.mover(), RESIGN).ok()
    cluster.advance(299)
    onlooker = enter(there, room)
    cluster.deaf.add(there)
    cluster.advance(7)
    assert summaries(onlooker) == [None]


@pytest.mark.parametrize("heard", [True, False], ids=["by fan-out", "by review"])
def test_a_node_follows_a_connection_that_another_node_moves(cluster, here, there, room, heard):
    other = Room(here, beside=room)
    person, opener = enter(there, room), other.enter()
    if not heard:
        cluster.deaf.add(there)
    room.owner.patch(
        f"/guilds/{room.guild}/members/{person.id}", {"channel_id": other.channel}
    ).ok()
    cluster.advance(0 if heard else 65)
    other.table().open(opener).ok()
    cluster.advance(0 if heard else 6)
    assert [summary["status"] for summary in summaries(person)] == ["lobby"]


def test_a_node_is_addressed_again_as_soon_as_redis_is_back_from_a_snapshot(
    cluster, there, room, table
):
    with cluster.store.redis.rolled_back():
        watcher = enter(there, room)
        table.watch(watcher).ok()
    cluster.advance(2)
    versions(watcher)
    assert [move(table)] == versions(watcher)


def test_a_failure_while_arriving_is_made_up_for(cluster, there, room, table, monkeypatch):
    def fail(*_):
        raise Unavailable("Redis: no answer")

    with monkeypatch.context() as context:
        context.setattr(there.storage.fanout, "flush", fail)
        onlooker = enter(there, room)
    cluster.advance(6)
    assert [summary["status"] for summary in summaries(onlooker)] == ["playing"]


@pytest.mark.parametrize("seed", range(2))
def test_people_who_wander_between_nodes_get_every_table_in_order_and_up_to_date(cluster, seed):
    rng, nodes = Random(seed), [*cluster.nodes, cluster.add()]
    first = cluster.room()
    tables = [room.play("chess", speed="slow") for room in (first, Room(cluster, beside=first))]
    seats = [(person, table) for table in tables for person in table.players.values()]
    seats += [(table.room.enter(), table) for table in tables]

    def arrive(person, table):
        move_to(rng.choice(nodes), person, table.room)
        if person not in table.players.values():
            table.watch(person).ok()

    def wander(person, table):
        old = person.socket
        arrive(person, table)
        old.drop() if rng.random() < 0.2 else old.close()

    for person, table in seats:
        wander(person, table)
    for step in range(40):
        if step == 20:
            cluster.lose(lost := nodes.pop(rng.randrange(len(nodes))))
            for person, table in seats:
                if person.server is lost:
                    arrive(person, table)
        cluster.deaf = {node for node in nodes if rng.random() < 0.3}
        wander(*rng.choice(seats))
        rng.choice(tables).move(rng.choice)
        cluster.advance(rng.choice([0, 0, 1, 4]))
    cluster.deaf = set(nodes)
    latest = {table: move(table) for table in tables}
    cluster.advance(6)
    for person, table in seats:
        for socket in person.sockets:
            heard = [update["view"]["summary"]["version"] for update in socket.events(UPDATE)]
            assert heard == sorted(set(heard))
        assert heard[-1] == latest[table]


@pytest.mark.parametrize("config", [section()])
def test_a_call_break_room_is_heard_only_where_a_player_is(cluster, here, there):
    asha, bina = private_room(here, 2)
    with topics_heard(there) as topics:
        bina.send("leave")
    assert topics == []
    chet = Client(there, "Chet")
    chet.send("join", code=asha.room["code"])
    asha.send("start")
    assert chet.view["phase"] == "bidding"


def test_a_plain_venue_still_delivers_on_every_node(store, tmp_path, install_plugin):  # noqa: F811
    gardens, cluster = [], FakeCluster(store, tmp_path)
    install_plugin("garden", games=lambda: [Count], venues=lambda: [gardens[-1]])
    try:
        for _ in range(2):
            gardens.append(Garden())
            node = cluster.add({"plugins": {"enabled": ["garden"]}})
        sit_down(node)
        cluster.advance()
        cluster.deaf.update(cluster.nodes)
        node.host.tables.change("garden", "east", lambda step: step.act(1, Add()))
        cluster.advance(6)
        assert [garden.versions() for garden in gardens] == [[0, 1], [0, 1]]
    finally:
        cluster.kill()


class PlainFanout:
    """A stranger's, with only the methods of the first release. The rest is for its storage."""

    def __init__(self, *arguments):
        self._fanout = RedisFanout(*arguments)
        self.publish, self.subscribe = self._fanout.publish, self._fanout.subscribe
        self.connect, self.catch_up = self._fanout.connect, self._fanout.catch_up
        self.listen, self.check_access = self._fanout.listen, self._fanout.check_access


def test_a_storage_whose_fan_out_has_no_addresses_still_serves(store, tmp_path, monkeypatch):
    monkeypatch.setattr(shared, "RedisFanout", PlainFanout)
    cluster = FakeCluster(store, tmp_path)
    try:
        here, there = cluster.add(), cluster.add()
        room = here.room()
        table, watcher = room.play("chess"), enter(there, room)
        table.watch(watcher).ok()
        players = list(table.players.values())
        versions(players[0])
        assert [move(table), move(table)] == versions(watcher) == versions(players[0])
    finally:
        cluster.kill()
