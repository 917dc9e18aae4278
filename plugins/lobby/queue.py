"""The queue: who waits, and for what."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from hashlib import blake2b

import msgspec

from oyunhane.kernel import ApiError, ErrorCode, Host, TablePlan
from oyunhane.plugins.lobby.entries import Entries, Entry, Pool
from oyunhane.plugins.lobby.wire import QUEUE_UPDATE, QueueRequest, QueueUpdate, Reason, Waiting

CONFLICT = ErrorCode(409, "TABLE_GAME_CONFLICT", "You cannot wait for a game now.")

PLACE_KEPT_MS = 300_000
MAX_ENTRIES = 3


def terms_of(request: str) -> QueueRequest:
    """A stored request, without what is personal to the one who made it."""
    asked = msgspec.json.decode(request, type=QueueRequest)
    return msgspec.structs.replace(
        asked, bots_after=None, accept_bots=False, keep_place=False, partner_id=None
    )


def describe(pool: Pool) -> Waiting:
    return Waiting(pool.id, terms_of(pool.request), pool.people, pool.seats, pool.agreed)


class Queue:
    """An account hears of each change, since it may wait in one tab and look at another."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.entries = Entries(host.database)
        # A game's description has the schema of its options, which is slow to build.
        self._speeds = cache(lambda kind: host.describe_game(kind).speeds)

    def put(
        self, user_id: str, request: QueueRequest, plan: TablePlan, rating: float | None
    ) -> Entry:
        """Asking again for the same terms keeps the place in line."""
        host, wait = self._host, request.bots_after
        text = msgspec.json.encode(msgspec.structs.replace(request, also=False)).decode()
        fresh = Entry(
            user_id,
            host.node.new_id(),
            host.clock.now(),
            None,
            rating,
            text,
            self._pool(request, plan),
            len(plan.positions),
            request.partner_id,
            request.accept_bots,
        )

        def add(old: list[Entry]) -> list[Entry]:
            if any(each.match_id for each in old):
                raise CONFLICT("You have been matched already.", reason="matched")
            kept = next((each for each in old if each.pool == fresh.pool), fresh)
            others = [each for each in old if request.also and each is not kept]
            if len(others) >= MAX_ENTRIES:
                message = f"You can wait for {MAX_ENTRIES} kinds of table at once."
                raise CONFLICT(message, reason="too_many_entries")
            bots_at = None if wait is None else kept.since + round(wait * 1000)
            placed = fresh._replace(ticket=kept.ticket, since=kept.since, front=kept.front)
            return [*others, placed._replace(bots_at=bots_at)]

        old, new = self._change(user_id, add)
        if set(new) != set(old):
            self.tell(user_id, "joined", new)
        return new[-1]

    def remove(self, user_ids: Collection[str], reason: Reason) -> None:
        """End all their entries. Those who have been matched stay, until their match is settled."""
        for user_id in sorted({entry.user_id for entry in self.entries.remove_waiting(user_ids)}):
            self.tell(user_id, reason)

    def remove_one(
        self, user_id: str, pool: str, reason: Reason, error: ApiError | None = None
    ) -> None:
        old, new = self._change(
            user_id, lambda old: [each for each in old if each.match_id or each.pool != pool]
        )
        if new != old:
            self.tell(user_id, reason, new, error)

    def review(self, user_id: str, has_dropped: bool = False) -> None:
        """Match an account's entries to whether it has a socket.

        With `has_dropped` it has been without one, even if it has one now.
        """

        def reviewed(entry: Entry) -> Entry | None:
            if entry.match_id:
                return entry
            is_online, now = self._host.presence.is_online(user_id), self._host.clock.now()
            away_since = None if is_online else entry.away_since or now
            if entry.asked.keep_place:
                is_over = now - (away_since or now) >= PLACE_KEPT_MS
            else:
                is_over = has_dropped or not is_online
            return None if is_over else entry._replace(away_since=away_since)

        old, new = self._change(user_id, lambda old: list(filter(None, map(reviewed, old))))
        if len(new) < len(old):
            self.tell(user_id, "disconnected", new)
        if new and new != old:
            self.review(user_id)  # A socket may have come or gone meanwhile.

    def withdraw(self, user_id: str, pool: str | None = None) -> None:
        """Stop waiting. Someone who has been matched will not be put back if that falls through."""
        if pool:
            self.remove_one(user_id, pool, "left")
        else:
            self.remove([user_id], "left")
        self.entries.withdraw(user_id, pool)

    def forget(self, user_id: str) -> None:
        """Those who wait for this account as their partner would wait for good."""
        self.entries.forget(user_id)
        for entry in self.entries.naming(user_id):
            self.remove_one(entry.user_id, entry.pool, "refused")

    def tell(
        self,
        user_id: str,
        reason: Reason,
        entries: Sequence[Entry] = (),
        error: ApiError | None = None,
    ) -> None:
        """`entries` are all that the account now has, and the last is given as its `entry`."""
        own = [entry.own() for entry in entries]
        body = error.body() if error else None
        update = QueueUpdate(own[-1] if own else None, reason, own[:-1], body)
        self._host.dispatch([user_id], QUEUE_UPDATE, update)

    def _change(
        self, user_id: str, change: Callable[[list[Entry]], list[Entry]]
    ) -> tuple[list[Entry], list[Entry]]:
        """An account's entries before and after. `change` runs again if another got in first."""
        while True:
            new = change(old := self.entries.of(user_id))
            if set(new) == set(old) or self.entries.replace(user_id, old, new):
                return old, new

    def _pool(self, request: QueueRequest, plan: TablePlan) -> str:
        """Requests share a pool if they would open the same table, however they are spelt."""
        speeds = self._speeds(request.game)
        seconds = 60 * request.minutes if request.minutes else speeds[request.speed]
        speed = next((name for name in speeds if speeds[name] == seconds), None)
        clock = speed, None if speed else request.minutes, request.increment or 0
        flags = request.ranked, bool(request.casual), bool(request.draw_offers)
        more = bool(request.takebacks), request.first, request.grace_seconds
        terms = request.game, len(plan.positions), plan.options, *clock, *flags, *more
        return blake2b(msgspec.json.encode(terms), digest_size=12).hexdigest()
