"""Discovery, every op before a session has anything to do, and every close code."""

import json

import pytest

from tests.kernel.tables.readings import VIEW_CHANNEL, deny, voice_states

GATEWAY = "/gateway?v=1&encoding=json"
BEAT = {"op": 1, "d": None}


def identify(person, token=None):
    return {"op": 2, "d": {"token": token or person.credential}}


def test_discovery_names_the_api_and_the_gateway(make_world):
    world = make_world({"server": {"public_url": "https://games.example.com"}})
    api, gateway = "https://games.example.com", "wss://games.example.com/gateway"
    assert world.request("GET", "/.well-known/fluxer").ok() == {
        "api_code_version": 1,
        "endpoints": {"api": api, "api_client": api, "api_public": api, "gateway": gateway},
    }
    info = world.person().get("/gateway/bot").ok()
    assert (info["url"], info["shards"]) == (gateway, 1)
    limit = {"total", "remaining", "reset_after", "max_concurrency"}
    assert info["session_start_limit"].keys() == limit
    assert world.stranger.get("/gateway/bot").status == 401


def test_anyone_can_read_the_servers_time(world):
    began = world.clock.now()
    world.advance(1.5)
    assert world.stranger.get("/time").ok() == {"server_time": began + 1500}


def test_hello_comes_first_and_a_heartbeat_needs_no_session(world):
    socket = world.connect(f"{GATEWAY}&compress=none")
    socket.send({"op": 1, "d": 7, "extra": True})
    assert [frame["op"] for frame in socket.frames] == [10, 11]
    greeting = {"heartbeat_interval": 41250, "server_time": world.clock.now()}
    assert socket.frames[0] == {"op": 10, "d": greeting}


def test_ready_holds_what_the_caller_can_see(world, room):
    person, _, hidden = room.member(), room.member(), world.room(beside=room)
    deny(hidden, person, VIEW_CHANNEL)
    hidden.enter()
    socket = world.connect(GATEWAY)
    socket.send({"op": 2, "d": {"token": person.credential, "intents": 0, "properties": {}}})
    frame = socket.take(t="READY")
    ready = frame["d"]
    assert (frame["op"], frame["s"], ready["version"], ready["table_game"]) == (0, 1, 1, None)
    assert ready["user"] == person.get("/users/@me").ok()
    assert ready["user_settings"] == person.get("/users/@me/settings").ok()
    (guild,) = ready["guilds"]
    assert (guild["id"], guild["properties"]["name"]) == (room.guild, "Kahve")
    assert [role["id"] for role in guild["roles"]] == [room.guild]
    assert [channel["id"] for channel in guild["channels"]] == [room.channel]
    assert {member["user"]["id"] for member in guild["members"]} == {person.id, room.owner.id}
    assert [state["user_id"] for state in guild["voice_states"]] == [room.owner.id]


def test_ready_names_the_table_only_while_it_is_open(room):
    table, owner = room.table("T03"), room.owner
    table.open(owner).ok()
    assert owner.connect()["table_game"]["slot"] == "T03"
    table.leave(owner).ok()
    assert owner.connect()["table_game"] is None


def test_dispatches_are_numbered_without_gaps_and_presence_is_ignored(room):
    socket = room.owner.socket
    room.enter()
    socket.send({"op": 3, "d": {"status": "idle"}})
    socket.send(BEAT)
    room.table().open(room.owner).ok()
    numbers = [frame["s"] for frame in map(json.loads, socket.heard) if frame["op"] == 0]
    assert (numbers, socket.open) == (list(range(1, 9)), True)


def test_each_fault_before_identify_has_its_close_code(world):
    person = world.person()
    padded = json.dumps(BEAT | {"pad": ""}).replace('""', '"{}"'.format("x" * 4096))
    for message, code in [
        *(({"op": op, "d": None}, 4001) for op in (0, 5, 7, 9, 10, 11, 41, -1)),
        *((text, 4002) for text in ("", "{", "[]", "null", "{}", '{"op":"1"}', "[" * 2000, padded)),
        (json.dumps(BEAT).encode(), 4002),
        ({"op": 1, "d": "7"}, 4002),
        ({"op": 2, "d": {}}, 4002),
        ({"op": 6, "d": {"token": person.credential}}, 4002),
        (identify(person, "\ud800"), 4002),
        *(({"op": op, "d": {}}, 4003) for op in (3, 4, 40)),
        *((identify(person, token), 4004) for token in ("nope", "flx_" + "a" * 36, "Bot x", "ğ")),
        ({"op": 6, "d": {"token": "nope", "session_id": "s", "seq": 1}}, 4004),
    ]:
        socket = world.connect(GATEWAY)
        socket.send(message)
        assert socket.closed() == code, message


