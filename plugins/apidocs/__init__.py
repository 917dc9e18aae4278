"""The OpenAPI and AsyncAPI documents, made from what the kernel and the plugins declare."""

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.apidocs.documents import Documents


@hookimpl
def setup(host: Host) -> Documents:
    return Documents(host)
