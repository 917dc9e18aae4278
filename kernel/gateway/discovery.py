"""How a client finds the API, the gateway and the server's time."""

from msgspec import Struct

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.gateway.protocol import IDENTIFY
from oyunhane.kernel.wire.declarations import Bucket, Request, route

DISCOVER = Bucket("discovery", 100, 10)


class Endpoints(Struct):
    api: str
    api_client: str
    api_public: str
    gateway: str


class WellKnown(Struct):
    api_code_version: int
    endpoints: Endpoints


class SessionStartLimit(Struct):
    total: int
    remaining: int
    reset_after: int
    max_concurrency: int


class GatewayInfo(Struct):
    url: str
    shards: int
    session_start_limit: SessionStartLimit


class ServerTime(Struct):
    server_time: int


class DiscoveryRoutes:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    @route("GET", "/v1/time", DISCOVER, credential="none")
    def get_time(self) -> ServerTime:
        """The time that deadlines are measured against, in Unix milliseconds."""
        return ServerTime(self._clock.now())

    @route("GET", "/.well-known/fluxer", DISCOVER, credential="none")
    def get_endpoints(self, request: Request) -> WellKnown:
        """The addresses of the API, without `/v1`, and of the gateway.

        They come from `[server] public_url`, or else from the request's `Host`.
        """
        api = request.base_url
        return WellKnown(1, Endpoints(api, api, api, _gateway_url(request)))

    @route("GET", "/v1/gateway/bot", DISCOVER)
    def get_gateway(self, request: Request) -> GatewayInfo:
        """The gateway's address. Despite the name, this takes a user's token."""
        starts, window_ms = IDENTIFY.requests, int(IDENTIFY.seconds * 1000)
        return GatewayInfo(
            _gateway_url(request), 1, SessionStartLimit(starts, starts, window_ms, 1)
        )


def _gateway_url(request: Request) -> str:
    return f"ws{request.base_url.removeprefix('http')}/gateway"
