"""Taking up a session again, and the buffer that allows it."""

import json

import pytest

from tests.kernel.tables.readings import TICK, column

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


def test_a_late_resume_learns_that_its_connection_has_gone(world, room):
    room.owner.socket.drop()
    world.advance(59.999)
    left, resumed = resume(room.owner).frames
    assert (left["t"], left["d"]["channel_id"]) == ("VOICE_STATE_UPDATE", None)
    assert resumed["t"] == "RESUMED"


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
