"""The Falcon app, made from declarations."""

from collections.abc import Callable, Iterable
from itertools import count
from logging import DEBUG
from types import SimpleNamespace
from typing import Any

import falcon
import msgspec

from oyunhane.kernel.errors import StartError
from oyunhane.kernel.logs import log, request_id
from oyunhane.kernel.wire.declarations import Declaration, Route, SocketRoute
from oyunhane.kernel.wire.endpoint import Endpoint, RequestChecks
from oyunhane.kernel.wire.limits import RATE_HEADERS
from oyunhane.kernel.wire.refusals import refusal
from oyunhane.kernel.wire.sockets import SocketEndpoint, Sockets

_EXPOSED = ", ".join(("ETag", "Retry-After", "Content-Disposition", "X-Request-Id", *RATE_HEADERS))
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match",
    "Access-Control-Max-Age": "7200",
}


class Http:
    """Also the app's one middleware, for request IDs and CORS."""

    def __init__(self, checks: RequestChecks, sockets: Sockets, node_id: str) -> None:
        self.endpoints: list[Endpoint] = []
        self.app = falcon.App(middleware=[self])
        self.app.add_error_handler(Exception, _refuse)
        self.app.add_error_handler(falcon.HTTPError, _refuse)
        self._checks = checks
        self._sockets = sockets
        self._request_ids = (f"{node_id}-{number}" for number in count(1))

    def mount(self, declarations: Iterable[tuple[Declaration, Callable[..., Any]]]) -> None:
        """Serve these routes and sockets. Ops belong to the gateway, and are passed over."""
        responders: dict[str, dict[str, Any]] = {}
        for declaration, handler in declarations:
            responder: Any
            if isinstance(declaration, Route):
                method, responder = declaration.method, Endpoint(declaration, handler, self._checks)
                self.endpoints.append(responder)
            elif isinstance(declaration, SocketRoute):
                method, responder = "GET", SocketEndpoint(declaration, handler, self._sockets)
            else:
                continue
            methods = responders.setdefault(declaration.path, {})
            if methods.setdefault(f"on_{method.lower()}", responder) is not responder:
                raise StartError(f"two routes declare {method} {declaration.path}")
            if method == "GET" and isinstance(declaration, Route):
                methods["on_head"] = responder
        for path, methods in responders.items():
            self.app.add_route(path, SimpleNamespace(**methods))

    def process_request(self, req: falcon.Request, resp: falcon.Response) -> None:
        request_id.set(next(self._request_ids))

    def process_response(
        self, req: falcon.Request, resp: falcon.Response, resource: object, req_succeeded: bool
    ) -> None:
        resp.set_header("X-Request-Id", request_id.get())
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
