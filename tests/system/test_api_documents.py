"""The generated documents, held to their standards and to the server's own answers."""

import json
import os
import re
import subprocess
from collections import Counter
from importlib.metadata import distribution
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from openapi_spec_validator import OpenAPIV31SpecValidator
from schemathesis import GenerationMode, checks

from tests.support.live import free_port
from tests.support.node_packages import node_package

TESTS = Path(__file__).parents[1]
VALIDATE = """
const { Parser } = require("@asyncapi/parser");
new Parser().validate(require("fs").readFileSync(0, "utf8")).then((found) => {
  const faults = found.filter((each) => each.severity === 0);
  console.log(JSON.stringify(faults.map((each) => `${each.path.join(".")}: ${each.message}`)));
});
"""
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# For a longer run: FUZZ_EXAMPLES=200 pytest -s tests/system/test_api_documents.py
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "4"))


@pytest.fixture
def config():
    """Every plugin but the cluster. Mail goes to a closed port on loopback."""
    bundled = [each.name for each in distribution("oyunhane").entry_points.select(group="oyunhane")]
    mail = {"host": "127.0.0.1", "port": free_port()}
    return {"plugins": {"enabled": bundled, "mail": mail, "metrics": {}}}


def asyncapi_faults(document):
    node_package("@asyncapi/parser")
    command, text = ["node", "--eval", VALIDATE], json.dumps(document)
    return json.loads(subprocess.check_output(command, input=text, cwd=TESTS, text=True))


def test_the_openapi_document_is_valid(world):
    document = world.stranger.get("/openapi.json").ok()
    assert [error.message for error in OpenAPIV31SpecValidator(document).iter_errors()] == []


def test_the_asyncapi_document_is_valid(world):
    document = world.stranger.get("/asyncapi.json").ok()
    assert set(document["channels"]) == {"gateway", "callbreak_ws"}
    assert asyncapi_faults(document) == []


def test_the_documents_hold_only_what_the_enabled_plugins_declare(world):
    def described():
        return world.stranger.get("/openapi.json").body + world.stranger.get("/asyncapi.json").body

    words = (b"/v1/auth/forgot", b"/leaderboards/", b"/callbreak/ws", b"dama_move")
    assert all(word in described() for word in words)
    del world.config["plugins"]["mail"]
    world.restart(config={"plugins": {"enabled": ["chess"]}})
    assert not any(word in described() for word in words)


def test_the_document_has_the_bucket_of_every_route(world):
    """The page of limits sends its readers here."""
    paths = world.stranger.get("/openapi.json").ok()["paths"]
    described = [each["description"] for methods in paths.values() for each in methods.values()]

    assert len(described) > 100
    for description in described:
        assert re.search(r"\d+ requests in \d+ s, on the bucket `[^.]+`\.", description)


def stage(world):
    """An owner with a finished game and one in play, and the real values that name it all."""
    room = world.room()
    owner, member = room.owner, room.enter()
    table = room.play("chess", [owner, member])
    table.move()
    table.act(member, {"type": "resign"}).ok()
    room.play("chess", [owner, member])
    values = {
        "guild_id": room.guild,
        "channel_id": room.channel,
        "target_id": room.guild,
        "user_id": member.id,
        "role_id": room.give_role(member, 0),
        "replay_id": world.host.archive.of_player(owner.id, None, 1)[0].id,
        "connection_id": owner.connection,
        "code": room.invite,
        "invite_code": room.invite,
        "slot": "T01",
        "version": table.summary()["version"],
        "game": "chess",
        "kind": "chess",
        "room_theme": "kahvehane",
    }
    return owner, values


def fuzz(world, operation):
    """Most requests name real things, so that they get past 401 and 404. Gives their statuses."""
    owner, real = stage(world)
    caller, statuses = world.admin if "/admin/" in operation.path else owner, []
    cases = operation.as_strategy() | operation.as_strategy(GenerationMode.NEGATIVE)

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.sampled_from([True, True, True, False]))
    def call(case, realistic):
        for part in (case.path_parameters, case.query, case.body):
            if realistic and isinstance(part, dict):
                part.update({name: real[name] for name in part.keys() & real.keys()})
        response = case.call(headers={"Authorization": caller.credential})
        world.advance(0)
        case.validate_response(response, checks=CHECKS)
        statuses.append(response.status_code)

    call()
    return statuses


def test_generated_requests_meet_no_server_error_and_no_undocumented_answer(world):
    schema = schemathesis.openapi.from_wsgi("/v1/openapi.json", world.app.wsgi)
    schema.config.generation.update(with_security_parameters=False)
    operations = [found.ok() for found in schema.get_all_operations()]
    # Switches that have been played with would keep the other routes from their work.
    operations.sort(key=lambda operation: "/admin/" in operation.path)

    answers = {operation.label: fuzz(world, operation) for operation in operations}

    unmet = [label for label, statuses in answers.items() if min(statuses) >= 400]
    print(Counter(status for statuses in answers.values() for status in statuses), unmet)
    assert len(unmet) < len(answers) / 3, unmet
