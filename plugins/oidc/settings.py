"""`[plugins.oidc]`."""

from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from oyunhane.kernel import matching

ProviderId = Annotated[str, matching("[a-z0-9_-]{1,32}", "1 to 32 of a-z, 0-9, _ and -")]


class ProviderSettings(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=40)]
    issuer: str
    client_id: Annotated[str, Meta(min_length=1)]
    client_secret: str = ""

    def __post_init__(self) -> None:
        if not is_protected(self.issuer):
            raise ValueError(f"issuer must begin with https://, and is {self.issuer!r}")


class Settings(Struct, frozen=True):
    providers: dict[ProviderId, ProviderSettings] = {}
    timeout_seconds: Annotated[float, Meta(gt=0, le=60)] = 10


def is_protected(url: str) -> bool:
    """Whether it is HTTPS, or HTTP that never leaves the machine."""
    try:
        parts = urlsplit(url)
        if parts.scheme == "https":
            return bool(parts.hostname)
        host = parts.hostname or ""
        return parts.scheme == "http" and (host == "localhost" or ip_address(host).is_loopback)
    except ValueError:
        return False
