"""Redis comes back from an older snapshot, while the sockets of both nodes stay open."""

import pytest

from tests.kernel.gateway.test_resume import connections, resume, sit
from tests.kernel.tables.readings import (
    CONNECT,
    NOT_IN_VOICE,
    column,
    deny,
    forfeit,
    seats,
    updates,
    voice_states,
)
from tests.plugins.cluster.nodes import enter


@pytest.fixture
def room(cluster):
    return cluster.room()


@pytest.fixture
def rolled_back(cluster):
    return cluster.store.redis.rolled_back


def one_on_each_node(cluster, room):
    return [enter(node, room) for node in cluster.nodes]


def everyone(room):
    return sorted(voice_states(room), key=lambda state: state["connection_id"])


@pytest.mark.parametrize(("age", "down"), [(0, 0), (20, 0), (2, 20)])
def test_players_who_joined_after_the_snapshot_play_on(cluster, room, rolled_back, age, down):
    with rolled_back():
        cluster.advance(age)
        table = room.play("chess", one_on_each_node(cluster, room), speed="slow")
        lobby, waiting = room.table("T02"), one_on_each_node(cluster, room)
        lobby.open(waiting[0], "okey").ok()
        lobby.join(waiting[1], 2).ok()
        before = everyone(room)
        cluster.clock.skip(down)
    cluster.advance(1)
    assert everyone(room) == before
    cluster.advance(95)
    assert table.result() is None
    assert column(table, "connected") == column(lobby, "connected") == [True, True]
    assert all(person.socket.open for person in (*table.players.values(), *waiting))


def test_a_lobby_that_is_checked_before_the_rebuild_loses_only_who_left(cluster, room, rolled_back):
    lobby, leaver = room.table(), enter(cluster.nodes[0], room)
    with rolled_back():
        stayer = enter(cluster.nodes[1], room)
        lobby.open(stayer, "okey").ok()
        lobby.join(leaver, 2).ok()
    leaver.leave_voice()
    cluster.advance(1)
    assert (column(lobby, "position"), column(lobby, "connected")) == ([1], [True])


def test_someone_who_left_after_the_snapshot_stays_away_and_forfeits(cluster, room, rolled_back):
    stayer, leaver = people = one_on_each_node(cluster, room)
    table = room.play("chess", people)
    with rolled_back():
        leaver.leave_voice()
    cluster.advance(1)
    assert connections(room, leaver) == []
    member = f"/guilds/{room.guild}/members/{leaver.id}"
    assert room.owner.patch(member, {"channel_id": None}).refusal == NOT_IN_VOICE
    cluster.advance(30)
    assert table.result(stayer) == forfeit(3, "disconnect")


def test_what_was_done_through_another_node_is_kept(cluster, room, rolled_back):
    other, (home, away) = cluster.room(beside=room), cluster.nodes
    table = room.play("chess")
    moved, removed, seated, watching, bored, taken = [enter(home, room) for _ in range(6)]
    table.watch(bored).ok()
    with rolled_back():
        for person in (room.owner, seated, watching, bored, taken):
            person.server = away
        for person, to in ((moved, other.channel), (removed, None)):
            room.owner.patch(f"/guilds/{room.guild}/members/{person.id}", {"channel_id": to}).ok()
        sit(room, seated, "seat_T01_Y1")
        table.watch(watching).ok()
        bored.delete(f"{table.path}/spectators/@me").ok()
        taken.connect()
        taken.join_voice(other, connection_id=taken.connection, self_deaf=True)
        before = everyone(room), everyone(other)
    moved.socket.frames.clear()
    cluster.advance(1)
    assert (everyone(room), everyone(other)) == before
    assert all(state["channel_id"] for state in moved.socket.events("VOICE_STATE_UPDATE"))
    version = table.move()["summary"]["version"]
    assert (updates(watching)[-1]["summary"]["version"], updates(bored)) == (version, [])
    for person in (moved, taken):
        person.ask_voice(None, connection_id=person.connection)
    assert everyone(other) == []


def test_two_people_who_changed_seats_after_the_snapshot_keep_them(cluster, room, rolled_back):
    first, second = one_on_each_node(cluster, room)
    with rolled_back():
        sit(room, second, "seat_C_01")
        sit(room, first, "seat_A_03")
    cluster.advance(2)
    assert seats(room, first, second) == ["seat_A_03", "seat_C_01"]


def test_leaving_just_after_the_rollback_is_not_undone(cluster, room, rolled_back):
    with rolled_back():
        leaver, closer, barred = [room.enter() for _ in range(3)]
    room.owner.socket.frames.clear()
    deny(room, barred, CONNECT)
    closer.socket.close()
    leaver.leave_voice()
    cluster.advance(1)
    told = {s["user_id"]: s["channel_id"] for s in room.owner.socket.events("VOICE_STATE_UPDATE")}
    assert told == {leaver.id: None, closer.id: None, barred.id: None}
    assert [state["user_id"] for state in everyone(room)] == [room.owner.id]


def test_connections_that_were_closed_after_the_snapshot_do_not_count(cluster, room, rolled_back):
    person = room.member()
    for _ in range(5):
        person.come_back(room)
    with rolled_back():
        for socket in person.sockets:
            socket.close()
        person.come_back(room)
    cluster.advance(1)
    for _ in range(4):
        person.join_voice(room)
    assert len(connections(room, person)) == 5


def test_a_dropped_socket_can_still_resume_into_voice(cluster, room, rolled_back):
    with rolled_back():
        person = enter(cluster.nodes[0], room)
        person.socket.drop()
        cluster.advance(11)
    cluster.advance(2)
    assert connections(room, person) == []
    resume(person)
    assert connections(room, person) == [person.connection]
