"""What a passkey must sign. A challenge works once, for five minutes, on any node."""

from base64 import urlsafe_b64encode
from contextlib import suppress
from ipaddress import ip_address

from msgspec import Struct
from urllib3.util import parse_url

from oyunhane.kernel import ErrorCode, Host, Request

NO_PASSKEYS = ErrorCode(
    400, "PASSKEYS_UNAVAILABLE", "Passkeys need HTTPS or localhost, and never an IP address."
)
UNKNOWN_CHALLENGE = ErrorCode(
    400, "UNKNOWN_PASSKEY_CHALLENGE", "This challenge is unknown, used or expired. Ask for another."
)

LIFE_MS = 300_000


class Challenge(Struct, frozen=True):
    value: bytes
    host: str
    origin: str
    expires_at: int


class Challenges:
    """One for adding a passkey belongs to an account, and one for signing in to none."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def make(self, request: Request, user_id: str | None) -> Challenge:
        host, (name, origin) = self._host, _site(request)
        made = Challenge(host.rng.randbytes(32), name, origin, host.clock.now() + LIFE_MS)
        text = urlsafe_b64encode(made.value).decode().rstrip("=")
        host.scratch.put(_key(text, user_id), made, LIFE_MS)
        return made

    def spend(self, text: str, user_id: str | None) -> Challenge:
        found, _ = self._host.scratch.update(_key(text, user_id), Challenge, lambda _: None)
        if found is None or found.expires_at <= self._host.clock.now():
            raise UNKNOWN_CHALLENGE()
        return found


def _key(text: str, user_id: str | None) -> str:
    return f"members:challenge:{user_id or ''}:{text}"


def _site(request: Request) -> tuple[str, str]:
    """The site's host and origin, as a browser writes them.

    With no `public_url` a caller can forge these, but a passkey works only at the host that it
    was made for.
    """
    with suppress(ValueError):
        url = parse_url(request.base_url)
        name = url.host or ""
        # A proxy may have ended TLS without saying so.
        is_secure = url.scheme == "https" or (request.header("Origin") or "").startswith("https:")
        is_local = name.rpartition(".")[2] == "localhost"
        if name and not _is_address(name) and (is_secure or is_local):
            scheme, usual = ("https", 443) if is_secure else ("http", 80)
            return name, f"{scheme}://{name}" + (
                "" if url.port in (None, usual) else f":{url.port}"
            )
    raise NO_PASSKEYS()


def _is_address(name: str) -> bool:
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return False
    return True
