"""Players have no account. Each is known by a token, of which only the hash is stored."""

from base64 import urlsafe_b64encode
from hashlib import sha256

import peewee

from oyunhane.kernel import Bucket, Host
from oyunhane.plugins.callbreak.rooms.models import IdentityRow

NEW_IDENTITIES = Bucket("callbreak:identities", 200, 3600)
DAY_MS = 86_400_000
MAX_ROWS_PER_QUERY = 500


class Identities:
    def __init__(self, host: Host, token_days: float) -> None:
        self._host = host
        self._idle_ms = round(token_days * DAY_MS)

    def identify(self, token: str | None, address: str) -> tuple[str, str]:
        """The token and its player's ID. Both are new if the token is unknown or has expired."""
        host, now = self._host, self._host.clock.now()
        if token:
            known = IdentityRow.update(seen_at=now).where(
                IdentityRow.token_hash == _hash(token), IdentityRow.seen_at > now - self._idle_ms
            )
            if rows := host.database.execute(known.returning(IdentityRow.id)).fetchall():
                return token, rows[0][0]
        host.limits.spend((NEW_IDENTITIES, address))
        token = urlsafe_b64encode(host.rng.randbytes(16)).decode().rstrip("=")
        player_id = host.rng.randbytes(6).hex()
        row = IdentityRow.insert(id=player_id, token_hash=_hash(token), seen_at=now)
        row.execute(host.database)
        return token, player_id

    def touch(self, player_ids: list[str]) -> None:
        """Mark these players as seen now, so that their tokens do not expire."""
        seen = IdentityRow.update(seen_at=self._host.clock.now())
        for number, batch in enumerate(peewee.chunked(player_ids, MAX_ROWS_PER_QUERY)):
            if number:
                self._host.clock.pause()
            seen.where(IdentityRow.id.in_(batch)).execute(self._host.database)

    def expire(self) -> None:
        idle = IdentityRow.seen_at <= self._host.clock.now() - self._idle_ms
        batch = IdentityRow.select(IdentityRow.id).where(idle).limit(MAX_ROWS_PER_QUERY)
        while IdentityRow.delete().where(IdentityRow.id.in_(batch)).execute(self._host.database):
            self._host.clock.pause()


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
