"""The audit log. It holds IDs and never names, so a deleted account leaves none behind."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from oyunhane.kernel import ADMIN, Host, PartialUser, Snowflake, User, route, timestamp
from oyunhane.plugins.admin.models import DAY_MS, AuditRow, delete_in_slices
from oyunhane.plugins.admin.wire import partial_users

KEPT_MS = 366 * DAY_MS
KEY, COMMAND = "key", "command"

Actor = User | str | None
"""A member of staff, an account's ID or `COMMAND`. None is the admin key."""

_USER = "/v1/admin/users/{user_id}"
_KERNEL_ACTIONS = {
    f"PATCH {_USER}": "account_edited",
    f"DELETE {_USER}": "account_deleted",
    f"GET {_USER}/export": "account_exported",
    "PATCH /v1/admin/instance/config": "switches_changed",
    "PUT /v1/admin/limit-config": "switches_changed",
}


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
        ).execute(self._host.database)

    def record_route(
        self, user: User | None, action: str, path: Mapping[str, str], body: Any
    ) -> None:
        """Another plugin's body may hold a secret, so only its route is kept."""
        name = _KERNEL_ACTIONS.get(action)
        if name == "account_edited":
            sent = msgspec.to_builtins(body)
            flags = {field: value for field, value in sent.items() if isinstance(value, bool)}
            self.record(user, name, path["user_id"], fields=list(sent), **flags)
        elif name:
            self.record(user, name, path.get("user_id"), **(msgspec.to_builtins(body) or {}))
        elif not action.startswith("GET "):
            self.record(user, "route_used", route=action, path=dict(path))

    @route("GET", "/v1/admin/audit", ADMIN, credential="admin", role="admin")
    def list_audit(self, query: AuditQuery) -> AuditPage:
        """Staff actions, kicks, bans and deletions, newest first."""
        rows = AuditRow.select().order_by(AuditRow.id.desc()).limit(query.limit)
        if query.before:
            rows = rows.where(AuditRow.id < query.before)
        if who := query.user_id:
            rows = rows.where((AuditRow.user_id == who) | (AuditRow.actor == who))
        entries = [
            AuditEntry(id_, timestamp(at), actor, action, user_id, msgspec.json.decode(details))
            for id_, at, actor, action, user_id, details in self._host.database.execute(rows)
        ]
        named = (user_id for entry in entries for user_id in (entry.actor, entry.user_id))
        return AuditPage(entries, partial_users(self._host, *named))

    def of_account(self, user_id: str) -> list[dict[str, Any]]:
        """For an export: what the account did and what was done to it, naming nobody else."""
        rows = AuditRow.select().where((AuditRow.user_id == user_id) | (AuditRow.actor == user_id))
        rows = rows.where((AuditRow.actor == user_id) | (AuditRow.action != "report_resolved"))
        return [
            {
                "at": timestamp(row.at),
                "action": row.action,
                "by_you": row.actor == user_id,
                "reason": msgspec.json.decode(row.details).get("reason")
                if row.user_id == user_id
                else None,
            }
            for row in rows.order_by(AuditRow.id).execute(self._host.database)
        ]

    def prune(self) -> None:
        old = AuditRow.at < self._host.clock.now() - KEPT_MS
        delete_in_slices(self._host, AuditRow, old)
