"""Errors have one shape, and bad input changes nothing."""

import json
import re

import peewee
import pytest

BAD_BODIES = {
    "cut short": b'{"name": "Yeni"',
    "trailing text": b'{"name": "Yeni"} x',
    "a form": b"name=Yeni",
    "blank": b" ",
    "an array": b'["Yeni"]',
    "null": b"null",
    "Latin-5": '{"name": "Çay"}'.encode("iso-8859-9") + b"\xfe",
    "UTF-16": '{"name": "Yeni"}'.encode("utf-16"),
    "NaN": b'{"x": NaN}',
    "raw NUL": b'{"name": "a\x00b"}',
    "escaped NUL": rb'{"x": "a\u0000b"}',
    "NUL after a backslash": rb'{"x": "a\\\u0000b"}',
    "a lone high surrogate": rb'{"name": "\ud800", "x": "\ud800"}',
    "a lone low surrogate": rb'{"name": "\udc00", "x": "\udc00"}',
    "33 levels": b'{"x":' + b"[" * 32 + b"]" * 32 + b"}",
    "30,000 arrays": b'{"x":' + b"[" * 30_000 + b"]" * 30_000 + b"}",
    "10,000 open objects": b'{"x":' * 10_000,
}
BAD_VALUES = [b"1e999", b"9" * 5000, b"-9223372036854775809", b"1.5", b"[[]]", rb'"\ud83c"']
BAD_IDS = ["abc", "-1", "01", "1.0", "1" * 21, "%00", "%ff", "%ED%A0%80", "1%0A", "%D9%A3", "1'--"]


def stored(world):
    database = world.host.database
    tables = sorted(set(database.get_tables()) - {"heartbeat"})
    return [list(database.execute_sql(f'SELECT * FROM "{table}"')) for table in tables]


@pytest.fixture
def operations(world, room):
    """Every route, as `(caller, method, path template, its OpenAPI operation)`, with real IDs."""
    document, member = world.stranger.get("/openapi.json").ok(), room.enter()
    room.play("chess", [room.owner, member])
    ids = {"guild_id": room.guild, "channel_id": room.channel, "user_id": member.id}
    ids |= {"target_id": room.guild, "role_id": room.give_role(member, 0), "code": room.invite}
    ids |= {"slot": "T01", "position": "1", "way_id": "0" * 32}
    found = [
        (world.admin if "/admin/" in path else room.owner, method.upper(), path[3:], operation)
        for path, methods in document["paths"].items()
        if path.startswith("/v1/")
        for method, operation in methods.items()
    ]
    before = stored(world)
    yield found, ids, document["components"]["schemas"]
    assert stored(world) == before


def test_every_route_with_a_body_refuses_every_malformed_one(operations):
    found, ids, _ = operations
    takers = [each for each in found if "requestBody" in each[3]]
    assert len(takers) > 15
    for caller, method, path, _ in takers:
        for name, body in BAD_BODIES.items():
            answer = caller.call(method, path.format(**ids), body)
            assert answer.refusal == (400, "INVALID_FORM_BODY"), (method, path, name)


def test_every_body_field_refuses_huge_numbers_wrong_types_and_half_characters(operations):
    found, ids, schemas = operations
    tried = set()
    for caller, method, path, operation in found:
        named = re.search(r"schemas/([\w.]+)", json.dumps(operation.get("requestBody")))
        for field in schemas[named[1]]["properties"] if named else ():
            tried.add(field)
            for value in BAD_VALUES:
                body = b'{"%b":%b}' % (field.encode(), value)
                fault = caller.call(method, path.format(**ids), body).fault
                assert fault.partition(".")[0] in (field, ""), (path, body[:40])
    assert tried >= {"password", "user_limit", "permissions", "version", "max_age"}


def test_every_id_in_a_path_is_checked_and_named(operations):
    found, ids, _ = operations
    for caller, method, path, _ in found:
        for name in re.findall(r"{(\w+_id)}", path):
            for value in BAD_IDS:
                assert caller.call(method, path.format(**ids | {name: value})).fault == name


def test_query_values_are_checked_and_named_and_unknown_ones_ignored(room):
    path = f"/guilds/{room.guild}/members"
    for value in ("0", "1001", "x", "", "1.5", "9" * 3000, "%00", "%ff", "1&limit=2"):
        assert room.owner.get(f"{path}?limit={value}").fault == "limit"
    room.owner.get(f"{path}?limit=1&colour=%ff&&=").ok()


