"""One push on the wire: RFC 8030, encrypted by RFC 8291 and signed by RFC 8292."""

import ssl
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cached_property

import gevent
import http_ece
import urllib3
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from msgspec import Struct, json

from oyunhane.kernel import Host
from oyunhane.plugins.notifications.models import SiteRow
from oyunhane.plugins.notifications.settings import Settings

BROWSERS_HOSTS = (
    "fcm.googleapis.com",
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
SEND_SECONDS = 10
CONNECTIONS = 100
CURVE = ec.SECP256R1()


class Message(Struct, frozen=True):
    endpoint: str
    p256dh: str
    auth: str
    data: bytes
    seconds: int
    urgent: bool


class Answer(Struct, frozen=True):
    """The status is 0 if none came."""

    status: int
    retry_seconds: int = 0


class WebPush:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._hosts = (*BROWSERS_HOSTS, *settings.push_hosts)
        self._signed: dict[str, str] = {}
        self._signed_hour = 0
        # One context for all, since reading the system's certificates keeps the loop.
        self._pool = urllib3.PoolManager(
            maxsize=CONNECTIONS, ssl_context=ssl.create_default_context()
        )

    @cached_property
    def _subject(self) -> str:
        contact = next(iter(self._host.gather("site_contact").values()), None)
        return f"mailto:{contact}" if contact else self._host.public_url

    @cached_property
    def _key(self) -> ec.EllipticCurvePrivateKey:
        """The first node that needs one makes it."""
        database = self._host.database
        made = ec.generate_private_key(CURVE).private_numbers().private_value
        SiteRow.insert(name="vapid", value=str(made)).on_conflict_ignore().execute(database)
        kept = SiteRow.select(SiteRow.value).where(SiteRow.name == "vapid").scalar(database)
        return ec.derive_private_key(int(kept), CURVE)

    @property
    def public_key(self) -> str:
        key = self._key.public_key()
        return _encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))

    def allows(self, endpoint: str) -> bool:
        return _origin(endpoint, self._hosts) is not None

    def authorization(self, endpoint: str) -> str:
        """The header for an allowed address. Apple asks that it be renewed at most hourly."""
        origin, hour = _origin(endpoint, self._hosts), self._host.clock.now() // 3_600_000
        assert origin
        if hour != self._signed_hour:
            self._signed, self._signed_hour = {}, hour
        if origin not in self._signed:
            claims = {"aud": origin, "exp": (hour + 12) * 3600, "sub": self._subject}
            parts = {"typ": "JWT", "alg": "ES256"}, claims
            text = ".".join(_encode(json.encode(part)) for part in parts)
            r, s = decode_dss_signature(self._key.sign(text.encode(), ec.ECDSA(SHA256())))
            signature = _encode(r.to_bytes(32) + s.to_bytes(32))
            self._signed[origin] = f"vapid t={text}.{signature}, k={self.public_key}"
        return self._signed[origin]

    def send(self, message: Message, authorization: str) -> Answer:
        """This uses nothing of the host, so several can run side by side."""
        body = http_ece.encrypt(
            message.data,
            private_key=ec.generate_private_key(CURVE),
            dh=_decode(message.p256dh),
            auth_secret=_decode(message.auth),
        )
        headers = {
            "Authorization": authorization,
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(message.seconds),
            "Urgency": "high" if message.urgent else "normal",
        }
        try:
            # The socket's timeout alone would let a service drip its answer for ever.
            with gevent.Timeout(SEND_SECONDS, TimeoutError):
                response = self._pool.request(
                    "POST",
                    message.endpoint,
                    body=body,
                    headers=headers,
                    timeout=SEND_SECONDS,
                    retries=False,
                    redirect=False,
                    preload_content=False,
                )
                # A short body is read to its end, which keeps the connection for the next push.
                response.read(4096, decode_content=False)
                response.close()
        except (urllib3.exceptions.HTTPError, OSError):
            return Answer(0)
        wait = response.headers.get("Retry-After", "")
        return Answer(response.status, int(wait) if wait.isdecimal() and len(wait) < 7 else 0)


def are_keys(p256dh: str, auth: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(CURVE, _decode(p256dh))
        return (len(_decode(p256dh)), len(_decode(auth))) == (65, 16)
    except ValueError:
        return False


def _origin(endpoint: str, hosts: Sequence[str]) -> str | None:
    """None unless it is HTTPS at one of these hosts, as read by the parser that will connect."""
    try:
        url = urllib3.util.parse_url(endpoint)
    except ValueError:
        return None
    place = url.netloc or ""
    place = place.removesuffix(":443")
    is_listed = any(fnmatchcase(place, host.removesuffix(":443")) for host in hosts)
    return f"https://{place}" if is_listed and url.scheme == "https" and not url.auth else None


def _encode(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _decode(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")
