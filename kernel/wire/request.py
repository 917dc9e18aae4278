"""One HTTP request, as handlers see it."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_network

import falcon

from oyunhane.kernel.config import Server
from oyunhane.kernel.errors import ACCESS_DENIED
from oyunhane.kernel.wire.addresses import normal_origin, parse_ip

LOOPBACK = ("127.0.0.0/8", "::1")
COOKIE_SECONDS = 400 * 86_400  # Browsers keep none for longer.


class NotModified(Exception):
    pass


class Site:
    """The server's public address, its trusted proxies and its allowed origins.

    Only this machine can reach a server on loopback, so unless the config names the proxies, its
    peer is taken for one. That proxy is trusted for the entry which it added, and for no other.
    """

    def __init__(self, server: Server) -> None:
        self.public_url = server.public_url and server.url
        self._origins = {normal_origin(origin) for origin in server.allowed_origins}
        proxies, host = server.trusted_proxies, server.address[0]
        self._first_entry = -1 if proxies is None else 0
        if proxies is None:
            is_local = ip.is_loopback if (ip := parse_ip(host)) else host.lower() == "localhost"
            proxies = LOOPBACK if is_local else ()
        self._proxies = [ip_network(proxy) for proxy in proxies]

    def address(self, req: falcon.Request) -> str:
        """The nearest hop that is not a trusted proxy. Those before it can be forged."""
        client = "unknown"
        entries = req.get_header("X-Forwarded-For", default="").split(",")
        for hop in reversed([*entries[self._first_entry :], req.remote_addr]):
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
        return not origin or self.allows(origin) or self.is_own(origin, req)

    def is_own(self, origin: str, req: falcon.Request) -> bool:
        # A proxy may have ended TLS without saying so, so Host is read with the origin's scheme.
        own = f"{origin.partition('://')[0]}://{req.netloc}", self.base_url(req)
        return normal_origin(origin) in map(normal_origin, own)

    def _trusts(self, ip: IPv4Address | IPv6Address | None) -> bool:
        return ip is not None and any(ip in proxy for proxy in self._proxies)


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

    def cookie(self, name: str) -> str | None:
        self._allow_cookies()
        return self._req.cookies.get(name)

    def set_cookie(self, name: str, value: str | None) -> None:
        self._allow_cookies()
        if not value:
            self._resp.unset_cookie(name, same_site="Strict", path=self._req.path)
            return
        self._resp.set_cookie(
            name,
            value,
            max_age=COOKIE_SECONDS,
            path=self._req.path,
            secure=(self.header("Origin") or self.base_url).startswith("https:"),
            same_site="Strict",
        )

    def _allow_cookies(self) -> None:
        """SameSite still sends a cookie from another port, or from a sibling domain."""
        origin, fetched = self.header("Origin"), self.header("Sec-Fetch-Site") or "same-origin"
        if fetched != "same-origin" or (origin and not self._site.is_own(origin, self._req)):
            raise ACCESS_DENIED("Only this server's own page may use its cookie.")
        self._resp.set_header("Cache-Control", "no-store")

    def revalidate(self, tag: str) -> None:
        self.tagged = True
        self._resp.set_headers(
            {"ETag": f'"{tag}"', "Cache-Control": "private, no-cache", "Vary": "Authorization"}
        )
        # Falcon's tags are strings without their weakness mark, so this compares weakly.
        held = self._req.if_none_match or ()
        if tag in held or "*" in held:
            raise NotModified
