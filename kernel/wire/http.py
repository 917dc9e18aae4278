"""The Falcon app, made from declarations."""

from collections.abc import Callable, Iterable
from itertools import count
from logging import DEBUG
from types import SimpleNamespace
from typing import Any

import falcon
import msgspec
from msgspec.structs import replace

from oyunhane.kernel.errors import StartError
from oyunhane.kernel.logs import log, request_id
from oyunhane.kernel.wire.declarations import Declaration, Op, Route, Served, SocketRoute
from oyunhane.kernel.wire.endpoint import Endpoint, RequestChecks
from oyunhane.kernel.wire.limits import RATE_HEADERS
from oyunhane.kernel.wire.refusals import refusal
from oyunhane.kernel.wire.sockets import SocketEndpoint, Sockets

_EXPOSED = ", ".join(("ETag", "Retry-After", "Content-Disposition", "X-Request-Id", *RATE_HEADERS))
_UNCOUNTED = (404, 405, 429)
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match",
    "Access-Control-Max-Age": "7200",
}

Declared = tuple[Declaration, Callable[..., Any]]


class _Mounted(msgspec.Struct, frozen=True):
    owner: str
    gives_way: bool


class Http:
    """Also the app's one middleware, for request IDs and CORS. `notes` are for the operator."""

    def __init__(self, checks: RequestChecks, sockets: Sockets, node_id: str) -> None:
        self.notes: list[str] = []
        self._mounted: dict[str, _Mounted] = {}
        self._responders: dict[str, dict[str, Endpoint | SocketEndpoint]] = {}
        self.app = falcon.App(middleware=[self])
        self.app.add_error_handler(Exception, _refuse)
        self.app.add_error_handler(falcon.HTTPError, _refuse)
        self._checks = checks
        self._sockets = sockets
        self._request_ids = (f"{node_id}-{number}" for number in count(1))

    def served(self) -> list[Served]:
        responders = (each for methods in self._responders.values() for each in methods.values())
        return [
            Served(
                each.owner,
                replace(each.route, errors=each.refusals())
                if isinstance(each, Endpoint)
                else each.route,
                each.handler,
            )
            for each in dict.fromkeys(responders)
        ]

    def mount(self, owner: str, declarations: Iterable[Declared], *, gives_way: bool) -> None:
        """Serve these routes and sockets. Ops belong to the gateway, and are passed over.

        One that `gives_way` is replaced by a later one of the same method and path, and is left out
        if it clashes with an earlier one. So a new route of ours never stops another's plugin.
        """
        for declaration, handler in declarations:
            if isinstance(declaration, Op):
                continue
            method = declaration.method if isinstance(declaration, Route) else "GET"
            name = f"{method} {declaration.path}"
            if held := self._mounted.get(name):
                if held.gives_way == gives_way:
                    raise StartError(f"two routes declare {name}")
                kept, lost = (held.owner, owner) if gives_way else (owner, held.owner)
                self.notes.append(f"{name} is served by {kept}, in place of that route of {lost}")
                if gives_way:
                    continue
            try:
                self._add(owner, method, declaration, handler)
            except falcon.routing.compiled.UnacceptableRouteError as error:
                if not gives_way:
                    raise
                self.notes.append(f"{name} of {owner} is not served: {error}")
            else:
                self._mounted[name] = _Mounted(owner, gives_way)

    def _add(
        self, owner: str, method: str, declared: Route | SocketRoute, handler: Callable[..., Any]
    ) -> None:
        methods = self._responders.get(declared.path, {})
        responder: Endpoint | SocketEndpoint
        if isinstance(declared, SocketRoute):
            responder = SocketEndpoint(owner, declared, handler, self._sockets)
        else:
            responder = Endpoint(owner, declared, handler, self._checks)
            methods = {**methods, "on_head": responder} if method == "GET" else methods
        methods = {**methods, f"on_{method.lower()}": responder}
        self.app.add_route(declared.path, SimpleNamespace(**methods))
        self._responders[declared.path] = methods

    def process_request(self, req: falcon.Request, resp: falcon.Response) -> None:
        request_id.set(next(self._request_ids))

    def process_response(
        self, req: falcon.Request, resp: falcon.Response, resource: object, req_succeeded: bool
    ) -> None:
        resp.set_header("X-Request-Id", request_id.get())
        if resp.status in _UNCOUNTED or req.method == "OPTIONS":
            with self._checks.loop.turn(self._checks.site.address(req)):
                pass  # No bucket limits these, so a flood of them must at least wait its turn.
        if log.isEnabledFor(DEBUG):
            # The template, since a path can hold an invite code and a query a connection ID.
            log.debug("%s %s status=%d", req.method, req.uri_template, resp.status_code)
        origin = req.env.get("HTTP_ORIGIN")
        if origin and self._checks.site.allows(origin):
            resp.set_header("Access-Control-Allow-Origin", origin)
            resp.set_header("Access-Control-Expose-Headers", _EXPOSED)
            handler = getattr(getattr(resource, "on_get", None), "handler", None)
            if hasattr(handler, "origin_replaces_vary"):
                resp.delete_header("Vary")
            resp.append_header("Vary", "Origin")
            if req.method == "OPTIONS":
                resp.set_headers(_PREFLIGHT)


def _refuse(
    req: falcon.Request, resp: falcon.Response, ex: Exception, params: dict[str, Any]
) -> None:
    error = refusal(ex)
    resp.status = error.status
    if error.status == 401:
        resp.set_header("WWW-Authenticate", "Bearer")
    resp.set_headers(error.headers)
    resp.content_type = falcon.MEDIA_JSON
    resp.data = msgspec.json.encode(error.body())
