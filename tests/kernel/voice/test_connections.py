"""Op 4: joining, moving within and leaving voice."""

import pytest

from tests.kernel.tables.readings import CONNECT, VIEW_CHANNEL, column, deny, voice_states


def refusal(person, room, **fields):
    person.ask_voice(room, **fields)
    error = person.socket.event("VOICE_STATE_ERROR")
    assert error["message"]
    return error["code"]


def heard(person):
    return [
        (state["connection_id"], state["channel_id"])
        for state in person.socket.events("VOICE_STATE_UPDATE")
    ]


def test_the_asker_is_told_the_connection_and_then_all_who_see_the_channel(room):
    joiner, idle, blind = room.member(), room.member(), room.member()
    deny(room, blind, VIEW_CHANNEL)
    for person in (joiner, joiner, idle, blind):
        person.connect()
    joiner.ask_voice(room, self_mute=True)

    server, state = joiner.socket.frames
    assert (server["t"], state["t"]) == ("VOICE_SERVER_UPDATE", "VOICE_STATE_UPDATE")
    place = {"guild_id": room.guild, "channel_id": room.channel}
    place["connection_id"] = server["d"]["connection_id"]
    assert server["d"] == place | {"token": None, "endpoint": None}
    assert [frame["d"] for frame in joiner.sockets[0].frames] == [state["d"]]
    assert idle.socket.events("VOICE_STATE_UPDATE") == [state["d"]]
    assert blind.socket.frames == []
    assert state["d"].pop("member")["user"]["id"] == joiner.id
    own = {"user_id": joiner.id, "self_mute": True, "self_deaf": False, "seat": "seat_A_02"}
    assert state["d"] == place | own


def test_a_named_connection_is_updated_or_moved(world, room):
    person, beside = room.enter(), world.room(beside=room)
    person.ask_voice(room, connection_id=person.connection, self_deaf=True)
    assert room.owner.socket.events("VOICE_STATE_UPDATE")[-1]["self_deaf"] is True
    person.ask_voice(beside, connection_id=person.connection)
    assert heard(room.owner) == [(person.connection, beside.channel)]
    assert [len(voice_states(each)) for each in (room, beside)] == [1, 1]


def test_those_who_cannot_see_where_it_went_hear_that_it_left(world, room):
    person, onlooker, hidden = room.enter(), room.enter(), world.room(beside=room)
    deny(hidden, onlooker, VIEW_CHANNEL)
    heard(onlooker)
    person.ask_voice(hidden, connection_id=person.connection)
    assert heard(onlooker) == [(person.connection, None)]


def test_a_null_channel_leaves_the_named_connection_or_all_of_this_sockets(room):
    person, own = room.enter(), []
    person.connect()
    for _ in range(3):
        person.join_voice(room)
        own.append(person.connection)
    heard(room.owner)
    person.ask_voice(None, connection_id=own[1])
    assert heard(room.owner) == [(own[1], None)]
    person.leave_voice()
    assert heard(room.owner) == [(own[0], None), (own[2], None)]
    assert [state["user_id"] for state in voice_states(room)] == [room.owner.id, person.id]


def test_a_refusal_says_why_and_changes_nothing(world, room):
    barred, blind, outsider, owner = room.member(), room.member(), world.person(), room.owner
    text = owner.post(f"/guilds/{room.guild}/channels", {"name": "t", "type": 0}).ok()["id"]
    deny(room, barred, CONNECT)
    deny(room, blind, VIEW_CHANNEL)
    for person in (barred, blind, outsider):
        person.connect()
        assert refusal(person, room) == "MISSING_PERMISSIONS"
    assert refusal(owner, room, channel_id=text) == "INVALID_CHANNEL_TYPE"
    for wrong in ({"channel_id": "1"}, {"guild_id": "1"}):
        assert refusal(owner, room, **wrong) == "UNKNOWN_CHANNEL"
    for wrong in ({"channel_id": "x"}, {"self_mute": "yes"}, {"connection_id": "c" * 65}):
        assert refusal(owner, room, **wrong) == "INVALID_FORM_BODY"
    assert refusal(barred, None, connection_id=owner.connection) == "VOICE_CONNECTION_NOT_FOUND"
    assert [state["connection_id"] for state in voice_states(room)] == [owner.connection]


def test_the_user_limit_counts_accounts_and_a_refused_move_stays_put(world, room):
    full, owner = world.room(beside=room, user_limit=1), room.owner
    full.enter().join_voice(full)
    assert refusal(owner, full) == "VOICE_CHANNEL_FULL"
    assert refusal(owner, full, connection_id=owner.connection) == "VOICE_CHANNEL_FULL"
    room.table().open(owner).ok(201)
    owner.leave_voice()
    assert voice_states(room) == []


def test_a_full_channel_still_lets_a_player_back_to_their_game(world):
    room = world.room(user_limit=3)
    table = room.play("chess")
    table.players[1].leave_voice()
    room.enter()
    table.players[1].join_voice(room)
    assert column(table, "connected") == [True, True]


def test_an_account_has_five_connections_at_most(world, room):
    owner, beside = room.owner, world.room(beside=room)
    for _ in range(4):
        owner.come_back(beside)
    assert refusal(owner, room) == "VOICE_CONNECTION_LIMIT_REACHED"
    owner.join_voice(room, connection_id=owner.connection)
    owner.leave_voice()
    owner.join_voice(room)
    assert [len(voice_states(each)) for each in (room, beside)] == [2, 3]


def test_an_account_sends_op_4_five_times_in_ten_seconds(make_world):
    world = make_world({"limits": {"scale": 1}})
    room = world.room()
    owner = room.owner
    owner.connect()
    for _ in range(4):
        owner.join_voice(room, connection_id=owner.connection)
    assert refusal(owner, None) == "RATE_LIMITED"
    world.advance(2)
    owner.leave_voice()
    assert voice_states(room) == []


@pytest.mark.parametrize(("code", "lingers"), [(1000, 0), (1001, 0), (4000, 10), (None, 10)])
def test_a_clean_close_leaves_at_once_and_any_other_after_ten_seconds(world, room, code, lingers):
    person = room.enter()
    heard(room.owner)
    person.socket.close(code)
    if lingers:
        world.advance(lingers - 0.001)
        assert heard(room.owner) == []
        world.advance(0.001)
    assert heard(room.owner) == [(person.connection, None)]


def test_a_new_socket_can_take_over_the_connection_of_a_dropped_one(world, room):
    person = room.enter()
    person.socket.drop()
    person.connect()
    person.join_voice(room, connection_id=person.connection)
    world.advance(61)
    assert voice_states(room)[-1]["connection_id"] == person.connection
