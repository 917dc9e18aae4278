"""The queue in the store: who waits, and for what."""

from collections.abc import Collection
from hashlib import blake2b
from typing import Any

import msgspec
from peewee import fn

from oyunhane.kernel import ApiError, ErrorCode, Host, TablePlan, timestamp
from oyunhane.plugins.lobby.models import EntryRow
from oyunhane.plugins.lobby.pairing import Entry
from oyunhane.plugins.lobby.wire import (
    QUEUE_UPDATE,
    OwnEntry,
    QueueRequest,
    QueueUpdate,
    Reason,
    Waiting,
)

CONFLICT = ErrorCode(409, "TABLE_GAME_CONFLICT", "You cannot wait for a game now.")

PLACE_KEPT_MS = 300_000

_WAITS = EntryRow.match_id.is_null()
_IN_LINE = _WAITS & EntryRow.away_since.is_null()
_IMPERSONAL = {"bots_after": None, "keep_place": False}


def read_request(text: str) -> QueueRequest:
    return msgspec.json.decode(text, type=QueueRequest)


def own_entry(request: str, since: int) -> OwnEntry:
    return OwnEntry(read_request(request), timestamp(since))


class Queue:
    """An account hears of each change, since it may wait in one tab and look at another."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database
        # Every READY needs this, and building a query would cost more than running it.
        self._select = (
            f"SELECT request, since, match_id FROM {EntryRow._meta.table_name} "
            f"WHERE user_id = {host.database.param}"
        )

    def find(self, user_id: str) -> tuple[OwnEntry | None, str | None]:
        """An account's entry, and the ID of its match."""
        for request, since, match_id in self._database.execute_sql(
            self._select, (user_id,)
        ).fetchall():
            return own_entry(request, since), match_id
        return None, None

    def put(
        self, user_id: str, request: QueueRequest, plan: TablePlan, rating: float | None
    ) -> str:
        """Returns the entry's pool. Asking again for the same terms keeps the place in line."""
        pool, now, database = self._pool(request, plan), self._host.clock.now(), self._database
        old = EntryRow.select().where(EntryRow.user_id == user_id, EntryRow.pool == pool, _WAITS)
        kept = old.first(database)
        if kept and (read_request(kept.request), kept.rating) == (request, rating):
            return pool
        since, wait = kept.since if kept else now, request.bots_after
        values = {
            "ticket": kept.ticket if kept else self._host.node.new_id(),
            "since": since,
            "front": bool(kept and kept.front),
            "bots_at": None if wait is None else since + round(wait * 1000),
            "rating": rating,
            "request": msgspec.json.encode(request).decode(),
            "pool": pool,
            "away_since": None,
            "seats": len(plan.positions),
        }
        row = EntryRow.insert(user_id=user_id, **values)
        upsert = row.on_conflict(conflict_target=[EntryRow.user_id], update=values, where=_WAITS)
        if not database.execute(upsert).rowcount:
            raise CONFLICT("You have been matched already.", reason="matched")
        self.tell([user_id], "joined", OwnEntry(request, timestamp(since)))
        return pool

    def remove(
        self, user_ids: Collection[str], reason: Reason, error: ApiError | None = None
    ) -> None:
        """Those who have been matched stay, until their match is settled."""
        waiting = EntryRow.delete().where(EntryRow.user_id.in_(list(user_ids)), _WAITS)
        removed = [id_ for (id_,) in self._database.execute(waiting.returning(EntryRow.user_id))]
        update = QueueUpdate(None, reason, error.body() if error else None)
        self._host.dispatch(removed, QUEUE_UPDATE, update)

    def review(self, user_id: str, has_dropped: bool = False) -> None:
        """Match an entry to whether its account has a socket.

        With `has_dropped` it has been without one, even if it has one now.
        """
        rows = EntryRow.select().where(EntryRow.user_id == user_id, _WAITS)
        if not (row := rows.first(self._database)):
            return
        is_online, now = self._host.presence.is_online(user_id), self._host.clock.now()
        away_since = None if is_online else row.away_since or now
        if read_request(row.request).keep_place:
            is_over = now - (away_since or now) >= PLACE_KEPT_MS
        else:
            is_over = has_dropped or not is_online
        if is_over:
            self.remove([user_id], "disconnected")
        elif away_since != row.away_since:
            change = EntryRow.update(away_since=away_since).where(EntryRow.user_id == user_id)
            change.execute(self._database)
            self.review(user_id)  # A socket may have come or gone meanwhile.

    def withdraw(self, user_id: str) -> None:
        """Stop waiting. Someone who has been matched will not be put back if that falls through."""
        self.remove([user_id], "left")
        matched = EntryRow.user_id == user_id, ~_WAITS, ~EntryRow.withdrawn
        EntryRow.update(withdrawn=True).where(*matched).execute(self._database)

    def forget(self, user_id: str) -> None:
        EntryRow.delete().where(EntryRow.user_id == user_id).execute(self._database)

    def tell(self, user_ids: Collection[str], reason: Reason, entry: OwnEntry | None) -> None:
        self._host.dispatch(user_ids, QUEUE_UPDATE, QueueUpdate(entry, reason))

    def user_ids(self) -> list[str]:
        return list(EntryRow.select(EntryRow.user_id).where(_WAITS).scalars(self._database))

    def promising_pools(self) -> list[str]:
        """Those with enough people for a table, or with someone whose bots are due."""
        enough = fn.COUNT(EntryRow.user_id) >= fn.MAX(EntryRow.seats)
        bots_due = fn.MIN(EntryRow.bots_at) <= self._host.clock.now()
        pools = self._by_pool(EntryRow.pool).having(enough | bots_due)
        return list(pools.order_by(fn.MIN(EntryRow.ticket)).scalars(self._database))

    def in_line(self, pool: str) -> tuple[list[Entry], int]:
        """A pool's entries from the front, and how many play at one of its tables."""
        columns = [getattr(EntryRow, name) for name in Entry._fields]
        query = EntryRow.select(*columns, EntryRow.seats).where(EntryRow.pool == pool, _IN_LINE)
        rows = list(self._database.execute(query.order_by(EntryRow.front.desc(), EntryRow.ticket)))
        return [Entry(*row[:-1]) for row in rows], rows[0][-1] if rows else 0

    def largest_pools(self, limit: int) -> list[Waiting]:
        count = fn.COUNT(EntryRow.user_id)
        query = self._by_pool(fn.MIN(EntryRow.request), count, fn.MAX(EntryRow.seats))
        query = query.order_by(count.desc(), fn.MIN(EntryRow.ticket)).limit(limit)
        return [
            Waiting(msgspec.structs.replace(read_request(request), **_IMPERSONAL), people, seats)
            for request, people, seats in self._database.execute(query)
        ]

    def _by_pool(self, *columns: Any) -> Any:
        return EntryRow.select(*columns).where(_IN_LINE).group_by(EntryRow.pool)

    def _pool(self, request: QueueRequest, plan: TablePlan) -> str:
        """Requests share a pool if they would open the same table, however they are spelt."""
        speeds = self._host.describe_game(request.game).speeds
        seconds = 60 * request.minutes if request.minutes else speeds[request.speed]
        speed = next((name for name in speeds if speeds[name] == seconds), None)
        clock = speed, None if speed else request.minutes, request.increment or 0
        flags = request.ranked, bool(request.casual), bool(request.draw_offers)
        more = bool(request.takebacks), request.first, request.grace_seconds
        terms = request.game, len(plan.positions), plan.options, *clock, *flags, *more
        return blake2b(msgspec.json.encode(terms), digest_size=12).hexdigest()
