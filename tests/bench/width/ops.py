"""What a client sends over a socket, and the work that no request asks for."""

from functools import partial

from tests.bench.width.forks import timed

RESIGN = {"type": "resign"}


def heard(socket, send):
    """Work for `timed`, whose answer is all that the sender hears."""

    def work():
        before = len(socket.heard)
        send()
        answer = b"".join(socket.heard[before:])
        assert b"_ERROR" not in answer and b'"error"' not in answer and socket.open, answer
        return len(answer)

    return work


def sending(socket, op, data):
    return heard(socket, partial(socket.send, {"op": op, "d": data}))


def new_socket(room):
    return room.server.connect("/gateway?v=1&encoding=json")


def identify(room):
    return sending(new_socket(room), 2, {"token": room.owner.credential})


def resume(room):
    session = room.owner.connect()["session_id"]
    room.owner.socket.drop()
    data = {"token": room.owner.credential, "session_id": session, "seq": 1}
    return sending(new_socket(room), 6, data)


def join_voice(room):
    room.owner.leave_voice()
    return heard(room.owner.socket, partial(room.owner.ask_voice, room))


def move(room, action=None, **terms):
    table = room.play("chess", [room.owner, room.enter()], **terms)
    for _ in range(6):
        table.move()
    mover = table.mover()
    legal = table.legal(mover)
    data = {"channel_id": room.channel, "slot": "T01", "version": legal["version"]}
    return sending(mover.socket, 40, data | {"action": action or legal["actions"][0]})


def end_ranked_game(room):
    def enter_as_adult(enter=room.enter):
        for person in (room.owner, other := enter()):
            eligible = {"verified": True, "date_of_birth": "1990-01-01"}
            room.server.admin.patch(f"/admin/users/{person.id}", eligible).ok()
        return other

    room.enter = enter_as_adult
    return move(room, RESIGN, ranked=True)


def join_call(room, person=None):
    data = {"channel_id": room.channel, "client_id": "tab"}
    return sending((person or room.owner).socket, 64, data)


def leave_call(room):
    join_call(room)()
    return sending(room.owner.socket, 65, {"client_id": "tab"})


def signal(room):
    join_call(room)()
    join_call(room, other := room.enter())()
    peer_id = other.socket.events("CALL_UPDATE")[-1]["peer_id"]
    data = {"peer_id": peer_id, "attempt": 0, "type": "offer", "data": "v=0"}
    return sending(room.owner.socket, 66, data)


def play_call_break(room):
    socket = room.server.connect("/callbreak/ws")
    messages = {"t": "hello", "v": 1, "name": "Sita"}, {"t": "create"}, {"t": "start"}
    return heard(socket, lambda: list(map(socket.send, messages)))


def idle_minute(room):
    return heard(room.owner.socket, partial(room.server.advance, 60))


ARRANGEMENTS = {
    "op 1, Heartbeat": lambda room: sending(room.owner.socket, 1, None),
    "op 2, Identify": identify,
    "op 3, Presence": lambda room: sending(room.owner.socket, 3, None),
    "op 4, joining voice": join_voice,
    "op 6, Resume": resume,
    "op 40, a move": move,
    "op 40, the end of a ranked game": end_ranked_game,
    "op 64, joining a call": join_call,
    "op 65, leaving a call": leave_call,
    "op 66, a call's signal": signal,
    "op 90, a tab's state": lambda room: sending(
        room.owner.socket, 90, {"tab": "one", "visible": True}
    ),
    "socket /callbreak/ws, from hello to the first deal": play_call_break,
    "jobs of an idle minute": idle_minute,
}


def measurements():
    return [(name, partial(measure, arrange)) for name, arrange in ARRANGEMENTS.items()]


def measure(arrange, club):
    arrange(club.world.room())()
    return timed(arrange(club.room()))
