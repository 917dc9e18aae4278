"""Every limit, and every kind of bad client, against gunicorn under a cap on memory and time."""

import json
import select
import socket
import threading
from contextlib import ExitStack, suppress

import pytest

from oyunhane.kernel.testing.server import HANDSHAKE
from tests.kernel.wire.raw import BINARY, CLOSE, CONTINUATION, PING, PONG, Raw, frame, head
from tests.support.live import COMMAND, LiveServer, until

CAPPED = ("prlimit", f"--as={512 * 2**20}", "--cpu=60", COMMAND)
REGISTER = "/v1/auth/register"
CHUNKED = head("POST", REGISTER, {"Transfer-Encoding": "chunked"})
HEARTBEAT = b'{"op":1,"d":null}'
LIMIT_REACHED = (400, "LIMIT_REACHED")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its slow clients start at once, so that their timeouts run beside the other tests."""
    server = LiveServer(tmp_path_factory.mktemp("limits"), command=CAPPED)
    with ExitStack() as stack:
        stack.callback(server.kill)
        slow_body = head("POST", REGISTER, {"Content-Length": 100}) + b'{"username"'
        server.slow = [stack.enter_context(Raw(server, data)) for data in (slow_body, CHUNKED)]
        server.unidentified = stack.enter_context(Raw.gateway(server))
        server.unidentified.send(frame(HEARTBEAT)[:9])
        yield server


@pytest.fixture(autouse=True)
def the_worker_is_unharmed(server):
    logged = len(server.log)
    yield
    assert server.request("GET", "/healthz").status == 200
    for sign in ("ERROR", "Traceback", "serving at"):
        assert sign not in server.log[logged:]


def padded(fields, size):
    return json.dumps(fields).encode().ljust(size)


def chunks(*pieces):
    return b"".join(b"%x\r\n%b\r\n" % (len(piece), piece) for piece in (*pieces, b""))


def fill(create, allowed):
    """Shows that exactly this many more are allowed, and returns them."""
    made = [create().ok() for _ in range(allowed)]
    assert create().refusal == LIMIT_REACHED
    return made


def test_a_body_may_have_65536_bytes_whole_or_in_chunks(server):
    body = padded({"username": "ayse"}, 65_536)
    assert server.request("POST", REGISTER, body).status == 200
    assert server.request("POST", REGISTER, body + b" ").refusal == (413, "REQUEST_TOO_LARGE")
    with Raw(server, CHUNKED + chunks(body[:5], body[5:])) as raw:
        assert raw.response().ok()["user"]["username"] == "ayse"
        raw.send(CHUNKED + chunks(body, b" "))
        assert raw.response().refusal == (413, "REQUEST_TOO_LARGE")


@pytest.mark.parametrize(
    "start",
    [head("POST", REGISTER, {"Content-Length": 10**12}), CHUNKED + b"ffffffffff\r\n"],
    ids=["declared", "chunked"],
)
def test_a_terabyte_is_refused_at_its_start_and_the_connection_closed(server, start):
    with Raw(server, start + b" " * 200_000) as raw:
        answer = raw.response()
        assert answer.refusal == (413, "REQUEST_TOO_LARGE")
        assert answer.headers["connection"] == "close"
        assert raw.stream.read() == b""


@pytest.mark.parametrize(
    "data",
    [
        head("POST", REGISTER, {"Content-Length": 100}) + b'{"username":"ayse"}',
        CHUNKED + chunks(b'{"username":"ayse"}')[:-5],
        CHUNKED + b"zz\r\n{}\r\n0\r\n\r\n",
        CHUNKED + b"1;" + b"x" * 100_000,
    ],
    ids=["cut", "no last chunk", "bad chunk size", "endless chunk line"],
)
def test_a_broken_body_is_refused_even_where_its_start_is_whole_json(server, data):
    with Raw(server, data) as raw:
        raw.socket.shutdown(socket.SHUT_WR)
        assert raw.response().refusal == (400, "INVALID_FORM_BODY")


def test_a_client_that_asks_before_sending_its_body_is_answered(server):
    def asking(size):
        return Raw(
            server, head("POST", REGISTER, {"Content-Length": size, "Expect": "100-continue"})
        )

    with asking(100) as welcome, asking(100_000) as refused:
        assert (welcome.response().status, refused.response().status) == (100, 413)
        welcome.send(padded({"username": "ayse"}, 100))
        assert welcome.response().status == 200


def test_an_unread_body_is_not_taken_for_the_next_request(server):
    inner = head("GET", "/v1/nothing")
    with Raw(server, head("POST", "/v1/guilds", {"Content-Length": len(inner)}) + inner) as raw:
        assert raw.response().status == 401
        raw.send(head("HEAD", "/healthz") + head("GET", "/healthz", {"Connection": "close"}))
        assert raw.stream.read().count(b"HTTP/1.1 200") == 2


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"\x16\x03\x01 hello\r\n\r\n", 400),
        (b"GET /healthz HTTP/1.1\r\n\r\n", 400),
        (b"GET /healthz HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n", 400),
        (b"GET /healthz HTTP/1.1\r\nHost: a/b\r\n\r\n", 400),
        (head("POST", REGISTER, {"Content-Length": -1}), 400),
        (head("POST", REGISTER, {"Content-Length": 2, "Transfer-Encoding": "chunked"}), 400),
        (head("POST", REGISTER, {"Content-Length": "9" * 5000}), 400),
        (head("POST", REGISTER, {"Transfer-Encoding": "brotli"}), 400),
        (head("GET", "/" + "a" * 4094), 414),
        (head("GET", "/healthz", {"X-Long": "a" * 8190}), 431),
        (head("GET", "/healthz", {f"X-{number}": "a" for number in range(100)}), 431),
    ],
    ids=[
        "not HTTP",
        "no host",
        "two hosts",
        "bad host",
        "negative length",
        "two lengths",
        "endless length",
        "unknown coding",
        "long line",
        "long header",
        "101 headers",
    ],
)
def test_a_malformed_or_oversized_head_gets_an_error_in_json(server, data, status):
    with Raw(server, data) as raw:
        answer = raw.response()
    assert (answer.status, answer.headers["content-type"]) == (status, "application/json")
    assert set(answer.json) == {"code", "message"}


def test_a_head_may_have_32_kib_so_that_unfinished_ones_cannot_fill_the_memory(server):
    def large(headers):
        return head("GET", "/healthz", {f"X-{number}": "a" * 8000 for number in range(headers)})

    with Raw(server, large(4)) as raw:
        assert raw.response().status == 200
        raw.send(large(4))
        assert raw.response().status == 200
        raw.send(large(5)[:-2])
        raw.socket.shutdown(socket.SHUT_WR)
        assert raw.stream.readline().startswith(b"HTTP/1.1 431")


def test_json_may_be_nested_32_deep(server):
    def nested(depth):
        body = b'{"username":"a","x":%b%b}' % (b"[" * (depth - 1), b"]" * (depth - 1))
        return server.request("POST", REGISTER, body).status

    assert [nested(depth) for depth in (32, 33, 32_000)] == [200, 400, 400]


@pytest.mark.parametrize(
    ("path", "changes", "status"),
    [
        ("/gateway?v=1", {"Origin": "https://example.org"}, 403),
        ("/gateway?v=1", {"Sec-WebSocket-Version": "8"}, 426),
        ("/gateway?v=1", {"Sec-WebSocket-Key": "short"}, 426),
        ("/v1/users/@me", {}, 401),
        ("/nothing", {}, 404),
    ],
)
def test_a_refused_handshake_never_upgrades(server, path, changes, status):
    with Raw(server, head("GET", path, HANDSHAKE | changes)) as raw:
        answer = raw.response()
        assert (answer.status, "code" in answer.json) == (status, True)
        raw.send(head("GET", "/healthz"))
        assert raw.response().status == 200


def test_a_close_carries_its_code_and_no_http_follows_it(server):
    with Raw(server, head("GET", "/gateway?v=2", HANDSHAKE)) as raw:
        assert raw.response().headers["sec-websocket-accept"] == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
        assert raw.close_code() == 4012
        raw.send(frame((1000).to_bytes(2), CLOSE))
        assert raw.stream.read() == b""


def test_a_message_of_4096_bytes_may_come_in_64_fragments_among_pings(server):
    message = padded({"op": 1, "d": None}, 4096)
    with Raw.gateway(server) as raw:
        raw.send(frame(message[:64], fin=False) + frame(b"there?", PING))
        for start in range(64, 4096, 64):
            raw.send(frame(message[start : start + 64], CONTINUATION, fin=start == 4032))
        assert next(raw.frames) == (PONG, b"there?")
        assert raw.message()["op"] == 11


BAD_FRAMES = {
    "4097 bytes": (4002, frame(padded({"op": 1}, 4097))),
    "binary": (4002, frame(HEARTBEAT, BINARY)),
    "deep JSON": (4002, frame(b'{"op":1,"x":' + b"[" * 2000 + b"]" * 2000 + b"}")),
    "a bad token, and more behind it": (4004, frame(b'{"op":2,"d":{"token":"x"}}') * 5000),
    "65537 bytes claimed": (1009, frame(size=65_537)),
    "exabytes claimed": (1009, frame(size=2**63 - 1)),
    "65 fragments": (1009, frame(fin=False) + frame(b"", CONTINUATION, fin=False) * 64),
    "fragments too large together": (
        1009,
        frame(b" " * 40_000, fin=False) + frame(b"", CONTINUATION, size=40_000),
    ),
    "unmasked": (1002, frame(HEARTBEAT, mask=b"")),
    "a reserved bit": (1002, frame(HEARTBEAT, reserved=4)),
    "a reserved opcode": (1002, frame(HEARTBEAT, 3)),
    "a stray continuation": (1002, frame(HEARTBEAT, CONTINUATION)),
    "a long ping": (1002, frame(b"x" * 126, PING)),
    "a reserved close code": (1002, frame((1005).to_bytes(2), CLOSE)),
    "bad UTF-8": (1007, frame(b'{"op":1,"x":"\xff"}')),
    "an encoded surrogate": (1007, frame(b'{"op":1,"x":"\xed\xa0\x80"}')),
    "a flood of pings": (1008, frame(b"", PING) * 401),
}


@pytest.mark.parametrize("name", BAD_FRAMES)
def test_a_bad_frame_closes_with_its_code(server, name):
    code, data = BAD_FRAMES[name]
    with Raw.gateway(server) as raw:
        raw.send(data)
        assert raw.close_code() == code


def test_sockets_are_limited_by_address_and_in_all_and_requests_go_on(make_live):
    config = {
        "server": {"trusted_proxies": ["127.0.0.1"]},
        "limits": {"scale": 1 / 32, "sockets": 10},
    }
    live, elsewhere = make_live(config, command=CAPPED), {"X-Forwarded-For": "192.0.2.1"}
    with ExitStack() as stack:
        held = [stack.enter_context(Raw.gateway(live)) for _ in range(256 // 32)]
        assert live.connect("/gateway?v=1").closed() == 4008
        held += [stack.enter_context(Raw.gateway(live, headers=elsewhere)) for _ in range(2)]

        def handshake():
            return live.request("GET", "/gateway?v=1", None, HANDSHAKE | elsewhere).status

        assert handshake() == 503
        assert live.request("GET", "/healthz").status == 200

        held[0].send(frame(HEARTBEAT) * 40)
        assert held[0].close_code() == 4008
        held[0].send(frame((1000).to_bytes(2), CLOSE))
        until(lambda: handshake() == 101)


def test_a_header_with_underscores_does_not_pass_for_one_with_hyphens(server):
    """WSGI spells both alike, so a client could otherwise add to a proxy's X-Forwarded-For."""
    ayse = server.person()
    assert ayse.get("/experiments", {"If-None-Match": "*"}).status == 304
    assert ayse.get("/experiments", {"If_None_Match": "*"}).status == 200


