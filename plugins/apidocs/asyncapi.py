"""The AsyncAPI document of the declared sockets."""

from collections.abc import Iterable
from inspect import cleandoc
from typing import get_args
from urllib.parse import urlsplit

from oyunhane.kernel import Served, SocketRoute
from oyunhane.plugins.apidocs.openapi import info
from oyunhane.plugins.apidocs.schemas import Json, Schemas


def asyncapi(served: Iterable[Served], schemas: Schemas) -> Json:
    channels, operations = dict[str, Json](), dict[str, Json]()
    for endpoint in served:
        declared, messages = endpoint.declaration, dict[str, Json]()
        if not isinstance(declared, SocketRoute):
            continue
        name = declared.path.strip("/").replace("/", "_")
        receives = get_args(declared.receives) or [declared.receives]
        for action, kinds, schema_of in (
            ("receive", receives, schemas.of_request),
            ("send", declared.sends, schemas.of_answer),
        ):
            ids = {f"{action}_{kind.__name__}": kind for kind in kinds}
            messages |= {
                id_: {
                    "name": kind.__name__,
                    "description": cleandoc(kind.__doc__ or ""),
                    "payload": schema_of(kind),
                }
                for id_, kind in ids.items()
            }
            operations[f"{name}_{action}"] = {
                "action": action,
                "channel": {"$ref": f"#/channels/{name}"},
                "messages": [{"$ref": f"#/channels/{name}/messages/{id_}"} for id_ in ids],
            }
        about = cleandoc(endpoint.handler.__doc__ or "")
        channels[name] = {"address": declared.path, "description": about, "messages": messages}
    return {
        "asyncapi": "3.0.0",
        "info": info(),
        "defaultContentType": "application/json",
        "channels": channels,
        "operations": operations,
        "components": {"schemas": schemas.components()},
    }


def served_at(document: Json, base_url: str) -> Json:
    """The document, with the server that a client reaches at this HTTP address."""
    url = urlsplit(base_url)
    server = {"host": url.netloc, "protocol": url.scheme.replace("http", "ws")}
    if url.path:
        server["pathname"] = url.path
    return {**document, "servers": {"site": server}}
