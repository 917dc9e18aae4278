"""Two nodes in this process, on one fake clock."""

import msgspec
import pytest

from oyunhane.kernel import Unavailable
from oyunhane.kernel.tables import consumers
from tests.plugins.cluster.nodes import UPDATE, enter, move_to, versions
from tests.plugins.ranking.harness import Harness, play_and_resign, ranking, tally

VIEW_CHANNEL = 1 << 10
RESIGN = {"type": "resign"}


@pytest.fixture
def room(cluster):
    return cluster.room()


@pytest.fixture
def people(cluster, room):
    """One on each node."""
    return [enter(node, room) for node in cluster.nodes]


def test_a_read_shows_every_acknowledged_move_with_no_help_from_fan_out(cluster, room, people):
    table = room.play("chess", people)
    cluster.deaf.update(cluster.nodes)
    for _ in range(6):
        moved = table.move()
        for person in people:
            assert table.view(person)["game_view"]["fen"] == moved["game_view"]["fen"]


def test_a_dropped_update_is_resent_once(cluster, room, people):
    table, (here, there) = room.play("chess", people), people
    versions(there)
    cluster.deaf.add(there.server)
    ended = table.act(here, RESIGN).ok()["summary"]["version"]
    assert versions(there) == []
    cluster.advance(6)
    assert versions(there) == [ended]
    cluster.deaf.clear()
    cluster.advance(6)
    assert versions(there) == []


def test_someone_whose_removal_from_a_lobby_was_missed_is_told(cluster, room, people):
    table, (here, there) = room.table(), people
    table.open(here, "okey").ok()
    table.join(there, 2).ok()
    versions(there)
    deaf, there.server = there.server, here.server
    cluster.deaf.add(deaf)
    table.leave(there).ok()
    cluster.advance(6)
    (update,) = there.socket.events(UPDATE)
    assert update["view"]["viewer_position"] is None


def test_an_update_that_comes_after_a_newer_one_is_discarded(cluster, room, people):
    table = room.play("chess", people)
    first = table.mover()
    (second,) = set(people) - {first}
    versions(second)
    cluster.deaf.add(second.server)
    table.move()
    newer = table.move()["summary"]["version"]
    cluster.deaf.clear()
    cluster.advance()
    assert versions(second) == [newer]


def test_a_nonce_on_a_view_from_the_store_is_followed_by_nothing_older(cluster, room, people):
    table, (here, there) = room.play("chess", people), people
    if table.mover() is there:
        table.move()
    versions(there)
    cluster.deaf.add(there.server)
    table.move()
    ended = table.act(here, RESIGN).ok()["summary"]["version"]
    tick = {"channel_id": room.channel, "slot": "T01", "action": {"type": "tick"}, "nonce": "n"}
    there.socket.send({"op": 40, "d": tick})
    cluster.deaf.clear()
    cluster.advance()
    (update,) = there.socket.events(UPDATE)
    assert (update["nonce"], update["view"]["summary"]["version"]) == ("n", ended)


@pytest.mark.parametrize("heard", [True, False], ids=["by fan-out", "by expiry"])
@pytest.mark.parametrize("taken", ["token", "permission", "switch"])
def test_what_one_node_takes_away_is_gone_on_the_other(cluster, room, people, taken, heard):
    (here, there), person = cluster.nodes, people[1]
    table, room.owner.server = room.play("chess", people), here
    assert table.legal(person)
    if not heard:
        cluster.deaf.add(there)
    if taken == "token":
        here.request("POST", "/v1/auth/logout", None, {"Authorization": person.credential}).ok()
    elif taken == "permission":
        overwrite = {"type": 1, "allow": "0", "deny": str(VIEW_CHANNEL)}
        room.owner.put(f"{room.path}/permissions/{person.id}", overwrite).ok()
    else:
        here.admin.patch("/admin/instance/config", {"voice_room": {"games_enabled": False}}).ok()
    cluster.advance(0 if heard else 5)
    refused = person.get(f"{table.path}/actions")
    assert refused.status in ((401,) if taken == "token" else (403, 404))
    if taken == "token" and heard:
        assert person.socket.close_code == 4004


