"""The route that a load balancer asks."""

from msgspec import Struct

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.wire.declarations import Bucket, route


class Health(Struct):
    status: str = "ok"


class HealthRoutes:
    def __init__(self, node: Node, clock: Clock) -> None:
        self._node = node
        self._clock = clock

    @route("GET", "/healthz", Bucket("health", 600, 10), credential="none")
    def get_health(self) -> Health:
        """200 while this node serves and can write to its storage."""
        self._node.confirm(self._clock.now())
        return Health()
