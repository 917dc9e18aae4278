"""The OpenAPI document of the declared routes."""

import re
from collections.abc import Iterable
from http import HTTPStatus
from importlib.metadata import version
from inspect import cleandoc
from typing import Any, get_type_hints

import msgspec
from msgspec import UNSET, Struct, UnsetType

from oyunhane.kernel import Content, Route, Served
from oyunhane.plugins.apidocs.names import numbered
from oyunhane.plugins.apidocs.schemas import Json, Schemas

_HEADERS = {
    "X-Request-Id": ("string", "The server's log lines repeat it."),
    "X-RateLimit-Limit": ("integer", "The size of the bucket."),
    "X-RateLimit-Remaining": ("integer", "The requests that the bucket would take now."),
    "X-RateLimit-Reset": ("integer", "When the bucket is full again, in Unix seconds."),
    "X-RateLimit-Reset-After": ("number", "The seconds until the bucket is full again."),
    "X-RateLimit-Bucket": ("string", "The name of the bucket."),
    "X-RateLimit-Scope": ("string", "Always `user`."),
    "ETag": ("string", "Send it as If-None-Match to get 304 while it is current."),
    "Retry-After": ("integer", "The seconds to wait before trying again."),
    "WWW-Authenticate": ("string", "The scheme of the credential to send."),
}
RATE_HEADERS = [name for name in _HEADERS if name.startswith("X-RateLimit-")]
_HEADERS_OF_REFUSAL = {
    401: ("WWW-Authenticate",),
    429: ("Retry-After", *RATE_HEADERS),
    503: ("Retry-After",),
}
_BYTES = {"schema": {"type": "string", "format": "binary"}}


class Endpoint:
    """A route, with what its handler's annotations and its owner make of it."""

    def __init__(self, served: Served, route: Route, is_core: bool) -> None:
        self.route, self.handler, self.is_core = route, served.handler, is_core
        self.types: dict[str, Any] = get_type_hints(served.handler, include_extras=True)
        self.path_names: list[str] = re.findall(r"{(\w+)", route.path)
        name, module = served.handler.__name__, served.handler.__module__.rpartition(".")[2]
        self.id = name if is_core else f"{served.owner}_{name}"
        self.tag = module if is_core else served.owner


class Fault(Struct):
    path: str
    message: str


class Error(Struct):
    code: str
    message: str
    reason: str | UnsetType = UNSET
    errors: list[Fault] | UnsetType = UNSET
    retry_after: float | UnsetType = UNSET
    global_: bool | UnsetType = msgspec.field(default=UNSET, name="global")


def info() -> Json:
    return {"title": "Oyunhane", "version": version("oyunhane")}


def openapi(declared: Iterable[Served], schemas: Schemas) -> Json:
    endpoints = [
        Endpoint(each, each.declaration, each.owner in schemas.core)
        for each in declared
        if isinstance(each.declaration, Route)
    ]
    paths = dict[str, Json]()
    served = sorted(endpoints, key=lambda e: (not e.is_core, e.route.path, e.route.method))
    for endpoint, name in zip(served, numbered(each.id for each in served), strict=True):
        path, method = endpoint.route.path.replace(":path}", "}"), endpoint.route.method.lower()
        paths.setdefault(path, {})[method] = {"operationId": name, **_operation(endpoint, schemas)}
    header = {"type": "apiKey", "in": "header", "name": "Authorization"}
    credentials = {
        "user": {**header, "description": "An account's token, bare or after `Bearer `."},
        "admin": {**header, "description": "`Admin ` and the admin key."},
    }
    headers = {
        name: {"description": about, "schema": {"type": kind}}
        for name, (kind, about) in _HEADERS.items()
    }
    return {
        "openapi": "3.1.0",
        "info": info(),
        "tags": [{"name": tag} for tag in dict.fromkeys(each.tag for each in served)],
        "paths": paths,
        "components": {
            "schemas": schemas.components(),
            "headers": headers,
            "securitySchemes": credentials,
        },
    }


def _operation(endpoint: Endpoint, schemas: Schemas) -> Json:
    declared, types = endpoint.route, endpoint.types
    query = msgspec.structs.fields(types["query"]) if "query" in types else ()
    summary, _, more = cleandoc(endpoint.handler.__doc__ or "").partition("\n")
    limit = " ".join(
        f"{bucket.requests} requests in {bucket.seconds:g} s, on the bucket `{bucket.name}`."
        for bucket in filter(None, (declared.bucket, declared.quota))
    )
    parameters = [
        *((name, "path", True, types[name]) for name in endpoint.path_names),
        *((field.encode_name, "query", field.required, field.type) for field in query),
        *([("If-None-Match", "header", False, str)] if declared.etag else []),
    ]
    operation: Json = {
        "tags": [endpoint.tag],
        "summary": summary,
        "description": f"{more}\n\n{limit}".strip(),
        "security": _security(declared),
        "parameters": [
            {"name": name, "in": place, "required": required, "schema": schemas.of_request(kind)}
            for name, place, required, kind in parameters
        ],
        "responses": _answers(endpoint, schemas) | _refusals(endpoint, schemas),
    }
    if "body" in types:
        body = msgspec.inspect.type_info(types["body"])
        # An empty body is read as `{}`, so a struct with no required field may be left out.
        required = not isinstance(body, msgspec.inspect.StructType) or any(
            field.required for field in body.fields
        )
        content = _json(schemas.of_request(types["body"]))
        operation["requestBody"] = {"required": required, "content": content}
    return operation


def _security(declared: Route) -> list[Json]:
    if declared.credential == "none":
        return []
    return [{declared.credential: []}, *([{"user": [declared.role]}] if declared.role else [])]


def _answers(endpoint: Endpoint, schemas: Schemas) -> Json:
    declared, reply = endpoint.route, endpoint.types["return"]
    headers = _headers(*RATE_HEADERS, *(["ETag"] if declared.etag else []))
    if reply is type(None):
        answers: Json = {"204": {"description": "Done."}}
    else:
        # Generators pass over `*/*`, and give bytes for the other.
        anything = {"application/octet-stream": _BYTES, "*/*": {}}
        content = anything if reply is Content else _json(schemas.of_answer(reply))
        description = HTTPStatus(declared.status).phrase
        answers = {str(declared.status): {"description": description, "content": content}}
    if declared.etag:
        answers["304"] = {"description": "The ETag in If-None-Match is still current."}
    return {status: {**answer, "headers": headers} for status, answer in answers.items()}


def _refusals(endpoint: Endpoint, schemas: Schemas) -> Json:
    """The codes are no `enum`, because a plugin's hook can refuse any route with its own."""
    refusals, responses = endpoint.route.errors, {}
    for status in sorted({refusal.status for refusal in refusals}):
        messages = {each.code: each.message for each in refusals if each.status == status}
        responses[str(status)] = {
            "description": "\n".join(f"- `{code}`: {text}" for code, text in messages.items()),
            "x-error-codes": list(messages),
            "headers": _headers(*_HEADERS_OF_REFUSAL.get(status, ())),
            "content": _json(schemas.of_answer(Error)),
        }
    return responses


def _headers(*names: str) -> Json:
    return {name: {"$ref": f"#/components/headers/{name}"} for name in ("X-Request-Id", *names)}


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}