def test_a_rate_limit_counts_the_requests_of_all_nodes(cluster):
    person = cluster.person()
    left = [int(person.get("/experiments").headers["x-ratelimit-remaining"]) for _ in range(4)]
    assert left == list(range(left[0], left[0] - 4, -1))


def test_an_account_plays_at_one_table_whichever_node_it_asks(cluster, room, people):
    person = people[0]
    room.table("T01").open(person).ok(201)
    person.server = people[1].server
    assert room.table("T02").open(person).refusal == (409, "TABLE_GAME_CONFLICT")


def test_nodes_make_different_ids_in_the_same_millisecond(cluster):
    assert len({cluster.person().id for _ in range(6)}) == 6


def test_a_turn_runs_out_once_though_both_nodes_watch_it(cluster, room, people):
    table = room.play("chess", people, speed="fast")
    table.move()
    before = table.move()["summary"]["version"]
    cluster.advance(185)
    summary = table.summary()
    assert (summary["version"], summary["result"]["reason"]) == (before + 1, "timeout")


def test_a_lost_nodes_deadline_is_met_by_the_other(cluster, room):
    here, there = cluster.nodes
    people = [enter(there, room) for _ in range(3)]
    table = room.table()
    table.open(people[0], "okey", "fast").ok()
    for position, person in enumerate(people[1:], 2):
        table.join(person, position).ok()
    last = enter(there, room)
    last.server = here
    table.join(last, 4).ok()
    last.server = there
    versions(last)
    cluster.lose(here)
    cluster.advance(17)
    assert sum(player["timeouts"] for player in table.summary()["players"]) == 1
    assert versions(last) == [table.summary()["version"]]


def test_a_lost_node_costs_one_reconnect(cluster, room, people):
    table, (lost, other) = room.play("chess", people), people
    cluster.lose(lost.server)
    move_to(other.server, lost, room)
    cluster.advance(60)
    summary = table.summary()
    assert summary["status"] == "playing"
    assert all(player["connected"] for player in summary["players"])
    assert other.socket.open


def test_a_lost_nodes_player_who_stays_away_has_the_lease_and_then_the_grace(cluster, room, people):
    table, (lost, other) = room.play("chess", people), people
    cluster.lose(lost.server)
    cluster.advance(44)
    assert [player["connected"] for player in table.summary(other)["players"]] == [False, True]
    assert table.result(other) is None
    cluster.advance(2)
    assert table.result(other)["reason"] == "disconnect"


def test_a_lost_nodes_player_keeps_a_lobby_position_for_a_grace(cluster, room, people):
    table, (lost, other) = room.table(), people
    table.open(lost, "okey").ok()
    table.join(other, 2).ok()
    cluster.lose(lost.server)
    cluster.advance(40)
    move_to(other.server, lost, room)
    assert [player["connected"] for player in table.summary()["players"]] == [True, True]


def test_a_node_that_lacks_the_game_answers_503_and_leaves_the_table_alone(cluster, room, people):
    table = room.play("chess", people)
    lacking, person = cluster.add({"plugins": {"enabled": ["okey"]}}), people[0]
    home = person.server
    person.server = lacking
    person.connect()
    assert person.get(f"{table.path}/actions").refusal == (503, "SERVICE_UNAVAILABLE")
    person.server = home
    table.move()
    cluster.advance(70)
    assert versions(person) == []
    assert table.move()["summary"]["status"] == "playing"


