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
    return [IceServer(settings.turn_urls, username, b64encode(signature).decode())]
