import logging

import jsonschema
import pytest

from oyunhane.kernel.testing.server import HANDSHAKE
from tests.plugins.callbreak.clients import (
    PASSWORD,
    PATH,
    Client,
    founders,
    kinds,
    move,
    mover,
    people,
    play_until,
    private_room,
    section,
)

HELLO = {
    "t": "hello",
    "v": 1,
    "token": None,
    "name": "Asha",
    "avatar": 10,
    "clientId": "k3v9x0q2m1",
}
SERVER_TAGS = ["welcome", "room", "state", "rejoin", "watch", "error", "pong"]
DAY = 86_400


@pytest.fixture
def config():
    return section(bot_delay_ms=0, rounds=2, founders_password=PASSWORD)


def test_a_first_conversation_field_for_field(world):
    socket = world.connect(PATH)
    socket.send(HELLO)
    welcome, no_room = socket.frames
    assert welcome.keys() == {"t", "token", "playerId"}
    assert (welcome["t"], len(welcome["token"]), len(welcome["playerId"])) == ("welcome", 22, 12)
    assert no_room == {"t": "room", "room": None}

    socket.send({"t": "create"})
    room = socket.frames[-1]["room"]
    asha = {
        "name": "Asha",
        "avatar": 10,
        "kind": "human",
        "connected": True,
        "botControlled": False,
    }
    assert room == {
        "code": room["code"],
        "isPublic": False,
        "status": "lobby",
        "hostSeat": 0,
        "you": 0,
        "seats": [asha, None, None, None],
        "autoStartMs": None,
        "founders": False,
        "bench": None,
    }

    for friend in people(world, 3):
        friend.send("join", code=room["code"])
    socket.send({"t": "start"})
    state = socket.frames[-1]
    dealer, hand = state["view"]["dealer"], state["view"]["hand"]
    assert [card.keys() for card in hand] == [{"suit", "rank"}] * 13
    assert state == {
        "t": "state",
        "view": {
            "seat": 0,
            "round": 1,
            "rounds": 2,
            "phase": "bidding",
            "dealer": dealer,
            "turn": (dealer + 3) % 4,
            "hand": hand,
            "legal": [],
            "handCounts": [13] * 4,
            "bids": [None] * 4,
            "tricks": [0] * 4,
            "trick": [],
            "lastTrick": None,
            "played": [],
            "scores": [],
            "totals": [0] * 4,
            "winners": None,
        },
        "turnMsLeft": 30_000,
        "ready": [False] * 4,
        "nextRoundMs": None,
        "seq": 1,
    }

    full = Client(world).refused("join", code=room["code"])
    assert full == "That room is full or already playing"
    socket.send({"t": "leave"})
    socket.send({"t": "ping"})
    assert socket.frames[-3:] == [
        no_room,
        {"t": "rejoin", "offer": {"code": room["code"], "ms": 120_000}},
        {"t": "pong", "online": 5},
    ]


def test_every_message_of_a_conversation_fits_the_served_document(world, monkeypatch):
    sent, connect = [], world.connect

    def recording(path):
        socket = connect(path)
        send = socket.send
        socket.send = lambda message: (sent.append(message), send(message))
        return socket

    monkeypatch.setattr(world, "connect", recording)
    private_room(world, 2)
    Client(world).send("quick")
    *seated, benched = clients = founders(world, 5)
    seated[3].send("sitOut")
    seated[3].send("sitIn")
    seated[0].send("start")
    seated[1].send("leave")
    seated[1].send("rejoin")
    benched.refused("start")
    play_until(seated, "gameOver")
    seated[0].send("again")

    document = world.request("GET", "/callbreak/asyncapi.json").ok()
    (channel,) = document["channels"].values()
    assert (document["asyncapi"], channel["address"]) == ("3.0.0", PATH)
    assert all(message["description"] for message in channel["messages"].values())
    heard = [client.latest(t) for client in clients for t in SERVER_TAGS]
    for action, messages, count in (("receive", sent, 15), ("send", filter(None, heard), 7)):
        examples = {message["t"]: message for message in messages}
        payloads = [
            m["payload"] for id_, m in channel["messages"].items() if id_.startswith(action)
        ]
        assert len(examples) == len(payloads) == count
        validator = jsonschema.Draft7Validator({**document, "oneOf": payloads})
        for message in examples.values():
            validator.validate(message)


@pytest.mark.parametrize(
    "first",
    [
        {"t": "ping"},
        {"t": "quick"},
        {"t": "dance"},
        {**HELLO, "v": 2},
        {**HELLO, "v": True},
        {"t": "hello", "name": "Asha"},
        "not json",
        '{"x":' + "[" * 4000,
        b"binary",
    ],
    ids=lambda first: str(first)[:24],
)
def test_anything_but_a_version_1_hello_gets_an_error_and_a_close(world, first):
    socket = world.connect(PATH)
    socket.send(first)
    assert (kinds(socket.frames), socket.closed()) == (["error"], 1008)


def test_a_hello_with_a_bad_field_can_be_sent_again(world):
    socket = world.connect(PATH)
    for bad in ({"name": "  "}, {"name": "x" * 21}, {"avatar": 256}, {"token": 5}):
        socket.send({**HELLO, **bad})
        (field,) = bad
        assert field in socket.take(t="error")["message"]
    socket.send(HELLO)
    assert kinds(socket.frames) == ["welcome", "room"]


