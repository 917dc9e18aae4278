"""Serving one declared route: the credential, rate limit, validation, handler and reply."""

import gzip
import re
from collections.abc import Callable
from contextvars import copy_context
from functools import lru_cache, partial
from hashlib import blake2b
from hmac import compare_digest
from typing import Any, get_type_hints

import falcon
import msgspec

from oyunhane.kernel.accounts.service import Accounts, bare_token
from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.clock import Clock, Loop
from oyunhane.kernel.decoding import convert, decode
from oyunhane.kernel.errors import (
    ACCESS_DENIED,
    INTERNAL_ERROR,
    INVALID_FORM_BODY,
    RATE_LIMITED,
    UNAUTHORIZED,
    UNAVAILABLE,
    ApiError,
    ErrorCode,
    GameFault,
    StartError,
    invalid,
)
from oyunhane.kernel.hooks import KERNEL, Hooks
from oyunhane.kernel.wire.declarations import Bucket, Content, Route
from oyunhane.kernel.wire.fields import unknown_fields
from oyunhane.kernel.wire.limits import ACCOUNT, ADDRESS, Limits
from oyunhane.kernel.wire.refusals import refusal
from oyunhane.kernel.wire.request import HttpRequest, NotModified, Site
from oyunhane.kernel.wire.slices import json_slices

# The worker reads each body before Falcon runs, and leaves a refusal under this key instead.
BODY_REFUSAL = "oyunhane.body_refusal"
MAX_BODY_BYTES = 65_536
BODY_SECONDS = 10
TOO_LARGE = ErrorCode(413, "REQUEST_TOO_LARGE", f"A body may have {MAX_BODY_BYTES} bytes at most.")
TOO_SLOW = ErrorCode(408, "REQUEST_TIMEOUT", f"A body must arrive within {BODY_SECONDS} seconds.")
_ANY_JSON = msgspec.json.Decoder()


class RequestChecks(msgspec.Struct, frozen=True):
    """What every endpoint checks a request against."""

    accounts: Accounts
    hooks: Hooks
    limits: Limits
    site: Site
    admin_key: str
    clock: Clock
    loop: Loop


