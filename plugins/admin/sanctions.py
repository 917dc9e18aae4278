"""Suspensions and mutes. Every request asks for one, so each node has them all in memory."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from oyunhane.kernel import ErrorCode, Host, User, timestamp
from oyunhane.plugins.admin.audit import Audit
from oyunhane.plugins.admin.models import SanctionRow, StateRow, put, read_state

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


class Sanctions:
    """Each change stores a new revision. Nodes hear of it, and poll in case that is lost."""

    def __init__(self, host: Host, audit: Audit) -> None:
        self._host = host
        self._audit = audit
        self._held: dict[tuple[str, str], _Held] = {}
        self._for_good: frozenset[str] = frozenset()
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

    def suspended_for_good(self) -> Collection[str]:
        """The accounts whose suspension has no end."""
        if self._revision is None:
            self.refresh()
        return self._for_good

    def check(self, user_id: str, kind: Kind) -> None:
        if sanction := self.of(user_id, kind):
            raise _REFUSALS[kind](reason=sanction.reason, until=sanction.until)

    def impose(
        self, actor: User | None, user_id: str, kind: Kind, reason: str, until: int | None
    ) -> None:
        """Call this in a transaction, and `announce` after it."""
        row = {"reason": reason, "created_at": self._host.clock.now(), "until": until}
        put(self._host.database, SanctionRow, user_id=user_id, kind=kind, **row)
        end = timestamp(until) if until else None
        self._audit.record(actor, _IMPOSED[kind], user_id, reason=reason, until=end)
        self._revise()

    def lift(self, actor: User | None, user_id: str, kind: Kind) -> None:
        """Call this in a transaction, and `announce` after it."""
        theirs = SanctionRow.delete().where(
            SanctionRow.user_id == user_id, SanctionRow.kind == kind
        )
        if theirs.execute(self._host.database):
            self._audit.record(actor, f"{kind}_lifted", user_id)
            self._revise()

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
        self._for_good = frozenset(
            user_id
            for (user_id, kind), each in held.items()
            if kind == "suspension" and each.until is None
        )
        for user_id, kind in new:
            if kind == "suspension" and self.of(user_id, "suspension"):
                self._host.accounts.disconnect(user_id)

    def forget(self, user_id: str) -> None:
        SanctionRow.delete().where(SanctionRow.user_id == user_id).execute(self._host.database)

    def prune(self) -> None:
        over = SanctionRow.until <= self._host.clock.now()
        SanctionRow.delete().where(over).execute(self._host.database)

    def _revise(self) -> None:
        put(self._host.database, StateRow, name="sanctions", value=self._host.node.new_id())
