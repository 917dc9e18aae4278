"""The audit log. It holds IDs and never names, so a deleted account leaves none behind."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import attrgetter
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from oyunhane.kernel import ADMIN, Host, PartialUser, Snowflake, User, in_slices, route, timestamp
from oyunhane.plugins.admin.models import DAY_MS, AuditRow
from oyunhane.plugins.admin.wire import partial_users
from oyunhane.plugins.kits.rows import read_in_slices

KEPT_MS = 366 * DAY_MS
MEMBER_ENTRIES_A_DAY = 200
MEMBER_ENTRIES = 2000
LIMIT_REACHED = "limit_reached"
KEY, COMMAND = "key", "command"

Actor = User | str | None
"""A member of staff, an account's ID or `COMMAND`. None is the admin key."""


class AuditQuery(Struct):
    """`user_id` keeps the entries in which that account acted or was acted on."""

    user_id: Snowflake | None = None
    before: Annotated[int, Meta(ge=1, le=2**31 - 1)] | None = None
    limit: Annotated[int, Meta(ge=1, le=100)] = 50


class AuditEntry(Struct):
    """`actor` is an account's ID, `key` or `command`. `user_id` is whom it was done to."""

    id: int
    at: str
    actor: str
    action: str
    user_id: str | None
    details: dict[str, Any]

    @classmethod
    def of(cls, row: Any) -> "AuditEntry":
        details = msgspec.json.decode(row.details)
        return cls(row.id, timestamp(row.at), row.actor, row.action, row.user_id, details)


class AuditPage(Struct):
    """`users` has those of the entries' accounts that still exist, by ID."""

    entries: list[AuditEntry]
    users: dict[str, PartialUser]


class Audit:
    def __init__(self, host: Host) -> None:
        self._host = host

    def record(self, actor: Actor, action: str, user_id: str | None = None, **details: Any) -> None:
        AuditRow.insert(
            at=self._host.clock.now(),
            actor=actor.id if isinstance(actor, User) else actor or KEY,
            action=action,
            user_id=user_id,
            details=msgspec.json.encode(details).decode(),
        ).on_conflict_ignore().execute(self._host.database)

    def record_member(self, actor_id: str, action: str, user_id: str | None, guild_id: str) -> None:
        """For an account that is not staff. At its limits, one entry says so in place of more.

        No entry is removed to make room, or an account could push out what it had done.
        """
        database, row = self._host.database, AuditRow
        own = row.select().where(row.actor == actor_id).order_by(row.id.desc())
        times = own.select(row.at).limit(1)
        began_at = times.offset(MEMBER_ENTRIES_A_DAY - 1).scalar(database)
        full_day = began_at is not None and began_at > self._host.clock.now() - DAY_MS
        if not full_day and times.offset(MEMBER_ENTRIES - 1).scalar(database) is None:
            self.record(actor_id, action, user_id, guild_id=guild_id)
        elif own.first(database).action != LIMIT_REACHED:
            self.record(actor_id, LIMIT_REACHED)

    @route("GET", "/v1/admin/audit", ADMIN, credential="admin", role="admin")
    def list_audit(self, query: AuditQuery) -> AuditPage:
        """Staff actions, kicks, bans and deletions, newest first.

        An actor is an ID, `key` or `command`. Of another plugin's route it has the path and never
        the body, and of an edit to an account never the email. `limit_reached` marks where the
        entries of someone who is not staff stop.
        """
        rows = AuditRow.select().order_by(AuditRow.id.desc()).limit(query.limit)
        if query.before:
            rows = rows.where(AuditRow.id < query.before)
        sides = _naming(query.user_id, rows) if query.user_id else [rows]
        read = (list(side.namedtuples().execute(self._host.database)) for side in sides)
        found = _merged(read, newest_first=True)
        entries = [AuditEntry.of(row) for row in islice(found, query.limit)]
        named = (user_id for entry in entries for user_id in (entry.actor, entry.user_id))
        return AuditPage(entries, partial_users(self._host, *named))

    def of_account(self, user_id: str) -> Iterator[dict[str, Any]]:
        """For an export: what the account did and what was done to it, naming nobody else."""
        queries = _naming(user_id, AuditRow.select())
        sides = (read_in_slices(self._host, side, AuditRow.id) for side in queries)
        return (
            {
                "at": entry.at,
                "action": entry.action,
                "by_you": entry.actor == user_id,
                "reason": entry.details.get("reason") if entry.user_id == user_id else None,
            }
            for entry in map(AuditEntry.of, _merged(sides))
            if entry.actor == user_id or entry.action != "report_resolved"
        )

    def prune(self) -> None:
        old = AuditRow.at < self._host.clock.now() - KEPT_MS
        in_slices(self._host, AuditRow.delete(), old)


def _naming(user_id: str, rows: Any) -> list[Any]:
    """Each column is read along its own index, since one query for both would sort them all."""
    return [rows.where(column == user_id) for column in (AuditRow.actor, AuditRow.user_id)]


def _merged(sides: Iterable[Iterable[Any]], *, newest_first: bool = False) -> Iterator[Any]:
    merged = heapq.merge(*sides, key=attrgetter("id"), reverse=newest_first)
    return (next(same) for _, same in groupby(merged, attrgetter("id")))