class Endpoint:
    def __init__(
        self, owner: str, route: Route, handler: Callable[..., Any], checks: RequestChecks
    ) -> None:
        self.owner = owner
        self._action = f"{route.method} {route.path}"
        self.route = route
        self.handler = handler
        self.types = get_type_hints(handler, include_extras=True)
        self.path_names: list[str] = re.findall(r"{(\w+)", route.path)
        if untyped := [name for name in (*self.path_names, "return") if name not in self.types]:
            raise StartError(f"the handler of {route.method} {route.path} must annotate {untyped}")
        self._checks = checks
        self._bucket_names = route.bucket.name.split("::")[1:]
        self._path = msgspec.defstruct("Path", [(n, self.types[n]) for n in self.path_names])
        self._body = msgspec.json.Decoder(self.types["body"]) if "body" in self.types else None
        self._is_admin = route.path.startswith("/v1/admin/")
        self._is_move = hasattr(handler, "never_waits")
        self._is_compressed = hasattr(handler, "compressed")
        # Such a reply is often the same as the last one.
        self._compress = lru_cache(1)(partial(gzip.compress, mtime=0))
        self._is_streamed = hasattr(handler, "streamed")

    def refusals(self) -> list[ErrorCode]:
        """All that the route declares, and all that serving it can add."""
        route = self.route
        return [
            *route.errors,
            *([UNAUTHORIZED] if route.credential != "none" else []),
            *([ACCESS_DENIED] if route.credential == "user" or route.role else []),
            *(INVALID_FORM_BODY, TOO_SLOW, TOO_LARGE, RATE_LIMITED, INTERNAL_ERROR, UNAVAILABLE),
            *(
                [ErrorCode(404, "NOT_FOUND", "The path matches no route.")]
                if self.path_names
                else []
            ),
        ]

    def __call__(self, req: falcon.Request, resp: falcon.Response, **path: str) -> None:
        checks, request = self._checks, HttpRequest(req, resp, self._checks.site)
        if self._is_move:
            self._serve(request, req, resp, path)
            return
        token = bare_token(request.header("Authorization") or "")
        with checks.loop.turn((token and checks.accounts.known_owner(token)) or request.address):
            # What a handler or a hook puts in a context variable ends with its request.
            copy_context().run(self._serve, request, req, resp, path)

    def _serve(
        self, request: HttpRequest, req: falcon.Request, resp: falcon.Response, path: dict[str, str]
    ) -> None:
        user, charges = self._admit(request, resp, path)
        if unread := req.env.get(BODY_REFUSAL):
            raise unread
        arguments = msgspec.structs.asdict(convert(path, self._path, strict=False))
        if "query" in self.types:
            arguments["query"] = convert(req.params, self.types["query"], strict=False)
        body = req.stream.read() or b"{}"
        if self._body:
            arguments["body"] = decode(body, self._body)
        if self._is_admin:
            self._refuse_unknown_fields(body)
        if "user" in self.types:
            arguments["user"] = user
        if "request" in self.types:
            arguments["request"] = request
        try:
            reply = self.handler(**arguments)
            if self.route.credential == "admin":
                self._checks.hooks.hook.admin_route_used(
                    plugin=self.owner,
                    user=user,
                    action=self._action,
                    path=path,
                    body=arguments.get("body"),
                )
            self._reply(reply, request, resp)
        except NotModified:
            resp.status = 304
        except ApiError as error:
            if error.status == 429:  # A bucket of the handler's own refused, and no 429 is charged.
                self._checks.limits.refund(*charges)
            raise
        except Exception as error:
            refused = refusal(error)
            if refused.status == 500 and self.owner != KERNEL and not isinstance(error, GameFault):
                self._checks.hooks.hook.plugin_failed(name=self.owner)
            raise refused from None

    def _admit(
        self, request: HttpRequest, resp: falcon.Response, path: dict[str, str]
    ) -> tuple[User | None, list[tuple[Bucket, str]]]:
        limits, bucket = self._checks.limits, self.route.bucket
        try:
            user = self._authenticate(request.header("Authorization") or "", path)
        except ApiError:
            limits.spend((ADDRESS, request.address))
            raise
        wide, who = (ACCOUNT, user.id) if user else (ADDRESS, request.address)
        narrow = " ".join([who, *[path[name][:32] for name in self._bucket_names]])
        charges = [(bucket, narrow)] if bucket.alone else [(wide, who), (bucket, narrow)]
        if self.route.quota:
            charges.insert(-1, (self.route.quota, who))
        resp.set_headers(limits.headers(limits.sized(bucket, who), limits.spend(*charges)))
        return user, charges

    def _authenticate(self, header: str, path: dict[str, str]) -> User | None:
        credential, role = self.route.credential, self.route.role
        if credential == "none":
            return None
        token = bare_token(header) if credential == "user" or role else None
        user = self._checks.accounts.authenticate(token) if token else None
        if user:
            self._checks.accounts.admit(user, self._action)
        if credential == "admin":
            hook = self._checks.hooks.hook
            if user and any(hook.vouch(user=user, role=role, action=self._action, path=path)):
                return user
            self._check_admin_key(header)
            return None
        if token is None and header.lower().startswith(("bot ", "bearer ")):
            raise ACCESS_DENIED()
        if user is None:
            raise UNAUTHORIZED()
        return user

    def _check_admin_key(self, header: str) -> None:
        key = self._checks.admin_key.encode()
        # WSGI hands over a header's bytes as Latin-1.
        scheme, _, given = header.encode("latin-1").partition(b" ")
        if key and scheme.lower() == b"admin" and compare_digest(given, key):
            return
        if given and scheme.lower() in (b"admin", b"bearer"):
            other = given.decode(errors="replace")
            if any(self._checks.hooks.hook.vouch_key(key=other, action=self._action)):
                return
        error = UNAUTHORIZED("Send `Admin` and the admin key in the Authorization header.")
        error.headers["WWW-Authenticate"] = "Admin"
        raise error

    def _refuse_unknown_fields(self, body: bytes) -> None:
        """An operator must hear of a mistyped field, yet may send back a reply after editing it."""
        if data := decode(body, _ANY_JSON):
            known = [self.types.get("body"), self.types["return"]]
            types = msgspec.inspect.multi_type_info(each for each in known if each is not Content)
            for path in unknown_fields(data, types):
                raise invalid(path[:200], "This route has no such field")

    def _reply(self, reply: Any, request: HttpRequest, resp: falcon.Response) -> None:
        if reply is None:
            resp.status = 204
            return
        if self._is_streamed:
            resp.stream = json_slices(reply, self._checks.clock.pause)
            return
        content = reply if isinstance(reply, Content) else None
        data = content.data if content else msgspec.json.encode(reply)
        if content and not isinstance(data, bytes):
            resp.set_headers(content.headers)
            resp.content_type, resp.stream = content.media_type, data
            return
        assert isinstance(data, bytes)
        if self._is_compressed:
            resp.append_header("Vary", "Accept-Encoding")
            if "gzip" in map(str.strip, (request.header("Accept-Encoding") or "").split(",")):
                resp.set_header("Content-Encoding", "gzip")
                data = self._compress(data)
        try:
            if self.route.etag and not request.tagged:
                request.revalidate(blake2b(data, digest_size=12).hexdigest())
        finally:
            if content:
                resp.set_headers(content.headers)
        if content:
            resp.content_type = content.media_type
        resp.status = self.route.status
        resp.data = data
