"""Serving the two documents."""

from functools import cache

from oyunhane.kernel import Bucket, Host, Request, compressed, hookimpl, route
from oyunhane.plugins.apidocs.asyncapi import asyncapi, served_at
from oyunhane.plugins.apidocs.games import game_unions
from oyunhane.plugins.apidocs.openapi import openapi
from oyunhane.plugins.apidocs.schemas import Json, Schemas

DOCUMENTS = Bucket("documents", 20, 10)


class Documents:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._http = cache(lambda: openapi(host.served(), self._schemas()))
        self._sockets = cache(lambda: asyncapi(host.served(), self._schemas()))

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @hookimpl
    def services(self) -> dict[str, object]:
        return {"asyncapi": self._of_socket}

    @compressed
    @route("GET", "/v1/openapi.json", DOCUMENTS, credential="none", etag=True)
    def get_openapi(self) -> Json:
        """Every route of this server, with the actions and views of its games among the schemas."""
        return self._http()

    @compressed
    @route("GET", "/v1/asyncapi.json", DOCUMENTS, credential="none", etag=True)
    def get_asyncapi(self, request: Request) -> Json:
        """Every socket of this server."""
        return served_at(self._sockets(), request.base_url)

    def _of_socket(self, path: str) -> Json:
        served = [each for each in self._host.served() if each.declaration.path == path]
        return served_at(asyncapi(served, self._schemas()), self._host.public_url)

    def _schemas(self) -> Schemas:
        return Schemas(game_unions(self._host.games.values()), {"kernel", *self._host.built_in})
