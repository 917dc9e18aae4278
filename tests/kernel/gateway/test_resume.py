"""Taking up a session again, and the buffer that allows it."""

import json

import pytest

from tests.kernel.tables.readings import (
    CONNECT,
    TICK,
    column,
    deny,
    seats,
    updates,
    voice_states,
)

INVALID_SESSION = [{"op": 9, "d": False}]


def dispatches(socket):
    return [frame for frame in map(json.loads, socket.heard) if frame["op"] == 0]


def resume(person, seq=None, token=None):
    """Resume the session of someone's first socket, by default from the last that it heard."""
    ready, *_, last = dispatches(person.sockets[0])
    asked = {"session_id": ready["d"]["session_id"], "seq": last["s"] if seq is None else seq}
    socket = person.server.connect("/gateway?v=1&encoding=json")
    socket.take(op=10)
    socket.send({"op": 6, "d": {"token": token or person.credential, **asked}})
    person.sockets.append(socket)
    return socket


def test_a_quick_resume_replays_what_was_missed_and_changes_nothing(world, room):
    table = room.play("chess")
    person = table.players[1]
    last = dispatches(person.socket)[-1]["s"]
    person.socket.drop()
    for _ in range(2):
        table.move()
    world.advance(9.999)
    frames = resume(person).frames
    assert [frame["s"] for frame in frames] == [last + 1, last + 2, last + 3]
    assert [frame["d"]["view"]["summary"]["version"] for frame in frames[:2]] == [2, 3]
    assert frames[2]["t"] == "RESUMED"

    world.advance(70)
    assert table.move()["summary"]["version"] == 4
    assert person.socket.frames[-1]["s"] == last + 4
    person.leave_voice()
    assert column(table, "connected") == [False, True]


def connections(room, person):
    states = voice_states(room)
    return [state["connection_id"] for state in states if state["user_id"] == person.id]


def sit(room, person, seat):
    person.put(f"{room.path}/voice-seat", {"connection_id": person.connection, "seat": seat}).ok()


def test_a_late_resume_hears_its_connection_leave_and_come_back_as_it_was(world, room):
    person = room.member()
    person.connect()
    person.join_voice(room, self_mute=True)
    before = person.socket.event("VOICE_STATE_UPDATE")
    person.socket.drop()
    world.advance(59.999)
    left, server, back, resumed = resume(person).frames
    assert (left["t"], left["d"]["channel_id"]) == ("VOICE_STATE_UPDATE", None)
    assert (server["t"], server["d"]["connection_id"]) == ("VOICE_SERVER_UPDATE", person.connection)
    assert (back["d"], resumed["t"]) == (before, "RESUMED")
    assert room.owner.socket.events("VOICE_STATE_UPDATE")[-1] == before


def test_a_player_who_resumes_after_13_seconds_does_not_forfeit(world, room):
    table = room.play("chess", speed="slow")
    person = table.players[3]
    person.socket.drop()
    world.advance(13)
    assert column(table, "connected") == [True, False]
    resume(person)
    assert column(table, "connected") == [True, True]
    world.advance(61)
    assert (table.result(), seats(room, person)) == (None, ["seat_T01_3"])


def test_a_player_whose_game_ended_meanwhile_resumes_in_the_lounge(world, room):
    table = room.play("chess")
    table.players[3].socket.drop()
    world.advance(45)
    resume(table.players[3])
    assert seats(room, table.players[3]) == ["seat_A_03"]


@pytest.mark.parametrize(
    ("seat", "taken", "expected"),
    [("seat_T02_Y1", False, "seat_T02_Y1"), (None, False, None), ("seat_C_01", True, "seat_A_01")],
)
def test_a_resume_takes_its_old_seat_if_that_is_free(world, room, seat, taken, expected):
    person = room.enter()
    sit(room, person, seat)
    person.socket.drop()
    world.advance(13)
    if taken:
        sit(room, room.owner, seat)
    resume(person)
    assert seats(room, person) == [expected]


def test_a_spectator_who_resumes_gets_the_table_as_it_is_and_watches_on(world, room):
    table, person = room.play("chess"), room.enter()
    table.watch(person).ok()
    person.socket.drop()
    world.advance(13)
    table.move()
    resume(person)
    table.move()
    seen = [(view["summary"]["version"], view["spectating"]) for view in updates(person)]
    assert seen == [(2, True), (3, True)]


def test_a_spectator_who_turned_to_another_channel_meanwhile_watches_only_there(world, room):
    other, person = world.room(beside=room), room.enter()
    first, second = room.play("chess"), other.play("chess")
    first.watch(person).ok()
    person.socket.drop()
    world.advance(13)
    person.come_back(other)
    second.watch(person).ok()
    resume(person)
    assert [table.summary()["spectator_count"] for table in (first, second)] == [0, 1]


