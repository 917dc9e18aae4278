"""Short-lived credentials for the operator's TURN server, in the form that coturn checks."""

import hmac
from base64 import b64encode

from oyunhane.plugins.audio.settings import Settings
from oyunhane.plugins.audio.wire import IceServer

CREDENTIAL_SECONDS = 3600


def ice_servers(settings: Settings, user_id: str, now: int) -> list[IceServer]:
    if not settings.turn_urls:
        return []
    username = f"{now // 1000 + CREDENTIAL_SECONDS}:{user_id}"
    signature = hmac.digest(settings.turn_secret.encode(), username.encode(), "sha1")
    urls = dict.fromkeys(each for url in settings.turn_urls for each in _with_transports(url))
    return [IceServer(tuple(urls), username, b64encode(signature).decode())]


def _with_transports(url: str) -> list[str]:
    """Given a bare `turn:` URL, a browser tries only UDP, which a strict router drops."""
    if url.startswith("turns:") or "?" in url:
        return [url]
    return [f"{url}?transport=udp", f"{url}?transport=tcp"]
