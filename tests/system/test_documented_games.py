"""Whole games, with every answer and dispatch held to the API documents."""

import jsonschema_rs
import pytest

from tests.support.world import every_plugin

TABLE = "/v1/channels/{channel_id}/table-games/{slot}"
TABLES = [
    ("chess", {"draw_offers": True, "increment": 1}),
    ("dama", {}),
    ("dama_normal", {"casual": True}),
    ("tavla", {"options": {"points": 3}}),
    ("okey", {"options": {"points": 1, "partners": True}}),
    ("okey101", {"options": {"hands": 2, "folding": True, "swap_joker": True}}),
    ("callbreak", {"options": {"rounds": 3}}),
]


@pytest.fixture
def config():
    return every_plugin() | {"tables": {"bot_delay_ms": 0}}


def validator(document, schema):
    """Stricter than the document: a field that it does not name is a fault."""
    schemas = {
        name: {"additionalProperties": False, **each} if "properties" in each else each
        for name, each in document["components"]["schemas"].items()
    }
    return jsonschema_rs.validator_for({**schema, "components": {"schemas": schemas}})


class Documented:
    """Makes one person's requests, and checks them and their answers against the document."""

    def __init__(self, person, **names):
        self.person, self.names = person, names
        self.document, self.validators = person.get("/openapi.json").ok(), {}

    def __call__(self, method, path, body=None, **names):
        operation = self.document["paths"][path][method.lower()]
        answer = self.person.call(method, path[3:].format(**self.names, **names), body)
        described = operation["responses"][str(answer.status)]
        if body:
            self.check(operation["requestBody"], body)
        self.check(described, answer.json)
        if answer.status >= 400:
            assert answer.json["code"] in described["x-error-codes"]
        else:
            assert {name.lower() for name in described["headers"]} <= set(answer.headers)
        return answer

    def check(self, described, value):
        schema = described["content"]["application/json"]["schema"]
        if schema["$ref"] not in self.validators:
            self.validators[schema["$ref"]] = validator(self.document, schema)
        self.validators[schema["$ref"]].validate(value)


@pytest.mark.parametrize(("game", "terms"), TABLES, ids=[game for game, _ in TABLES])
def test_all_that_a_game_sends_is_as_documented(world, room, game, terms):
    owner = room.owner
    call = Documented(owner, channel_id=room.channel, slot="T01")
    games = call("GET", "/v1/table-games/games").ok()["games"]
    assert {each["game"] for each in games} == {kind for kind, _ in TABLES}
    opening = {"game": game, "speed": "fast", "connection_id": owner.connection, **terms}
    call("POST", TABLE, opening).ok(201)
    for position in next(each["positions"] for each in games if each["game"] == game)[1:]:
        call("PUT", TABLE + "/bots/{position}", {"level": "easy"}, position=position).ok()
    version = call("POST", TABLE + "/actions", {"action": {"type": "tick"}}).ok()["summary"][
        "version"
    ]
    call("POST", TABLE + "/actions", {"version": version, "action": {"type": "offer_draw"}})

    while not (view := call("GET", TABLE).ok())["summary"]["result"]:
        legal = call("GET", TABLE + "/actions").ok()
        for action in legal["actions"][:1]:
            call("POST", TABLE + "/actions", {"version": legal["version"], "action": action}).ok()
        world.advance(0.05 if legal["actions"] else 1)

    assert view["summary"]["result"]["kind"] in ("win", "draw")
    assert call("GET", TABLE + "/log").ok()["frames"]
    call("GET", "/v1/table-games/replays/{replay_id}", replay_id=view["game_id"]).ok()
    sockets = owner.get("/asyncapi.json").ok()
    messages = sockets["channels"]["gateway"]["messages"]
    sent = [each["payload"] for name, each in messages.items() if name.startswith("send_")]
    frames = validator(sockets, {"oneOf": sent})
    for frame in owner.socket.frames:
        frames.validate(frame)
    assert {"TABLE_GAME_UPDATE", "TABLE_GAME_SUMMARY"} <= {f.get("t") for f in owner.socket.frames}