def test_each_fault_after_identify_has_its_close_code(world):
    person = world.person()
    for message, code in [
        ({"op": 99, "d": None}, 4001),
        ("{", 4002),
        (identify(person), 4005),
        ({"op": 6, "d": {"token": person.credential, "session_id": "s", "seq": 1}}, 4005),
        ({"op": 1, "d": 2}, 4007),
        ({"op": 1, "d": -1}, 4007),
    ]:
        person.connect()
        person.socket.send(message)
        assert person.socket.closed() == code, message


def test_a_frame_may_have_4096_bytes(world):
    socket = world.connect(GATEWAY)
    socket.send(json.dumps(BEAT).ljust(4096))
    socket.take(op=11)
    socket.send(json.dumps(BEAT).ljust(4097))
    assert socket.closed() == 4002


@pytest.mark.parametrize("query", ["", "?v=2", "?v=one&encoding=json"])
def test_only_version_one_is_spoken(world, query):
    socket = world.connect(f"/gateway{query}")
    assert (socket.closed(), socket.frames) == (4012, [])


def test_a_socket_has_ten_seconds_to_identify_however_it_heartbeats(world):
    socket = world.connect(GATEWAY)
    world.advance(9.999)
    socket.send(BEAT)
    assert socket.open
    world.advance(0.001)
    assert socket.closed() == 4003


def test_a_socket_silent_for_45_seconds_is_asked_and_closed_15_seconds_later(world):
    person = world.person()
    person.connect()
    person.socket.beating = False
    world.advance(41.25)
    person.socket.send({"op": 1, "d": 1})
    person.socket.take(op=11)
    world.advance(44.999)
    assert person.socket.frames == []
    world.advance(0.001)
    assert person.socket.frames == [BEAT]
    world.advance(14.999)
    assert person.socket.open
    world.advance(0.001)
    assert (person.socket.closed(), person.socket.frames) == (4009, [BEAT])


@pytest.mark.parametrize("late", [0, 4, 14.999])
def test_a_client_that_heartbeats_only_when_asked_keeps_its_socket(world, late):
    person = world.person()
    person.connect()
    person.socket.beating = False
    for _ in range(3):
        world.advance(45 + late)
        assert person.socket.frames == [BEAT]
        person.socket.frames.clear()
        person.socket.send(BEAT)
        person.socket.take(op=11)


def test_a_stalled_server_still_asks_before_it_closes(world):
    person = world.person()
    person.connect()
    person.socket.beating = False
    world.clock.skip(90)
    world.advance(14.999)
    assert (person.socket.open, person.socket.frames) == (True, [BEAT])


def test_over_600_frames_a_minute_closes_that_socket_alone(make_world):
    world = make_world({"limits": {"scale": 1}})
    flooding, quiet = world.connect(GATEWAY), world.connect(GATEWAY)
    for _ in range(600):
        flooding.send(BEAT)
    assert flooding.open
    for socket in (flooding, quiet):
        socket.send(BEAT)
    assert (flooding.closed(), quiet.open) == (4008, True)


def test_an_account_has_sixteen_sockets_and_a_dropped_one_gives_way(world):
    person = world.person()
    for _ in range(16):
        person.connect()
    extra = world.connect(GATEWAY)
    extra.send(identify(person))
    assert extra.closed() == 4008
    person.sockets[0].drop()
    assert person.connect()["user"]["id"] == person.id


def test_a_ready_that_displaces_a_dropped_session_shows_none_of_its_connections(room):
    owner = room.owner
    for _ in range(15):
        owner.connect()
    owner.sockets[0].drop()
    assert owner.connect()["guilds"][0]["voice_states"] == []


def test_logging_out_closes_the_tokens_sockets_and_leaves_voice_at_once(room):
    person = room.enter()
    person.connect()
    person.post("/auth/logout").ok(204)
    assert [socket.closed() for socket in person.sockets] == [4004, 4004]
    assert len(voice_states(room)) == 1


def test_a_planned_stop_asks_for_a_reconnect_and_costs_no_position(world, room):
    lobby, owner = room.table(), room.owner
    lobby.open(owner).ok()
    world.app.disconnect_clients()
    world.advance(0)
    assert (owner.socket.frames[-1]["op"], owner.socket.closed()) == (7, 1012)
    world.restart(5)
    assert owner.connect()["table_game"]["slot"] == "T01"