def test_what_only_looks_like_nul_or_nesting_is_text(room):
    for name in ("\\u0000", "[" * 50 + "{" * 50, '"' + "[" * 50, "🎲"):
        assert room.owner.post("/guilds", {"name": name}).ok()["name"] == name
    room.owner.post("/guilds", b'{"name":"32 levels","x":' + b"[" * 31 + b"]" * 31 + b"}").ok()


def test_a_fault_deep_in_a_body_has_a_dotted_path(world):
    rules = [{"id": "a", "limits": {}}, {"id": "b", "limits": {"feature_table_game_ranked": 2}}]
    answer = world.admin.put("/admin/limit-config", {"limit_config": {"rules": rules}})

    assert answer.fault == "limit_config.rules.1.limits.feature_table_game_ranked"
    assert set(answer.json) == {"code", "message", "errors"}
    assert set(answer.json["errors"][0]) == {"path", "message"}


@pytest.mark.parametrize(
    ("method", "path", "refusal"),
    [
        ("GET", "/v1/nothing", (404, "NOT_FOUND")),
        ("GET", "/%ff%00", (404, "NOT_FOUND")),
        ("PUT", "/v1/users/@me", (405, "METHOD_NOT_ALLOWED")),
        ("GET", "/gateway", (426, "UPGRADE_REQUIRED")),
    ],
)
def test_the_frameworks_own_errors_are_json_whatever_is_accepted(world, method, path, refusal):
    answer = world.request(method, path, headers={"Accept": "application/xml"})

    assert (answer.refusal, set(answer.json)) == (refusal, {"code", "message"})
    assert answer.headers["content-type"] == "application/json"
    assert ("PATCH" in answer.headers.get("allow", "")) == (answer.status == 405)


def test_the_credential_is_checked_before_the_input_and_the_input_before_access(world, room):
    assert world.stranger.patch(room.path, b"{").status == 401
    assert world.person().patch(room.path, b"{").status == 400


@pytest.mark.parametrize(
    ("fault", "refusal"),
    [
        (peewee.OperationalError("disk is full"), (503, "SERVICE_UNAVAILABLE")),
        (KeyError("a secret"), (500, "INTERNAL_SERVER_ERROR")),
    ],
)
def test_a_failed_write_is_reported_and_leaves_no_trace(world, room, monkeypatch, fault, refusal):
    database, before = world.host.database, stored(world)
    execute = database.execute_sql

    def failing(sql, *arguments):
        if sql.startswith('UPDATE "guilds"'):
            raise fault
        return execute(sql, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(database, "execute_sql", failing)
        answer = room.owner.post(f"/guilds/{room.guild}/channels", {"name": "Oda", "type": 2})

    assert answer.refusal == refusal
    assert b"secret" not in answer.body
    assert stored(world) == before
    assert len(room.owner.get(f"/guilds/{room.guild}/channels").ok()) == 1
    assert room.owner.socket.events("CHANNEL_CREATE") == []


def test_a_401_names_the_scheme_that_the_route_takes(world):
    for path, scheme in (("/users/@me", "Bearer"), ("/admin/tables", "Admin")):
        answer = world.stranger.get(path)
        assert (answer.status, answer.headers["www-authenticate"]) == (401, scheme)


def test_a_426_names_the_protocol_and_its_version(world):
    headers = world.request("GET", "/gateway").headers
    named = [headers[name] for name in ("upgrade", "connection", "sec-websocket-version")]
    assert named == ["websocket", "Upgrade", "13"]


def test_a_scheme_has_any_case_but_a_key_does_not(world):
    def status(path, credential):
        return world.request("GET", path, headers={"Authorization": credential}).status

    key = world.admin.credential.removeprefix("Admin ")
    assert {status("/v1/admin/tables", f"{scheme} {key}") for scheme in ("admin", "ADMIN")} == {200}
    for wrong in (f"admin {key.swapcase()}", f"Bearer {key}", key, "admin", "admin "):
        assert status("/v1/admin/tables", wrong) == 401
    assert {status("/v1/users/@me", other) for other in ("bot x", "bearer x", "BEARER x")} == {403}
