"""OpenAPI and AsyncAPI documents, made from the declarations of the enabled plugins."""

import inspect
from collections.abc import Iterable, Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, get_args

import msgspec
from msgspec import UNSET, Struct, UnsetType

from oyunhane.kernel import errors
from oyunhane.kernel.errors import ErrorCode
from oyunhane.kernel.wire.declarations import Content, Route
from oyunhane.kernel.wire.endpoint import TOO_LARGE, TOO_SLOW, Endpoint
from oyunhane.kernel.wire.sockets import SocketEndpoint

Json = dict[str, Any]

_ALWAYS = (
    errors.INVALID_FORM_BODY,
    TOO_SLOW,
    TOO_LARGE,
    errors.RATE_LIMITED,
    errors.INTERNAL_ERROR,
    errors.UNAVAILABLE,
)
_BY_CREDENTIAL = {
    "user": (errors.UNAUTHORIZED, errors.ACCESS_DENIED),
    "admin": (errors.UNAUTHORIZED,),
    "none": (),
}


class Fault(Struct):
    path: str
    message: str


class Error(Struct):
    code: str
    message: str
    reason: str | UnsetType = UNSET
    errors: list[Fault] | UnsetType = UNSET
    retry_after: float | UnsetType = UNSET


class _Schemas:
    """Hands out a schema for each type, and fills them all in once their shared parts are known."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Json]] = []

    def of(self, kind: Any) -> Json:
        self._wanted.append((kind, {}))
        return self._wanted[-1][1]

    def components(self) -> Json:
        kinds = [kind for kind, _ in self._wanted]
        template = "#/components/schemas/{name}"
        made, components = msgspec.json.schema_components(kinds, ref_template=template)
        renamed, components = _with_kernel_names_kept(made, components)
        for (_, blank), schema in zip(self._wanted, renamed, strict=True):
            blank.update(schema)
        return components


def _with_kernel_names_kept(made: Sequence[Json], components: Json) -> tuple[list[Json], Json]:
    """msgspec gives full paths to all the types that share a name. The kernel's keeps its own."""
    text = msgspec.json.encode([made, components]).decode()
    ours = [name for name in components if name.startswith("oyunhane.kernel.")]
    short = [name.rpartition(".")[2] for name in ours]
    for name, kept in zip(ours, short, strict=True):
        if short.count(kept) == 1:
            text = text.replace(f'{name}"', f'{kept}"')
    return msgspec.json.decode(text, type=tuple[list[Json], Json])


def openapi(endpoints: Iterable[Endpoint], extra_types: Sequence[Any]) -> Json:
    schemas, paths = _Schemas(), dict[str, Json]()
    for endpoint in endpoints:
        path = endpoint.route.path.replace(":path}", "}")
        paths.setdefault(path, {})[endpoint.route.method.lower()] = _operation(endpoint, schemas)
    for kind in extra_types:
        schemas.of(kind)
    header = {"type": "apiKey", "in": "header", "name": "Authorization"}
    credentials = {
        "user": {**header, "description": "An account's token, bare or after `Bearer `."},
        "admin": {**header, "description": "`Admin ` and the admin key."},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Oyunhane", "version": version("oyunhane")},
        "paths": paths,
        "components": {"schemas": schemas.components(), "securitySchemes": credentials},
    }


def _operation(endpoint: Endpoint, schemas: _Schemas) -> Json:
    declared, types, bucket = endpoint.route, endpoint.types, endpoint.route.bucket
    query = msgspec.structs.fields(types["query"]) if "query" in types else ()
    summary, _, more = _about(endpoint.handler).partition("\n")
    limit = f"{bucket.requests} requests in {bucket.seconds:g} s, on the bucket `{bucket.name}`."
    operation: Json = {
        "operationId": endpoint.handler.__qualname__,
        "summary": summary,
        "description": f"{more}\n\n{limit}".strip(),
        "security": _security(declared),
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": schemas.of(types[name])}
            for name in endpoint.path_names
        ]
        + [
            {
                "name": f.encode_name,
                "in": "query",
                "required": f.required,
                "schema": schemas.of(f.type),
            }
            for f in query
        ],
        "responses": _responses(endpoint, schemas),
    }
    if "body" in types:
        body = msgspec.inspect.type_info(types["body"])
        # An empty body is read as `{}`, so a struct with no required field may be left out.
        required = not isinstance(body, msgspec.inspect.StructType) or any(
            field.required for field in body.fields
        )
        content = _json(schemas.of(types["body"]))
        operation["requestBody"] = {"required": required, "content": content}
    return operation


def _security(declared: Route) -> list[Json]:
    if declared.credential == "none":
        return []
    return [{declared.credential: []}, *([{"user": [declared.role]}] if declared.role else [])]


def _responses(endpoint: Endpoint, schemas: _Schemas) -> Json:
    declared, reply = endpoint.route, endpoint.types["return"]
    if reply is type(None):
        responses: Json = {"204": {"description": "Done."}}
    else:
        content = {"*/*": {}} if reply is Content else _json(schemas.of(reply))
        description = HTTPStatus(declared.status).phrase
        responses = {str(declared.status): {"description": description, "content": content}}
    if declared.etag:
        responses["304"] = {"description": "The ETag in If-None-Match is still current."}
    refusals: list[ErrorCode] = [*declared.errors, *_BY_CREDENTIAL[declared.credential], *_ALWAYS]
    if declared.role:
        refusals.append(errors.ACCESS_DENIED)
    if endpoint.path_names:
        refusals.append(ErrorCode(404, "NOT_FOUND", "The path matches no route."))
    for status in sorted({refusal.status for refusal in refusals}):
        lines = {f"- `{r.code}`: {r.message}": None for r in refusals if r.status == status}
        responses[str(status)] = {
            "description": "\n".join(lines),
            "content": _json(schemas.of(Error)),
        }
    return responses


def asyncapi(endpoints: Iterable[SocketEndpoint]) -> Json:
    schemas, channels, operations = _Schemas(), dict[str, Json](), dict[str, Json]()
    for endpoint in endpoints:
        declared, messages = endpoint.route, dict[str, Json]()
        name = declared.path.strip("/").replace("/", "_")
        receives = get_args(declared.receives) or [declared.receives]
        for action, kinds in (("receive", receives), ("send", declared.sends)):
            ids = {f"{action}_{kind.__name__}": kind for kind in kinds}
            messages |= {
                id_: {
                    "name": kind.__name__,
                    "description": _about(kind),
                    "payload": schemas.of(kind),
                }
                for id_, kind in ids.items()
            }
            operations[f"{name}_{action}"] = {
                "action": action,
                "channel": {"$ref": f"#/channels/{name}"},
                "messages": [{"$ref": f"#/channels/{name}/messages/{id_}"} for id_ in ids],
            }
        about = _about(endpoint.handler)
        channels[name] = {"address": declared.path, "description": about, "messages": messages}
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Oyunhane", "version": version("oyunhane")},
        "defaultContentType": "application/json",
        "channels": channels,
        "operations": operations,
        "components": {"schemas": schemas.components()},
    }


def _about(thing: object) -> str:
    return inspect.cleandoc(thing.__doc__ or "")


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}
