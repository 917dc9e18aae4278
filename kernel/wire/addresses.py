"""IP addresses and origins from headers and the config, each reduced to one spelling."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

_AUTHORITY = re.compile(r"(?P<host>\[[^]]+]|[^:]+)(?::(?P<port>[0-9]{1,5}))?")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def parse_ip(text: str) -> IPv4Address | IPv6Address | None:
    """An address as a proxy writes it: perhaps with a port, and for IPv6 perhaps in brackets."""
    text = text.strip()
    authority = _AUTHORITY.fullmatch(text)
    try:
        ip = ip_address(authority["host"].strip("[]") if authority else text)
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip


def normal_origin(text: str) -> str:
    """Equal for all spellings of one origin. Text that is no origin is only put in lower case."""
    text = text.lower().removesuffix("/")
    scheme, _, rest = text.partition("://")
    authority = _AUTHORITY.fullmatch(rest)
    if not authority:
        return text
    host, port = authority["host"], authority["port"]
    with suppress(ValueError):
        host = f"[{IPv6Address(host[1:-1])}]" if host[0] == "[" else host.encode("idna").decode()
    return f"{scheme}://{host}:{int(port) if port else _DEFAULT_PORTS.get(scheme)}"
