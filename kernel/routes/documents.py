"""Serving the OpenAPI and AsyncAPI documents."""

from collections.abc import Callable
from functools import cache

from oyunhane.kernel.wire.declarations import Bucket, Request, route
from oyunhane.kernel.wire.documents.asyncapi import served_at
from oyunhane.kernel.wire.documents.schemas import Json

DOCUMENTS = Bucket("documents", 20, 10)


class DocumentRoutes:
    def __init__(self, http: Callable[[], Json], sockets: Callable[[], Json]) -> None:
        self._http = cache(http)
        self._sockets = cache(sockets)

    @route("GET", "/v1/openapi.json", DOCUMENTS, credential="none", etag=True)
    def get_openapi(self) -> Json:
        """Every route of this server, with the actions and views of its games among the schemas."""
        return self._http()

    @route("GET", "/v1/asyncapi.json", DOCUMENTS, credential="none", etag=True)
    def get_asyncapi(self, request: Request) -> Json:
        """Every socket of this server."""
        return served_at(self._sockets(), request.base_url)
