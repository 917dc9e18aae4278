"""The cookie in which a browser keeps its tokens, since Safari erases what scripts have stored."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import Bucket, ErrorCode, Host, Request, matching, route

COOKIE = "oyunhane"
MAX_KEPT = 10
KEEP = Bucket("web:tokens", 1_000, 50, alone=True)
OTHER_ORIGIN = ErrorCode(403, "ACCESS_DENIED", "Only this server's own page may use its cookie.")

_TOKEN, _STORE = "[A-Za-z0-9_]{1,64}", "[A-Za-z0-9]{0,32}"
_ENTRY = re.compile(f"({_TOKEN}):({_STORE})")
Token = Annotated[str, matching(_TOKEN, "a token")]
StoreId = Annotated[str, matching(_STORE, "the ID of a store")]


class TokenChanges(Struct):
    """For each token, the store that knows it, "" if that is unknown, or null to forget it."""

    tokens: Annotated[dict[Token, StoreId | None], Meta(max_length=10 * MAX_KEPT)] = {}


class KeptTokens(Struct):
    """`store` is the ID of the store that serves now. `tokens` has each one's, oldest first."""

    store: str
    tokens: dict[str, str]


class Tokens:
    def __init__(self, host: Host) -> None:
        self._host = host

    @route("POST", "/web/tokens", KEEP, credential="none", errors=[OTHER_ORIGIN])
    def keep_tokens(self, body: TokenChanges, request: Request) -> KeptTokens:
        """Change the tokens in the page's cookie, renew it, and read them. No token is checked."""
        merged = dict(_ENTRY.findall(request.cookie(COOKIE) or "")) | body.tokens
        kept = [(token, store) for token, store in merged.items() if store is not None]
        # A site that keeps starting empty must push out neither the first account nor the latest.
        del kept[MAX_KEPT // 2 : -MAX_KEPT // 2]
        request.set_cookie(COOKIE, "|".join(map(":".join, kept)) or None)
        return KeptTokens(self._host.store_id(), dict(kept))