def test_an_account_is_in_100_guilds_at_most(server):
    ayse, invite = server.person(), server.room().invite
    guilds = fill(lambda: ayse.post("/guilds", {"name": "Kahve"}), 100)

    assert ayse.post(f"/invites/{invite}").refusal == LIMIT_REACHED
    assert len(ayse.connect()["guilds"]) == 100
    ayse.post(f"/guilds/{guilds[0]['id']}/delete").ok()
    assert ayse.post(f"/invites/{invite}").ok()["uses"] == 1


def test_a_guild_has_100_channels_at_most(server):
    ayse = server.person()
    path = f"/guilds/{ayse.post('/guilds', {'name': 'Kahve'}).ok()['id']}/channels"
    fill(lambda: ayse.post(path, {"name": "Oda", "type": 2}), 99)
    assert len(ayse.get(path).ok()) == 100


def test_a_guild_has_100_roles_and_a_channel_100_overwrites_at_most(server):
    ayse = server.person()
    path = f"/guilds/{ayse.post('/guilds', {'name': 'Kahve'}).ok()['id']}"
    channel = ayse.get(f"{path}/channels").ok()[0]["id"]

    roles = iter(fill(lambda: ayse.post(f"{path}/roles"), 99))
    overwrites = f"/channels/{channel}/permissions"
    ayse.put(f"{overwrites}/{ayse.id}", {"type": 1}).ok()
    everyone = {"id": path.rpartition("/")[2]}
    fill(lambda: ayse.put(f"{overwrites}/{next(roles, everyone)['id']}", {"type": 0}), 99)


