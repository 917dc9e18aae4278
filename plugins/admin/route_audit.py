"""Auditing the admin routes of the kernel and of other plugins."""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

import msgspec

from oyunhane.kernel import Host, User
from oyunhane.plugins.admin.audit import Actor, Audit
from oyunhane.plugins.admin.models import DAY_MS

_USER = "/v1/admin/users/{user_id}"
_ON_ACCOUNTS = {f"DELETE {_USER}": "account_deleted", f"GET {_USER}/export": "account_exported"}
_SWITCHES = ("PATCH /v1/admin/instance/config", "PUT /v1/admin/limit-config")

# Each request has its own values.
_changed_account: ContextVar[str | None] = ContextVar("changed_account", default=None)
_named: ContextVar[bool] = ContextVar("named", default=False)


class RouteAudit:
    """The kernel reports every use of a route. An edit that changed nothing is left out here."""

    def __init__(self, host: Host, audit: Audit) -> None:
        self._host = host
        self._audit = audit

    def record_named(
        self, actor: Actor, action: str | None, user_id: str | None = None, **details: Any
    ) -> None:
        """Another plugin's own entry, in place of the one that says only which route was used."""
        if action:
            self._audit.record(actor, action, user_id, **details)
        _named.set(True)

    def note_changed_account(self, user_id: str) -> None:
        _changed_account.set(user_id)

    def record(self, user: User | None, action: str, path: Mapping[str, str], body: Any) -> None:
        """Another plugin's body may hold a secret, so only its route is kept."""
        if _named.get():
            return
        if action == f"PATCH {_USER}":
            self._record_edit(user, path["user_id"], msgspec.to_builtins(body))
        elif action in _SWITCHES:
            self._record_switches(user, action, body)
        elif action in _ON_ACCOUNTS:
            self._audit.record(user, _ON_ACCOUNTS[action], path["user_id"])
        elif not action.startswith("GET "):
            self._audit.record(user, "route_used", route=action, path=dict(path))

    def _record_edit(self, actor: User | None, user_id: str, sent: dict[str, Any]) -> None:
        """Of a name, an email or a date, only the field's name is kept."""
        if _changed_account.get() == user_id:
            flags = {field: value for field, value in sent.items() if isinstance(value, bool)}
            self._audit.record(actor, "account_edited", user_id, fields=list(sent), **flags)

    def _record_switches(self, actor: User | None, action: str, body: Any) -> None:
        """Only its route sets a switch, so the same body twice in a row changes nothing."""
        sent = msgspec.json.encode(body).decode()
        last, _ = self._host.scratch.update(f"admin:last:{action}", str, lambda _: sent, DAY_MS)
        if sent != last:
            self._audit.record(actor, "switches_changed", **msgspec.to_builtins(body))
