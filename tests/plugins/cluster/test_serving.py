"""Real nodes, one of them with two workers, behind a balancer that is never sticky."""

from functools import partial
from random import Random
from time import monotonic

import pytest

from oyunhane.kernel.store.node import GAP_MS
from tests.plugins.cluster.nodes import UPDATE, LiveCluster, at_once, enter, versions
from tests.plugins.ranking.harness import RESIGN, Harness, ranking, tally
from tests.support.cluster import PASSWORD
from tests.support.live import until

CONNECTIONS = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'oyunhane'"


@pytest.fixture(scope="module")
def cluster(backends, tmp_path_factory):
    with backends.store() as store:
        cluster = LiveCluster(store, tmp_path_factory.mktemp("cluster"))
        try:
            yield cluster.start(ranking() | {"server": {"workers": 2}}, ranking())
        finally:
            cluster.kill()


@pytest.fixture
def room(cluster):
    until(lambda: sum(node.log.count("serving at") for node in cluster.nodes) == 3)
    yield cluster.room()
    for node in cluster.nodes:
        assert "ERROR" not in node.log
        assert PASSWORD not in node.log


def is_healthy(cluster):
    return all(cluster.request("GET", "/healthz").status == 200 for _ in range(12))


def test_nodes_that_start_together_on_an_empty_database_migrate_it_once(cluster, room):
    formats = cluster.store.postgres.run(f"TABLE {cluster.store.schema}.schema_versions")
    assert sorted(owner for owner, _ in formats) == ["callbreak", "guilds", "kernel", "ranking"]
    assert not any((node.folder / "data").exists() for node in cluster.nodes)


def test_any_worker_serves_any_table_and_every_socket_hears_in_order(cluster, room):
    table, rng = room.play("okey", speed="slow"), Random(1)
    people = [*table.players.values(), room.owner]
    table.watch(room.owner).ok()
    for _ in range(20):
        last = table.move(rng.choice)["summary"]["version"]
        assert [table.summary()["version"] for _ in cluster.nodes] == [last, last]
    for person in people:
        heard = []
        while last not in heard:
            heard.append(person.socket.event(UPDATE)["view"]["summary"]["version"])
        assert heard == sorted(set(heard))
        assert len(heard) > 10
    served = {cluster.request("GET", "/healthz").headers["x-request-id"][:8] for _ in range(60)}
    assert len(served) > 1


def test_of_racing_moves_exactly_one_applies(room):
    table = room.play("chess")
    for _ in range(4):
        mover = table.mover()
        legal = table.legal(mover)
        moves = [partial(table.act, mover, action, legal["version"]) for action in legal["actions"]]
        answers = at_once(*moves[:12])
        assert sorted(answer.status for answer in answers) == [200] + [409] * (len(answers) - 1)
        (won,) = [answer.json for answer in answers if answer.status == 200]
        assert table.view(mover) == won
        assert won["summary"]["version"] == legal["version"] + 1
    mover.socket.catch_up()
    heard = versions(mover)
    assert heard == sorted(set(heard))


def test_a_crowd_shares_a_few_connections(cluster, room):
    table, crowd = room.play("chess"), [room.member() for _ in range(30)]
    at_once(*(partial(person.come_back, room) for person in crowd))
    views = at_once(*[table.view] * 100)
    assert all(view == views[0] for view in views)
    assert all(table.watch(person).status == 200 for person in crowd)
    assert cluster.store.postgres.run(CONNECTIONS)[0][0] <= 3 * 8


def test_games_that_end_together_are_each_rated_once(cluster, room):
    harness = Harness(cluster)
    people = [harness.enter() for _ in range(4)]
    tables = [harness.room.play("chess", people[n::2], f"T0{n + 1}", ranked=True) for n in range(2)]
    for table in tables * 6:
        table.move()
    at_once(*(partial(table.act, table.players[1], RESIGN) for table in tables))
    until(lambda: all(sum(tally(person)) for person in people))
    assert [tally(person) for person in people] == [(0, 1, 0)] * 2 + [(1, 0, 0)] * 2
    assert len(cluster.store.postgres.run(f"TABLE {cluster.store.schema}.ranking_ledger")) == 4


def test_a_session_resumes_on_its_own_node_only(cluster, room):
    other, home = cluster.nodes
    person = room.member()
    person.server = home
    resume = {"token": person.credential, "session_id": person.connect()["session_id"], "seq": 1}
    person.socket.drop()
    for node, answer in [(other, {"op": 9}), (home, {"t": "RESUMED"})]:
        socket = node.connect("/gateway?v=1")
        socket.send({"op": 6, "d": resume})
        assert socket.take(**answer)


@pytest.mark.parametrize(
    ("server", "fault"), [("postgres", "frozen"), ("redis", "frozen"), ("redis", "stopped")]
)
def test_requests_get_503_in_an_outage_and_then_play_resumes(cluster, room, server, fault):
    people = [enter(node, room) for node in cluster.nodes]
    table = room.play("chess", people)
    table.move()
    before, began = table.move()["game_view"], monotonic()
    with getattr(getattr(cluster.store, server), fault)():
        answers = at_once(*[lambda: people[1].get(f"{table.path}/actions")] * 40)
        assert {answer.refusal for answer in answers} == {(503, "SERVICE_UNAVAILABLE")}
        if fault == "frozen":
            until(lambda: monotonic() > began + GAP_MS / 1000 + 0.1)
    until(lambda: is_healthy(cluster))
    if fault == "stopped":
        for person in people:
            assert person.socket.closed() == 1012
            person.come_back(room)
        channel = f"oyunhane:{cluster.store.database}"
        until(lambda: cluster.store.redis.run("PUBSUB", "NUMSUB", channel)[1] == 3)
        until(lambda: all(player["connected"] for player in table.summary()["players"]))
    assert table.view()["game_view"]["turn_started_at"] > before["turn_started_at"]
    last = table.move()["summary"]["version"]
    for person in people:
        while person.socket.event(UPDATE)["view"]["summary"]["version"] < last:
            pass