@pytest.mark.parametrize("name", ["आशा", "<b>'; DROP--</b>", '"\\\n{0}%s', "😀" * 20])
def test_a_name_is_trimmed_and_otherwise_stays_as_written(world, name):
    first, second = Client(world, f"  {name} "), Client(world, name)
    first.send("quick")
    second.send("quick")
    assert first.names == [name, name, None, None]


def test_a_bad_message_gets_an_error_and_changes_nothing(world):
    clients = private_room(world, 4, start=True)
    client, seq = mover(clients), clients[0].state["seq"]
    other = next(each for each in clients if each is not client)
    other.news()
    client.news()
    for bad in ("", "{", "[]", "null", '{"t": 1}', b"{}", {"t": "ping", "pad": "x" * 4096}):
        client.socket.send(bad)
        assert kinds(client.news()) == ["error"]
    for t in ("dance", "bid", "quick", "create", "start", "again", "rejoin", "ready", "sitOut"):
        client.refused(t)
    client.refused(**HELLO)
    client.refused("bid", bid="3", seq=seq)
    client.refused("play", card={"suit": "X", "rank": 2}, seq=seq)
    assert client.refused("bid", bid=9, seq=seq) == "A bid is from 1 to 8"
    assert "phase" in client.refused("play", card=client.view["hand"][0], seq=seq)
    assert other.news() == []
    assert other.refused("bid", bid=3, seq=seq) == "It is not your turn"
    assert client.send("bid", bid=3, seq=seq)[0]["seq"] == seq + 1


def test_a_card_must_be_held_and_legal(world):
    clients = private_room(world, 4, start=True)
    while not 0 < len((client := mover(clients)).view["legal"]) < len(client.view["hand"]):
        move(clients)
    view, seq = client.view, client.state["seq"]
    illegal = next(card for card in view["hand"] if card not in view["legal"])
    assert "not legal" in client.refused("play", card=illegal, seq=seq)
    assert "do not hold" in client.refused("play", card=view["trick"][0]["card"], seq=seq)


def test_outside_a_room_only_the_ways_in_are_accepted(world):
    client = Client(world)
    for t in ("start", "ready", "again", "leave", "sitIn", "sitOut"):
        assert client.refused(t) == "You are not in a room"
    assert client.refused("rejoin") == "There is no game to rejoin"
    client.send("create")
    assert client.refused("bid", bid=3, seq=0) == "The game has not started"


def test_a_repeated_move_gets_an_error_and_a_fresh_state_and_plays_once(world):
    client = mover(private_room(world, 4, start=True))
    bid = client.next_move()
    (after,) = [frame for frame in client.send(**bid) if frame.get("seq") == bid["seq"] + 1]
    world.advance(1)
    client.socket.send(bid)
    error, state = client.news()
    assert (error["t"], state) == ("error", {**after, "turnMsLeft": 29_000})


def test_an_unknown_token_gets_a_new_identity_and_a_known_one_survives_a_restart(world):
    client = Client(world, token="q1w2e3r4t5y6u7i8o9p0as")
    identity = client.token, client.id
    assert client.token != "q1w2e3r4t5y6u7i8o9p0as"
    world.restart()
    assert client.hello() == [{"t": "room", "room": None}]
    assert (client.token, client.id) == identity


def test_a_newer_socket_takes_over_and_nobody_else_notices(world):
    asha, bina = private_room(world, 2)
    older = asha.socket
    assert kinds(asha.hello()) == ["room"]
    assert (older.closed(), asha.online) == (4000, 2)
    world.advance(16)
    assert bina.news() == []
    asha.send("start")


def test_a_token_expires_after_thirty_idle_days(world):
    used, idle = people(world, 2)
    ids = used.id, idle.id
    world.restart(down=30 * DAY - 1)
    used.hello()
    world.advance(1)
    idle.hello()
    assert (used.id == ids[0], idle.id == ids[1]) == (True, False)


def test_idle_identities_are_deleted_and_connected_ones_are_not_idle(world):
    stayer, gone = people(world, 2)
    gone.socket.close()
    world.clock.skip(31 * DAY)
    (expiry,) = [j for _, jobs in world.plugins.gather("jobs") for j in jobs if j.seconds == 3600]
    expiry.run()
    stored = world.host.database.execute_sql("SELECT id FROM callbreak_identities").fetchall()
    assert stored == [(stayer.id,)]


@pytest.mark.embedded
def test_no_token_or_password_is_stored_or_logged(world, caplog):
    caplog.set_level(logging.DEBUG, "oyunhane")
    (client,) = founders(world, 1)
    Client(world).refused("founders", name="Sabin", password="a wrong guess")
    client.send("start")
    stored = b"".join(path.read_bytes() for path in (world.folder / "data").iterdir())
    assert client.id.encode() in stored
    for secret in (client.token, PASSWORD, "a wrong guess"):
        assert secret.encode() not in stored and secret not in caplog.text


def test_with_the_plugin_disabled_the_socket_is_404_and_other_games_work(make_world):
    world = make_world({"plugins": {"enabled": ["okey"]}})
    assert world.request("GET", PATH, None, HANDSHAKE).status == 404
    assert world.request("GET", "/callbreak/asyncapi.json").status == 404
    assert world.room().play("okey").move()["summary"]["status"] == "playing"