def test_a_guild_has_1000_usable_invites_at_most(server):
    room = server.room()
    invites = fill(lambda: room.owner.post(f"{room.path}/invites", {"max_uses": 1}), 999)

    server.person(invite_code=invites[0]["code"])
    fill(lambda: room.owner.post(f"{room.path}/invites"), 1)


def flood(raw, data):
    def send():
        with suppress(OSError):
            raw.send(data)

    threading.Thread(target=send, daemon=True).start()


def test_a_game_goes_on_inside_a_flood_of_frames(server):
    table = server.room().play("chess")
    with Raw.gateway(server, server.person()) as raw:
        flood(raw, frame(HEARTBEAT) + frame(b'{"op":3}') * 200_000 + frame(b'{"op":99}'))
        assert raw.message()["op"] == 11
        for _ in range(4):
            table.move()
        assert select.select([raw.socket], [], [], 0)[0] == [], "the flood's end was reached first"


def test_a_game_goes_on_inside_a_flood_of_pipelined_requests(server):
    table = server.room().play("chess")
    with Raw(server) as raw:
        flood(raw, head("GET", "/healthz") * 10_000)
        first = int(raw.response().headers["x-request-id"].partition("-")[2])
        table.move()
        now = int(server.request("GET", "/healthz").headers["x-request-id"].partition("-")[2])
    assert now - first < 5_000


def test_a_client_that_stops_reading_is_dropped_and_the_others_miss_nothing(server):
    room = server.room()
    table, roles = room.play("chess"), f"/guilds/{room.guild}/roles"
    with Raw.gateway(server, room.member()) as deaf:
        # Each change sends all the roles: 10 MB by the end, more than the system's buffers hold.
        for _ in range(99):
            role = room.owner.post(roles, {"name": "🎲" * 100}).ok()["id"]
        for number in range(200):
            room.owner.patch(f"{roles}/{role}", {"name": str(number)}).ok()
            if number % 50 == 0:
                table.move()

        assert 0 < sum(1 for _ in deaf.frames) < 299
    room.owner.socket.catch_up()
    updates = room.owner.socket.events("GUILD_UPDATE")
    assert [len(update["roles"]) for update in updates] == [*range(2, 101), *[100] * 200]


def test_a_slow_body_and_a_socket_that_never_identifies_have_ten_seconds(server):
    for raw in server.slow:
        assert raw.response().refusal == (408, "REQUEST_TIMEOUT")
        assert raw.stream.read() == b""
    assert server.unidentified.close_code() == 4003
