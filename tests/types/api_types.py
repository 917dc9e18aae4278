"""Writes the types of the API from its OpenAPI and AsyncAPI documents. bin/lint runs this.

It exits with 1 if the file was out of date and `CI` is `true`.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from oyunhane.kernel.testing import InProcessServer

ROOT = Path(__file__).parents[2]
TYPES = ROOT / "plugins/web/types/api.d.ts"
CONFIG = {
    "server": {"public_url": "http://localhost"},
    "plugins": {
        name: {}
        for name in (
            "audio",
            "chat",
            "friends",
            "lobby",
            "mail",
            "members",
            "notifications",
            "oidc",
            "tournaments",
        )
    },
}
HEADER = "// Written by bin/lint from the OpenAPI and AsyncAPI documents. Do not edit it.\n\n"


def record(fields):
    return {"type": "object", "properties": fields, "required": list(fields)}


def json_schema(message):
    return message.get("content", {}).get("application/json", {}).get("schema")


def route(operation):
    answers = [reply for status, reply in operation["responses"].items() if status[0] == "2"]
    fields = {"answer": json_schema(answers[0]) or {"type": "null"}}
    if body := json_schema(operation.get("requestBody", {})):
        fields["body"] = body
    return record(fields)


def route_table(paths):
    return record(
        {
            f"{method.upper()} {path.removeprefix('/v1')}": route(operation)
            for path, operations in sorted(paths.items())
            for method, operation in sorted(operations.items())
            if path.startswith("/v1/")
        }
    )


def payloads(channel, direction):
    messages = channel["messages"].items()
    return [message["payload"] for name, message in messages if name.startswith(direction)]


def frame_table(schemas, references, key):
    """The data of the gateway's frames, by their `t` or their `op`."""
    frames = [schemas[each["$ref"].rpartition("/")[2]]["properties"] for each in references]
    named = [(frame[key], frame["d"]) for frame in frames if key in frame and "d" in frame]
    return record({str(name.get("const") or name["enum"][0]): data for name, data in named})


def all_schemas(openapi, asyncapi):
    schemas = asyncapi["components"]["schemas"] | openapi["components"]["schemas"]
    channels = dict(asyncapi["channels"])
    gateway = channels.pop("gateway")
    tables = {
        "RouteTable": route_table(openapi["paths"]),
        "DispatchTable": frame_table(schemas, payloads(gateway, "send"), "t"),
        "OpTable": frame_table(schemas, payloads(gateway, "receive"), "op"),
    }
    for name, channel in channels.items():
        socket = name.title().replace("_", "")
        tables[f"From{socket}"] = {"anyOf": payloads(channel, "send")}
        tables[f"To{socket}"] = {"anyOf": payloads(channel, "receive")}
    return dict(sorted((schemas | tables).items()))


def generate():
    with tempfile.TemporaryDirectory() as folder, InProcessServer(Path(folder), CONFIG) as server:
        openapi, asyncapi = (
            server.stranger.get(f"/{name}.json").ok() for name in ("openapi", "asyncapi")
        )
    document = {
        "openapi": openapi["openapi"],
        "info": openapi["info"],
        "components": {"schemas": all_schemas(openapi, asyncapi)},
    }
    command = [
        ROOT / "tests/node_modules/.bin/openapi-typescript",
        "--root-types",
        "--root-types-no-schema-prefix",
        "--default-non-nullable=false",
        "--empty-objects-unknown",
    ]
    text = subprocess.check_output(command, input=json.dumps(document), encoding="utf-8")
    return HEADER + text[text.index("export ") :]


if __name__ == "__main__":
    fresh = generate()
    if not TYPES.exists() or TYPES.read_text(encoding="utf-8") != fresh:
        TYPES.write_text(fresh, encoding="utf-8")
        print(f"{TYPES.relative_to(ROOT)} was out of date. Commit the new one.", file=sys.stderr)
        sys.exit(os.environ.get("CI") == "true")
