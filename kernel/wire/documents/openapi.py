"""The OpenAPI document of the declared routes."""

from collections.abc import Iterable
from http import HTTPStatus
from importlib.metadata import version
from inspect import cleandoc

import msgspec
from msgspec import UNSET, Struct, UnsetType

from oyunhane.kernel import errors
from oyunhane.kernel.errors import ErrorCode
from oyunhane.kernel.hooks import KERNEL
from oyunhane.kernel.wire.declarations import Content, Route
from oyunhane.kernel.wire.documents.games import Unions
from oyunhane.kernel.wire.documents.names import numbered
from oyunhane.kernel.wire.documents.schemas import Json, Schemas
from oyunhane.kernel.wire.endpoint import TOO_LARGE, TOO_SLOW, Endpoint
from oyunhane.kernel.wire.limits import RATE_HEADERS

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
_HEADERS_OF_REFUSAL = {
    401: ("WWW-Authenticate",),
    429: ("Retry-After", *RATE_HEADERS),
    503: ("Retry-After",),
}
_BYTES = {"schema": {"type": "string", "format": "binary"}}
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
    global_: bool | UnsetType = msgspec.field(default=UNSET, name="global")


def info() -> Json:
    return {"title": "Oyunhane", "version": version("oyunhane")}


def openapi(endpoints: Iterable[Endpoint], unions: Unions) -> Json:
    schemas, paths = Schemas(unions), dict[str, Json]()
    served = sorted(endpoints, key=lambda e: (e.owner != KERNEL, e.route.path, e.route.method))
    for endpoint, name in zip(served, numbered(map(_operation_id, served)), strict=True):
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
        "tags": [{"name": tag} for tag in dict.fromkeys(map(_tag, served))],
        "paths": paths,
        "components": {
            "schemas": schemas.components(),
            "headers": headers,
            "securitySchemes": credentials,
        },
    }


def _operation_id(endpoint: Endpoint) -> str:
    name = endpoint.handler.__name__
    return name if endpoint.owner == KERNEL else f"{endpoint.owner}_{name}"


def _tag(endpoint: Endpoint) -> str:
    """A plugin's routes have its name, and the kernel's have that of their module."""
    ours = endpoint.owner == KERNEL
    return endpoint.handler.__module__.rpartition(".")[2] if ours else endpoint.owner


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
        "tags": [_tag(endpoint)],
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
    declared, responses = endpoint.route, {}
    refusals: list[ErrorCode] = [*declared.errors, *_BY_CREDENTIAL[declared.credential], *_ALWAYS]
    if declared.role:
        refusals.append(errors.ACCESS_DENIED)
    if endpoint.path_names:
        refusals.append(ErrorCode(404, "NOT_FOUND", "The path matches no route."))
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
