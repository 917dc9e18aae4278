"""The browsers that have allowed pushes. Each lasts as long as the token that made it."""

from typing import Any

from oyunhane.kernel import Host, invalid
from oyunhane.plugins.kits.rows import put, read_in_slices
from oyunhane.plugins.notifications.models import SubscriptionRow as Row
from oyunhane.plugins.notifications.webpush import WebPush, are_keys
from oyunhane.plugins.notifications.wire import PushSubscription

MAX_PER_ACCOUNT = 10


class Subscriptions:
    def __init__(self, host: Host, push: WebPush) -> None:
        self._host = host
        self._push = push

    def put(self, user_id: str, credential: str, given: PushSubscription) -> None:
        """A browser has one address, so this takes it from any account that had it before."""
        if not self._push.allows(given.endpoint):
            raise invalid("endpoint", "Expected an HTTPS address at a known push service")
        if not are_keys(given.keys.p256dh, given.keys.auth):
            raise invalid("keys", "Expected a P-256 public key and a secret of 16 bytes")
        host = self._host
        fields = {
            "user_id": user_id,
            "token_id": host.accounts.token_id(credential),
            "p256dh": given.keys.p256dh,
            "auth": given.keys.auth,
            "language": given.language,
            "created_at": host.clock.now(),
        }
        others = (Row.user_id == user_id) & (Row.endpoint != given.endpoint)
        newest = Row.select(Row.endpoint).where(others).order_by(Row.created_at.desc())
        surplus = Row.delete().where(others, Row.endpoint.not_in(newest.limit(MAX_PER_ACCOUNT - 1)))
        with host.database.atomic():
            put(host.database, Row, endpoint=given.endpoint, **fields)
            surplus.execute(host.database)

    def remove(self, user_id: str, endpoint: str) -> None:
        Row.delete().where(Row.user_id == user_id, Row.endpoint == endpoint).execute(
            self._host.database
        )

    def pass_on(self, user_id: str, heir_id: str) -> None:
        """They hold again once the heir has the tokens too."""
        Row.update(user_id=heir_id).where(Row.user_id == user_id).execute(self._host.database)

    def holds(self, row: Any) -> bool:
        """False once its token is revoked, or its host is taken off the list."""
        is_signed_in = self._host.accounts.token_owner(row.token_id) == row.user_id
        return is_signed_in and self._push.allows(row.endpoint)

    def of(self, user_id: str) -> list[Any]:
        rows = Row.select().where(Row.user_id == user_id).execute(self._host.database)
        return [row for row in list(rows) if self.holds(row)]

    def prune(self) -> None:
        for row in read_in_slices(self._host, Row.select(), Row.endpoint):
            if not self.holds(row):
                self.remove(row.user_id, row.endpoint)
            self._host.clock.pause()
