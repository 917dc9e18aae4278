"""The ops and dispatches of plugins, and what keeps a plugin apart from the kernel."""

import sys

import pytest

from oyunhane.kernel import StartError
from tests.kernel.cli.installing import install_fixture  # noqa: F401

BELL = """
    class Ring(msgspec.Struct):
        channel_id: Snowflake
        times: int = 1

    class Bell:
        def __init__(self, host):
            self.host = host

        @op(1000, Bucket("bell", 5, 10))
        def ring(self, user: User, body: Ring) -> None:
            "Ring for the whole channel."
            self.host.dispatch(self.host.voice.connected(body.channel_id), "RING", 6 // body.times)

        @hookimpl
        def routes(self):
            return [self]

        @hookimpl
        def dispatches(self):
            return {"RING": int}

        @hookimpl
        def ready_fields(self, user):
            return {"bell": user.username, "session_id": "mine"}

    @hookimpl
    def setup(host):
        return Bell(host)
"""
CARELESS = """
    heard = []

    @hookimpl
    def setup(host):
        for topic in ("revoked", "dispatch", "table", "forget token"):
            host.fanout.subscribe(topic, object, heard.append)

    @hookimpl
    def ready_fields():
        raise KeyError
"""


@pytest.fixture
def start(install, make_world):
    def start(**sources):
        for name, source in sources.items():
            install(name, source)
        return make_world({"plugins": {"enabled": ["chess", *sources]}})

    return start


def ring(person, room, **fields):
    person.socket.send({"op": 1000, "d": {"channel_id": room.channel, **fields}})


def test_a_dispatch_is_replayed_to_a_session_that_resumes(start):
    world = start(bell=BELL)
    room = world.room()
    away, outside = room.member(), room.member()
    session_id = away.connect()["session_id"]
    away.join_voice(room)
    outside.connect()
    away.socket.drop()
    ring(room.owner, room)
    socket = world.connect("/gateway?v=1")
    socket.send({"op": 6, "d": {"token": away.credential, "session_id": session_id, "seq": 1}})
    assert (socket.events("RING"), outside.socket.events("RING")) == ([6], [])


@pytest.mark.parametrize(("fields", "status"), [({"times": "x"}, 400), ({"times": 0}, 500)])
def test_a_refused_op_is_answered_with_its_nonce_and_the_socket_stays(start, fields, status):
    room = start(bell=BELL).room()
    ring(room.owner, room, nonce="n", **fields)
    error = room.owner.socket.event("OP_ERROR")
    assert (error["op"], error["nonce"], error["status"]) == (1000, "n", status)
    ring(room.owner, room)
    assert room.owner.socket.event("RING") == 6


def test_an_op_needs_a_session_and_an_unknown_one_still_closes(start):
    world = start(bell=BELL)
    stranger, person = world.connect("/gateway?v=1"), world.person()
    stranger.send({"op": 1000, "d": {"channel_id": "1"}})
    person.connect()
    person.socket.send({"op": 1001})
    assert (stranger.closed(), person.socket.closed()) == (4003, 4001)


def test_ops_and_dispatches_reach_the_asyncapi_document(start):
    document = start(bell=BELL).stranger.get("/asyncapi.json").ok()
    messages = document["channels"]["gateway"]["messages"]
    assert messages["receive_BellRing"]["description"] == "Ring for the whole channel."
    assert document["components"]["schemas"]["RING"]["properties"]["d"] == {"type": "integer"}


def test_ready_has_a_plugins_fields_whatever_another_plugin_does(start):
    ready = start(bell=BELL, careless=CARELESS).person().connect()
    assert ready["bell"] == "ayse"
    assert ready["session_id"] != "mine"


def test_a_dispatch_must_be_a_plugins_own(start):
    world = start(bell=BELL)
    for name in ("UNDECLARED", "READY"):
        with pytest.raises(ValueError, match=name):
            world.host.dispatch([world.person().id], name, {})


@pytest.mark.parametrize(
    ("second", "said"),
    [
        (BELL.replace("RING", "RANG"), "op 1000, which is taken"),
        (BELL.replace("RING", "RANG").replace("1000", "40"), "op 40, which is taken"),
        (BELL.replace("1000", "1001"), "dispatch RING, which is taken"),
        (BELL.replace("1000", "1001").replace("RING", "READY"), "dispatch READY, which is taken"),
        (
            "class Users(peewee.Model): pass\n@hookimpl\ndef schema(): return Schema([Users])",
            "'second' and 'kernel' both have a table 'users'",
        ),
    ],
)
def test_a_name_that_is_taken_stops_the_start_with_one_line(start, second, said):
    with pytest.raises(StartError, match=said):
        start(bell=BELL, second=second)


def test_a_plugins_topics_are_not_the_kernels(start):
    person = start(careless=CARELESS).person()
    person.connect()
    person.post("/auth/logout").ok()
    assert (person.socket.closed(), sys.modules["careless_plugin"].heard) == (4004, [])


def test_a_plugins_scratch_keys_are_not_the_kernels(world, room):
    scratch = world.host.scratch
    assert scratch.keys("") == []
    for key in ("nodes", f"room:{room.channel}"):
        scratch.put(key, "mine")
    world.advance(2)
    room.table().open(room.owner).ok()
    assert (scratch.get("nodes", str), scratch.keys("no")) == ("mine", ["nodes"])


def test_a_plugins_struct_renames_no_schema_of_the_kernel(start):
    source = """
        class Summary(msgspec.Struct):
            mine: int

        class Routes:
            @route("GET", "/v1/mine", Bucket("mine", 1, 1))
            def get(self) -> Summary: ...

        @hookimpl
        def routes():
            return [Routes()]
    """
    document = start(mine=source).stranger.get("/openapi.json").ok()
    schemas = document["components"]["schemas"]
    answer = document["paths"]["/v1/mine"]["get"]["responses"]["200"]["content"]
    own = answer["application/json"]["schema"]["$ref"].rpartition("/")[2]
    assert list(schemas[own]["properties"]) == ["mine"]
    assert "spectator_count" in schemas["Summary"]["properties"]
    assert schemas["TableView"]["properties"]["summary"] == {"$ref": "#/components/schemas/Summary"}