def test_every_connection_of_the_session_comes_back_but_only_once(world, room):
    other, person = world.room(beside=room), room.enter()
    first = person.connection
    person.join_voice(other)
    person.socket.drop()
    world.advance(13)
    resume(person)
    assert (connections(room, person), connections(other, person)) == ([first], [person.connection])
    person.leave_voice()
    person.socket.drop()
    world.advance(13)
    resume(person)
    assert connections(room, person) + connections(other, person) == []


@pytest.mark.parametrize("by", ["moderator", "user"])
def test_a_connection_that_someone_removed_during_the_drop_stays_away(world, room, by):
    person = room.enter()
    person.socket.drop()
    world.advance(5)
    if by == "moderator":
        room.owner.patch(f"/guilds/{room.guild}/members/{person.id}", {"channel_id": None}).ok()
    else:
        person.connect()
        person.ask_voice(None, connection_id=person.connection)
    world.advance(8)
    assert resume(person).frames[-1]["t"] == "RESUMED"
    assert connections(room, person) == []


def test_a_connection_that_was_moved_during_the_drop_comes_back_where_it_was_put(world, room):
    other, person = world.room(beside=room), room.enter()
    person.socket.drop()
    room.owner.patch(f"/guilds/{room.guild}/members/{person.id}", {"channel_id": other.channel})
    world.advance(13)
    resume(person)
    assert (connections(room, person), connections(other, person)) == ([], [person.connection])


@pytest.mark.parametrize("obstacle", ["permission", "kick", "deletion", "full", "five"])
def test_a_resume_restores_no_connection_that_could_not_be_opened_now(world, room, obstacle):
    other = world.room(beside=room, user_limit=1)
    person = other.enter()
    person.socket.drop()
    world.advance(13)
    if obstacle == "permission":
        deny(other, person, CONNECT)
    elif obstacle == "kick":
        room.owner.delete(f"/guilds/{room.guild}/members/{person.id}").ok()
    elif obstacle == "deletion":
        room.owner.delete(other.path).ok()
    elif obstacle == "full":
        other.enter()
    else:
        for _ in range(5):
            person.come_back(room)
    socket = resume(person)
    assert (socket.open, socket.frames[-1]["t"]) == (True, "RESUMED")
    assert connections(other, person) == []


@pytest.mark.parametrize("lost_by", ["time", "close", "restart"])
def test_a_session_that_is_over_gets_op_9_and_the_socket_can_identify(world, room, lost_by):
    owner = room.owner
    owner.socket.close(1000 if lost_by == "close" else None)
    if lost_by == "time":
        world.advance(60)
    if lost_by == "restart":
        world.restart()
    assert resume(owner).frames == INVALID_SESSION
    owner.socket.send({"op": 2, "d": {"token": owner.credential}})
    assert owner.socket.take(t="READY")["s"] == 1


def test_nobody_resumes_another_accounts_session(room):
    assert resume(room.owner, token=room.member().credential).frames == INVALID_SESSION
    assert room.owner.sockets[0].open


def test_a_sequence_that_was_never_sent_closes_only_the_new_socket(room):
    assert [resume(room.owner, seq).closed() for seq in (99, -1)] == [4007, 4007]
    assert room.owner.sockets[0].open


def test_resuming_takes_a_session_from_a_socket_that_still_seems_alive(world, room):
    old, new = room.owner.socket, resume(room.owner)
    assert (old.closed(), new.frames[-1]["t"]) == (4000, "RESUMED")
    world.advance(61)
    room.table().open(room.owner).ok(201)
    assert new.event("TABLE_GAME_UPDATE")["slot"] == "T01"


def test_a_heartbeat_drops_what_it_acknowledges_from_the_buffer(room):
    owner = room.owner
    owner.socket.send({"op": 1, "d": 2})
    owner.socket.send({"op": 1, "d": 1})
    owner.socket.drop()
    assert resume(owner, 1).frames == INVALID_SESSION
    assert [frame["t"] for frame in resume(owner, 2).frames] == ["VOICE_STATE_UPDATE", "RESUMED"]


def test_the_buffer_keeps_the_last_128_kib(room):
    table = room.play("chess")
    person = table.mover()
    socket, tick = person.socket, {"channel_id": room.channel, "slot": "T01", "action": TICK}
    for _ in range(200):
        socket.send({"op": 40, "d": tick})
    last, size = dispatches(socket)[-1]["s"], len(socket.heard[-1])
    socket.drop()
    fitting = 128 * 1024 // size
    assert fitting + 10 < 200
    assert resume(person, last - fitting - 10).frames == INVALID_SESSION
    assert len(resume(person, last - fitting).frames) == fitting + 1
