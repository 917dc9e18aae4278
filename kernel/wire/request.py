"""One HTTP request, as handlers see it."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network

import falcon

from oyunhane.kernel.config import Server
from oyunhane.kernel.wire.addresses import normal_origin, parse_ip


class NotModified(Exception):
    pass


class Site:
    """The server's public address, its trusted proxies and its allowed origins."""

    def __init__(self, server: Server) -> None:
        self.public_url = server.public_url and server.url
        self._origins = {normal_origin(origin) for origin in server.allowed_origins}
        self.proxies: Sequence[IPv4Network | IPv6Network] = [
            ip_network(proxy) for proxy in server.trusted_proxies
        ]

    def address(self, req: falcon.Request) -> str:
        """The nearest hop that is not a trusted proxy. Those before it can be forged."""
        client = "unknown"
        hops = [*req.get_header("X-Forwarded-For", default="").split(","), req.remote_addr]
        for hop in reversed(hops):
            ip = parse_ip(hop)
            if ip is None:
                break
            client = str(ip if ip.version == 4 else IPv6Network((int(ip), 64), strict=False))
            if not self._trusts(ip):
                break
        return client

    def base_url(self, req: falcon.Request) -> str:
        scheme = req.get_header("X-Forwarded-Proto", default="").lower()
        secure = scheme == "https" and self._trusts(parse_ip(req.remote_addr))
        return self.public_url or f"{'https' if secure else 'http'}://{req.netloc}"

    def allows(self, origin: str) -> bool:
        """Whether it is one of the config's `allowed_origins`."""
        return bool(self._origins) and normal_origin(origin) in self._origins

    def admits_socket(self, req: falcon.Request) -> bool:
        origin = req.get_header("Origin")
        if not origin or self.allows(origin):
            return True
        # A proxy may have ended TLS without saying so, so Host is read with the origin's scheme.
        own = f"{origin.partition('://')[0]}://{req.netloc}", self.base_url(req)
        return normal_origin(origin) in map(normal_origin, own)

    def _trusts(self, ip: IPv4Address | IPv6Address | None) -> bool:
        return ip is not None and any(ip in proxy for proxy in self.proxies)


class HttpRequest:
    __slots__ = ("_req", "_resp", "_site", "tagged")

    def __init__(self, req: falcon.Request, resp: falcon.Response, site: Site) -> None:
        self._req = req
        self._resp = resp
        self._site = site
        self.tagged = False

    @property
    def address(self) -> str:
        return self._site.address(self._req)

    @property
    def base_url(self) -> str:
        return self._site.base_url(self._req)

    def header(self, name: str) -> str | None:
        return self._req.get_header(name)

    def revalidate(self, tag: str) -> None:
        self.tagged = True
        self._resp.set_headers(
            {"ETag": f'"{tag}"', "Cache-Control": "private, no-cache", "Vary": "Authorization"}
        )
        # Falcon's tags are strings without their weakness mark, so this compares weakly.
        held = self._req.if_none_match or ()
        if tag in held or "*" in held:
            raise NotModified
