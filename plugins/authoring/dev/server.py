"""The routes of `oyunhane dev`, on loopback, for its own page and no other."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import falcon
import msgspec
from gevent.pywsgi import WSGIServer

from oyunhane.kernel import StartError
from oyunhane.plugins.authoring.dev.session import Deal, Failure, Session
from oyunhane.plugins.authoring.dev.table import Bot, Move

LOOPBACK = "127.0.0.1"
STATIC = Path(__file__).with_name("static")
MAX_BODY_BYTES = 64 * 1024
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def listen(session: Session, port: int) -> Any:
    """A server that is bound, with its `server_port`. It runs the game on the main thread."""
    app = falcon.App(middleware=[OwnPageOnly()])
    routes = Routes(session)
    app.add_static_route("/", STATIC)
    app.add_route("/", routes, suffix="page")
    for name in ("table", "deal", "play", "undo"):
        app.add_route(f"/{name}", routes, suffix=name)
    app.add_sink(routes.pass_to_site, "/(?:board$|web/|v1/time$)")
    app.add_error_handler(Failure, _refuse)
    server = WSGIServer((LOOPBACK, port), app, log=None)
    try:
        server.start()
    except OSError as error:
        raise StartError(
            f"cannot listen on port {port}: {error.strerror}. Choose another with --port"
        ) from None
    return server


class OwnPageOnly:
    """Another site can point its own name at loopback, or post here from the author's browser."""

    def process_request(self, request: falcon.Request, response: falcon.Response) -> None:
        response.set_headers(HEADERS)
        host = request.get_header("Host") or ""
        if host.lower().partition(":")[0] not in (LOOPBACK, "localhost"):
            raise falcon.HTTPForbidden(description=f"Open this page at {LOOPBACK} or localhost.")
        if request.get_header("Origin") not in (None, f"http://{host}"):
            raise falcon.HTTPForbidden(description="Only this server's own page may call it.")
        # No form can send this type, and another site's script would need our consent to.
        if request.method == "POST" and request.content_type != falcon.MEDIA_JSON:
            raise falcon.HTTPUnsupportedMediaType(description=f"Send {falcon.MEDIA_JSON}.")


class Routes:
    def __init__(self, session: Session) -> None:
        self._session = session

    def on_get_page(self, request: falcon.Request, response: falcon.Response) -> None:
        response.content_type = falcon.MEDIA_HTML
        response.data = (STATIC / "index.html").read_bytes()

    def on_get_table(self, request: falcon.Request, response: falcon.Response) -> None:
        """The page asks a few times a second, which is also when a save is noticed."""
        self._session.refresh()
        if request.get_param("revision") == self._session.picture["revision"]:
            response.status = falcon.HTTP_NO_CONTENT
        else:
            response.data = msgspec.json.encode(self._session.picture)

    def pass_to_site(self, req: falcon.Request, resp: falcon.Response, **params: Any) -> None:
        """The real page and its files, under its own security policy but allowed in our frame.

        Cookies are left out, since a real server on this host shares them.
        """
        if self._session.site is None:
            raise falcon.HTTPNotFound()
        path = "/" if req.path == "/board" else quote(req.path)
        headers = {"Accept-Language": req.get_header("Accept-Language") or "en"}
        answer = self._session.site.server.request(req.method, path, _bytes(req), headers)
        resp.status, resp.data = answer.status, answer.body
        resp.content_type = answer.headers.get("content-type")
        if policy := answer.headers.get("content-security-policy"):
            framed = policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
            resp.set_header("Content-Security-Policy", framed)

    def on_post_deal(self, request: falcon.Request, response: falcon.Response) -> None:
        self._change(response, self._session.deal, _body(request, Deal))

    def on_post_play(self, request: falcon.Request, response: falcon.Response) -> None:
        self._change(response, self._session.play, _body(request, Move | Bot))

    def on_post_undo(self, request: falcon.Request, response: falcon.Response) -> None:
        self._change(response, self._session.undo)

    def _change(self, response: falcon.Response, change: Callable[..., None], *given: Any) -> None:
        self._session.refresh()
        change(*given)
        response.data = msgspec.json.encode(self._session.picture)


def _bytes(request: falcon.Request) -> bytes:
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise falcon.HTTPContentTooLarge(description=f"Send at most {MAX_BODY_BYTES} bytes.")
    return request.bounded_stream.read()


def _body(request: falcon.Request, expected: Any) -> Any:
    try:
        return msgspec.json.decode(_bytes(request), type=expected)
    except (ValueError, RecursionError) as error:
        raise falcon.HTTPBadRequest(description=str(error)) from None


def _refuse(
    request: falcon.Request, response: falcon.Response, failure: Exception, params: Any
) -> None:
    raise falcon.HTTPBadRequest(description=str(failure))
