"""The generated documents, held to their standards and to the server's own answers."""

import gzip
import json
import os
import re
import subprocess
from collections import Counter
from contextlib import closing
from importlib.metadata import distribution
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from openapi_spec_validator import OpenAPIV31SpecValidator
from schemathesis import GenerationMode, checks

from tests.plugins.mail.smtp_server import SmtpServer
from tests.plugins.notifications.push_service import PushService
from tests.plugins.oidc.provider import running_provider
from tests.support.node_packages import node_package
from tests.support.world import every_plugin
from tests.system.fuzz_scenes import Scene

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
# For a longer run: FUZZ_EXAMPLES=25 pytest -s tests/system/test_api_documents.py
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))


@pytest.fixture
def smtp():
    with closing(SmtpServer()) as server:
        yield server


@pytest.fixture
def oidc():
    with running_provider() as provider:
        yield provider


@pytest.fixture
def push(tmp_path):
    with closing(PushService(tmp_path)) as service:
        yield service


@pytest.fixture
def config(smtp, push):
    """Every plugin but the cluster."""
    sections = {
        "mail": smtp.settings,
        "ranking": {"min_account_age_days": 0},
        "members": dict.fromkeys(("terms", "privacy"), str(TESTS.parent / "LICENSE")),
        "notifications": {"push_hosts": [push.host]},
    }
    server = {"public_url": "http://localhost:8000"}
    return {"server": server, "plugins": every_plugin()["plugins"] | sections}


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


def generated(count, *strategies):
    """Runs a function on `count` examples, the same each time. The first is the simplest."""
    limits = settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    return lambda function: limits(given(*strategies)(function))


def fuzz(world, smtp, operation):
    """Most requests name real things, so that they get past 401 and 404. Gives their statuses."""
    scene, statuses = Scene(world, smtp, operation), []

    def call(case, realistic):
        nonlocal scene
        if realistic:
            scene.fill(case)
        # Its WSGI client offers gzip, and cannot read it.
        headers = {"Authorization": scene.caller.credential, "Accept-Encoding": "identity"}
        response = case.call(headers=headers)
        world.advance(0)
        case.validate_response(response, checks=CHECKS)
        statuses.append(response.status_code)
        # A change may have used up its token or its seat.
        if scene.arrange and response.status_code < 300 and case.method != "GET":
            scene = Scene(world, smtp, operation)

    valid, invalid = operation.as_strategy(), operation.as_strategy(GenerationMode.NEGATIVE)
    generated(1, valid, st.just(True))(call)()
    generated(EXAMPLES, valid | invalid, st.sampled_from([True, True, True, False]))(call)()
    return statuses


def test_generated_requests_reach_every_route_and_get_only_documented_answers(world, smtp, oidc):
    world.restart(config={"plugins": {"oidc": oidc.settings()}})
    bundled = distribution("oyunhane").entry_points.select(group="oyunhane").names
    assert bundled - set(world.plugins.names) <= {"cluster"}
    schema = schemathesis.openapi.from_wsgi("/v1/openapi.json", world.app.wsgi)
    schema.config.generation.update(with_security_parameters=False)
    operations = [found.ok() for found in schema.get_all_operations()]
    # Switches that have been played with would keep the other routes from their work.
    operations.sort(key=lambda operation: operation.tags == ["switches"])

    answers = {operation.label: fuzz(world, smtp, operation) for operation in operations}

    print(len(answers), Counter(status for statuses in answers.values() for status in statuses))
    assert [label for label, (simplest, *_) in answers.items() if simplest >= 400] == []


@pytest.mark.parametrize("path", ["/v1/openapi.json", "/v1/asyncapi.json"])
def test_a_document_is_compressed_for_a_client_that_takes_gzip(world, path):
    plain = world.request("GET", path)
    packed = world.request("GET", path, None, {"Accept-Encoding": "gzip, br"})
    assert packed.headers["content-encoding"] == "gzip"
    assert gzip.decompress(packed.body) == plain.body and len(packed.body) < len(plain.body) / 4
