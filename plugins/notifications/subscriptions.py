"""The browsers that have allowed pushes. Each lasts as long as the token that made it."""

from typing import Any

from oyunhane.kernel import Host, invalid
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
        insert = Row.insert(endpoint=given.endpoint, **fields)
        others = (Row.user_id == user_id) & (Row.endpoint != given.endpoint)
        newest = Row.select(Row.endpoint).where(others).order_by(Row.created_at.desc())
        surplus = Row.delete().where(others, Row.endpoint.not_in(newest.limit(MAX_PER_ACCOUNT - 1)))
        with host.database.atomic():
            insert.on_conflict(conflict_target=[Row.endpoint], update=fields).execute(host.database)
            surplus.execute(host.database)

    def remove(self, user_id: str, endpoint: str) -> None:
        Row.delete().where(Row.user_id == user_id, Row.endpoint == endpoint).execute(
            self._host.database
        )

    def holds(self, row: Any) -> bool:
        """False once its token is revoked, or its host is taken off the list."""
        is_signed_in = self._host.accounts.token_owner(row.token_id) == row.user_id
        return is_signed_in and self._push.allows(row.endpoint)

    def of(self, user_id: str) -> list[Any]:
        rows = Row.select().where(Row.user_id == user_id).execute(self._host.database)
        return [row for row in list(rows) if self.holds(row)]

    def prune(self) -> None:
        after, database = "", self._host.database
        page = Row.select().order_by(Row.endpoint).limit(100)
        while rows := list(page.where(Row.endpoint > after).execute(database)):
            for row in rows:
                if not self.holds(row):
                    self.remove(row.user_id, row.endpoint)
                self._host.clock.pause()
            after = rows[-1].endpoint