def test_a_table_that_no_node_can_run_ends_once_it_is_a_minute_overdue(cluster, room):
    people = [enter(cluster.nodes[0], room) for _ in range(4)]
    table = room.play("okey", people, speed="fast")
    lacking = cluster.add({"plugins": {"enabled": ["chess"]}})
    for node in cluster.nodes[:2]:
        cluster.lose(node)
    people[0].server = lacking
    cluster.advance(60)
    assert people[0].get(f"{table.path}/actions").status == 503
    cluster.advance(20)
    people[0].come_back(room)
    assert table.result() == {"kind": "canceled", "reason": "disabled"}


def test_an_emptied_redis_sends_everyone_to_reconnect_with_a_full_grace(cluster, room, people):
    table, lobby, waiting = room.play("chess", people), room.table("T02"), room.enter()
    lobby.open(waiting).ok()
    cluster.store.empty_redis()
    cluster.advance(29)
    for person in (*people, waiting):
        assert person.socket.take(op=7)
        assert person.socket.close_code == 1012
        person.come_back(room)
    cluster.advance(40)
    assert table.move()["summary"]["status"] == "playing"
    assert lobby.summary()["players"][0]["connected"]


@pytest.mark.parametrize("server", ["postgres", "redis"])
def test_a_long_outage_is_charged_to_nobody(cluster, room, people, server):
    table = room.play("chess", people, speed="fast")
    table.move()
    table.move()
    with getattr(cluster.store, server).stopped():
        cluster.advance(2)
        for person in people:
            assert person.get(f"{table.path}/actions").refusal == (503, "SERVICE_UNAVAILABLE")
            assert person.server.request("GET", "/healthz").status == 503
        cluster.clock.skip(600)
    cluster.advance(1)
    for person in people:
        if not person.socket.open:
            person.come_back(room)
    moved = table.move()
    assert moved["summary"]["status"] == "playing"
    assert min(moved["game_view"]["clocks_ms"].values()) >= 179_000


def test_a_long_silence_of_redis_costs_no_node_its_clients(cluster, room, people):
    lobby = room.table()
    lobby.open(people[1]).ok()
    cluster.clock.skip(20)
    cluster.advance(40)
    assert all(person.socket.open for person in people)
    assert lobby.summary()["players"][0]["connected"]


def test_an_update_that_redis_kept_from_being_delivered_is_resent(
    cluster, room, people, monkeypatch
):
    table, (here, there) = room.play("chess", people), people
    versions(there)

    def fail(*_):
        raise Unavailable("Redis: no answer")

    with monkeypatch.context() as patch:
        patch.setattr(there.server.storage.scratch, "get", fail)
        ended = table.act(here, RESIGN).ok()["summary"]["version"]
    assert versions(there) == []
    cluster.advance(6)
    assert versions(there) == [ended]


@pytest.mark.parametrize("config", [ranking()])
def test_a_node_that_starts_with_a_smaller_theme_cancels_the_ranked_game(cluster, config):
    harness = Harness(cluster)
    table = harness.play(people=[harness.enter(), harness.enter()], slot="T03")
    cluster.add({**config, "themes": {"kahvehane": {"slots": 2}}})
    assert table.result()["reason"] == "theme_changed"


@pytest.mark.parametrize("config", [ranking()])
def test_a_game_that_both_nodes_pick_up_is_rated_once(cluster, monkeypatch):
    harness, archive = Harness(cluster), cluster.nodes[1].host.archive
    winner, loser = people = [harness.enter(), harness.enter()]
    play_and_resign(harness.room.play("chess", people, ranked=True), loser)
    assert tally(winner) == (1, 0, 0)
    # As if this node had looked just before the other took it.
    [record] = archive.of_player(winner.id, None, 1)
    due = [[(record.ended_at, record.id, msgspec.json.encode(record))]]
    monkeypatch.setattr(consumers, "all_rows", lambda *_: due.pop() if due else [])
    cluster.nodes[1].app.consumers.run()
    assert not due
    assert [tally(winner), tally(loser)] == [(1, 0, 0), (0, 1, 0)]
