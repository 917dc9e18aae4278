"""Suspensions and mutes. Every request asks for one, so each node has them all in memory."""

from typing import Any, Literal

import peewee
from msgspec import Struct

from oyunhane.kernel import ErrorCode, Host, User, timestamp
from oyunhane.plugins.admin.audit import Audit
from oyunhane.plugins.admin.models import SanctionRow, StateRow, read_state
from oyunhane.plugins.kits.rows import ROWS_PER_SLICE, put

Kind = Literal["suspension", "mute"]

SUSPENDED = ErrorCode(403, "ACCOUNT_SUSPENDED", "This account is suspended.")
MUTED = ErrorCode(403, "ACCOUNT_MUTED", "This account is muted.")

TOPIC = "admin:sanctions"
_REFUSALS = {"suspension": SUSPENDED, "mute": MUTED}
_IMPOSED = {"suspension": "suspended", "mute": "muted"}


class Sanction(Struct, frozen=True):
    """With no `until`, it lasts until it is lifted."""

    reason: str
    until: str | None


class _Held(Struct, frozen=True):
    reason: str
    until: int | None


def in_force(now: int) -> Any:
    """The condition that a stored sanction has not run out."""
    return SanctionRow.until.is_null() | (SanctionRow.until > now)


class Sanctions:
    """Each change stores a new revision. Nodes hear of it, and poll in case that is lost."""

    def __init__(self, host: Host, audit: Audit) -> None:
        self._host = host
        self._audit = audit
        self._held: dict[tuple[str, str], _Held] = {}
        self._revision: str | None = None
        self._loads_begun = self._load_applied = 0
        host.fanout.subscribe(TOPIC, str, lambda _: self.refresh())

    def of(self, user_id: str, kind: Kind) -> Sanction | None:
        if self._revision is None:
            self.refresh()
        held = self._held.get((user_id, kind))
        if held is None or (held.until and held.until <= self._host.clock.now()):
            return None
        return Sanction(held.reason, timestamp(held.until) if held.until else None)

    def check(self, user_id: str, kind: Kind) -> None:
        if sanction := self.of(user_id, kind):
            raise _REFUSALS[kind](reason=sanction.reason, until=sanction.until)

    def impose(
        self, actor: User | None, user_id: str, kind: Kind, reason: str, until: int | None
    ) -> bool:
        """Call this in a transaction, and `announce` after it. False if it was so already."""
        database, row = self._host.database, {"user_id": user_id, "kind": kind, "reason": reason}
        if SanctionRow.select().filter(**row, until=until).exists(database):
            return False
        put(database, SanctionRow, **row, until=until, created_at=self._host.clock.now())
        end = timestamp(until) if until else None
        self._audit.record(actor, _IMPOSED[kind], user_id, reason=reason, until=end)
        self._revise()
        return True

    def lift(self, actor: User | None, user_id: str, kind: Kind) -> bool:
        """Call this in a transaction, and `announce` after it. False if there was none."""
        theirs = (SanctionRow.user_id == user_id) & (SanctionRow.kind == kind)
        if lifted := self._delete(theirs & in_force(self._host.clock.now())):
            self._audit.record(actor, f"{kind}_lifted", user_id)
        return lifted

    def announce(self) -> None:
        self._host.fanout.publish(TOPIC, "")

    def refresh(self) -> None:
        database = self._host.database
        self._loads_begun = load = self._loads_begun + 1
        revision = read_state(database, "sanctions")
        if revision == self._revision:
            return
        row = SanctionRow
        rows = database.execute(row.select(row.user_id, row.kind, row.reason, row.until))
        held = {(user_id, kind): _Held(reason, until) for user_id, kind, reason, until in rows}
        if load < self._load_applied:  # A later load finished while this one waited.
            return
        # Nobody has a session here before the first load.
        new = (
            [key for key in held if held[key] != self._held.get(key)] if self._load_applied else []
        )
        self._held, self._revision, self._load_applied = held, revision, load
        for user_id, kind in new:
            if kind == "suspension" and self.of(user_id, "suspension"):
                self._host.accounts.disconnect(user_id)

    def forget(self, user_id: str) -> None:
        if self._delete(SanctionRow.user_id == user_id):
            self.announce()

    def prune(self) -> None:
        """Those that have run out, and any whose account is gone, which nobody could lift."""
        host = self._host
        self._delete(SanctionRow.until <= host.clock.now())
        user_ids = set(SanctionRow.select(SanctionRow.user_id).scalars(host.database))
        for some in peewee.chunked(user_ids, ROWS_PER_SLICE):
            for user_id in set(some) - host.accounts.get_many(some).keys():
                self.forget(user_id)
            host.clock.pause()

    def _delete(self, condition: Any) -> bool:
        with self._host.database.atomic():
            if deleted := SanctionRow.delete().where(condition).execute(self._host.database):
                self._revise()
        return bool(deleted)

    def _revise(self) -> None:
        put(self._host.database, StateRow, name="sanctions", value=self._host.node.new_id())
