"""Generated conversations with each socket get only what the AsyncAPI document promises."""

import json

import jsonschema_rs
from hypothesis import given, settings
from hypothesis import strategies as st

quick = settings(derandomize=True, database=None, deadline=None)
CLOSE_CODES = {None, 4000, 4001, 4002, 4003, 4004, 4005, 4007, 4008}
anything = st.recursive(
    st.sampled_from([None, True, -1, 0, 1, 2**31, 2**64, 10**400, 1.5, "", "1", "\x00", "\ud800"])
    | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)


@st.composite
def damaged(draw, value):
    """The value with one part dropped or replaced."""
    if not isinstance(value, dict) or not value:
        return draw(anything)
    key = draw(st.sampled_from(sorted(value)))
    rest = {name: part for name, part in value.items() if name != key}
    return draw(st.sampled_from([rest, rest | {key: draw(damaged(value[key]))}]))


def conversations(proper):
    """Proper and damaged messages, and then noise."""
    messages = st.sampled_from(proper) | st.sampled_from(proper).flatmap(damaged)
    noise = st.text() | st.binary() | anything.map(json.dumps)
    return st.builds(
        lambda most, last: [*most, last], st.lists(messages.map(json.dumps), max_size=5), noise
    )


def errors(caplog):
    return [record for record in caplog.records if record.levelname == "ERROR"]


def promised(world, channel):
    document = world.stranger.get("/asyncapi.json").ok()
    messages = document["channels"][channel]["messages"]
    sent = [message["payload"] for name, message in messages.items() if name.startswith("send_")]
    return jsonschema_rs.validator_for({"anyOf": sent, "components": document["components"]})


def test_the_gateway_answers_anything_with_a_documented_frame_or_close_code(world, room, caplog):
    table, schema, seen = room.play("chess", speed="slow"), promised(world, "gateway"), set()
    player = table.mover()
    ready, legal = player.connect(), table.legal(player)
    player.socket.drop()
    move = {"channel_id": room.channel, "slot": "T01", "version": legal["version"], "nonce": "n"}
    identify = {"op": 2, "d": {"token": player.credential}}
    proper = [
        {"op": 1, "d": 1},
        identify,
        {"op": 3, "d": {}},
        {"op": 4, "d": {"guild_id": room.guild, "channel_id": room.channel, "self_mute": True}},
        {"op": 4, "d": {"channel_id": None, "connection_id": "nobody's"}},
        {"op": 6, "d": {"token": player.credential, "session_id": ready["session_id"], "seq": 1}},
        {"op": 40, "d": move | {"action": legal["actions"][0]}},
        {"op": 40, "d": move | {"action": {"type": "tick"}}},
    ]

    @settings(quick, max_examples=200)
    @given(st.sampled_from([[identify], [identify], []]), conversations(proper))
    def converse(opening, messages):
        socket = world.connect("/gateway?v=1")
        for message in [*opening, *messages]:
            socket.send(message)
        socket.close()

        assert socket.close_code in CLOSE_CODES
        for frame in socket.frames:
            schema.validate(frame)
            seen.add(frame.get("t"))
        numbers = [frame["s"] for frame in socket.frames if frame["op"] == 0]
        assert numbers == sorted(set(numbers))
        assert errors(caplog) == []

    converse()

    assert seen >= {
        "VOICE_SERVER_UPDATE",
        "VOICE_STATE_ERROR",
        "TABLE_GAME_UPDATE",
        "TABLE_GAME_ERROR",
    }
    table.move()


def test_call_break_answers_anything_with_a_documented_message_or_close_code(make_world, caplog):
    section = {"founders_password": "open sesame"}
    world = make_world({"plugins": {"enabled": ["callbreak"], "callbreak": section}})
    schema, seen = promised(world, "callbreak_ws"), set()
    hello = {"t": "hello", "v": 1, "name": "Ayşe", "avatar": 1}
    bare = ["quick", "create", "sitOut", "sitIn", "start", "ready", "again", "leave", "rejoin"]
    proper = [
        hello,
        {"t": "join", "code": "ABCD"},
        {"t": "founders", "name": "Ali", "password": "open sesame"},
        {"t": "bid", "bid": 2, "seq": 1},
        {"t": "play", "card": "AS", "seq": 1},
        *({"t": name} for name in (*bare, "ping")),
    ]
    openings = [[], [hello], [hello, {"t": "create"}, {"t": "start"}]]

    @settings(quick, max_examples=100)
    @given(st.sampled_from(openings), conversations(proper))
    def converse(opening, messages):
        socket = world.connect("/callbreak/ws")
        for message in [*opening, *messages]:
            socket.send(message)
        socket.close()

        assert socket.close_code in (None, 1008)
        for frame in socket.frames:
            schema.validate(frame)
            seen.add(frame["t"])
        assert errors(caplog) == []

    converse()

    assert seen >= {"welcome", "room", "state", "error"}
