"""When each guest was last seen. A guest is an account with no email and no password."""

import peewee

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.store.models import UserRow
from oyunhane.kernel.store.node import Node

HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS
ROWS_PER_SLICE = 200


class Guests:
    """Visits are noted in memory, and a guest's is written once in each `period_ms` at most."""

    def __init__(
        self, database: peewee.Database, node: Node, clock: Clock, days: float | None
    ) -> None:
        self._kept_ms = round(days * DAY_MS) if days else None
        self.period_ms = min(HOUR_MS, max(1000, (self._kept_ms or DAY_MS) // 20))
        self._database = database
        self._node = node
        self._clock = clock
        self._noted: set[str] = set()
        self._unwritten: list[str] = []
        self._period_ends_at = 0

    def saw(self, user_id: str) -> None:
        if user_id not in self._noted:
            self._noted.add(user_id)
            self._unwritten.append(user_id)

    def write_visits(self) -> None:
        if (now := self._clock.now()) >= self._period_ends_at:
            self._period_ends_at = now + self.period_ms
            self._noted.clear()
        while ids := self._unwritten[:ROWS_PER_SLICE]:
            self.count_as_seen(*ids)
            del self._unwritten[: len(ids)]
            self._clock.pause()

    def count_as_seen(self, *user_ids: str) -> None:
        seen = UserRow.update(seen_at=self._node.uptime())
        seen.where(UserRow.id.in_(user_ids), UserRow.seen_at.is_null(False)).execute(self._database)

    def longest_unseen(self) -> str | None:
        """A guest whose time is up. Their last visit can be a period after the written one."""
        if self._kept_ms is None:
            return None
        rows = UserRow.select(UserRow.id).where(
            UserRow.email.is_null(),
            UserRow.password_hash.is_null(),
            UserRow.seen_at < self._node.uptime() - self._kept_ms - self.period_ms,
            UserRow.id.not_in(self._unwritten[:ROWS_PER_SLICE]),
        )
        user_id: str | None = rows.order_by(UserRow.seen_at).limit(1).scalar(self._database)
        return user_id
