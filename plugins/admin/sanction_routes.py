"""Suspending and muting accounts."""

import logging
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import ADMIN, UNKNOWN_USER, Host, PartialUser, Snowflake, User, invalid, route
from oyunhane.plugins.admin.addresses import NO_ADDRESS, Addresses
from oyunhane.plugins.admin.audit import Audit
from oyunhane.plugins.admin.models import SanctionRow
from oyunhane.plugins.admin.moderation import Moderation
from oyunhane.plugins.admin.sanctions import Kind, Sanctions, in_force
from oyunhane.plugins.admin.staff import PROTECTED, Staff
from oyunhane.plugins.admin.wire import PageQuery, Reason, check_reason, partial_users

SUSPENSION = "/v1/admin/users/{user_id}/suspension"
MUTE = "/v1/admin/users/{user_id}/mute"
ERRORS = (UNKNOWN_USER, PROTECTED)
LAST_YEAR = 2200

log = logging.getLogger("oyunhane.admin")


class NewSanction(Struct):
    """The account is shown the reason. With no `until`, it lasts until it is lifted."""

    reason: Reason
    until: Annotated[datetime, Meta(tz=True)] | None = None

    def __post_init__(self) -> None:
        check_reason(self.reason)


class NewSuspension(NewSanction):
    """With `hold_address`, the account's latest address can make no new account for a day."""

    hold_address: bool = False


class SanctionedUsers(Struct):
    users: list[PartialUser]


class SanctionRoutes:
    def __init__(
        self,
        host: Host,
        staff: Staff,
        sanctions: Sanctions,
        addresses: Addresses,
        moderation: Moderation,
        audit: Audit,
    ) -> None:
        self._host = host
        self._staff = staff
        self._sanctions = sanctions
        self._addresses = addresses
        self._moderation = moderation
        self._audit = audit

    @route(
        "PUT", SUSPENSION, ADMIN, credential="admin", role="moderator", errors=[*ERRORS, NO_ADDRESS]
    )
    def suspend(self, user: User | None, user_id: Snowflake, body: NewSuspension) -> None:
        """Shut an account out. Its sockets close, and its running game ends as if it had left.

        Without `until` there is no end. If `hold_address` finds no address, or one on loopback, the
        answer is `ADDRESS_UNKNOWN` and nobody is suspended.
        """
        self._staff.account(user_id)
        with self._host.database.atomic():
            new = self._sanctions.impose(user, user_id, "suspension", body.reason, self._end(body))
            if body.hold_address and self._addresses.hold(user_id):
                self._audit.record(user, "address_held", user_id)
        if new:
            self._announce(user_id)
        self._host.accounts.disconnect(user_id)
        self._host.voice.unseat(user_id, user.id if user else None)

    @route("DELETE", SUSPENSION, ADMIN, credential="admin", role="moderator", errors=ERRORS)
    def lift_suspension(self, user: User | None, user_id: Snowflake) -> None:
        """Let an account back in, with the tokens that it had, and release its address."""
        with self._host.database.atomic():
            if released := self._addresses.release(user_id):
                self._audit.record(user, "address_released", user_id)
        if not released or self._host.accounts.get(user_id):  # A hold outlasts its account.
            self._lift(user, user_id, "suspension")

    @route("PUT", MUTE, ADMIN, credential="admin", role="moderator", errors=ERRORS)
    def mute(self, user: User | None, user_id: Snowflake, body: NewSanction) -> None:
        """Keep an account from talking anywhere on the site. It can still play."""
        self._staff.account(user_id)
        with self._host.database.atomic():
            new = self._sanctions.impose(user, user_id, "mute", body.reason, self._end(body))
        if new:
            self._announce(user_id)

    @route("DELETE", MUTE, ADMIN, credential="admin", role="moderator", errors=ERRORS)
    def lift_mute(self, user: User | None, user_id: Snowflake) -> None:
        """Let an account talk again."""
        self._lift(user, user_id, "mute")

    @route("GET", "/v1/admin/sanctions", ADMIN, credential="admin", role="moderator")
    def list_sanctioned(self, query: PageQuery) -> SanctionedUsers:
        """The accounts that are suspended or muted now, in falling order of ID."""
        row = SanctionRow
        rows = row.select(row.user_id).distinct().order_by(row.user_id.desc()).limit(query.limit)
        rows = rows.where(in_force(self._host.clock.now()))
        rows = rows.where(row.user_id < query.before) if query.before else rows
        users = partial_users(self._host, *rows.scalars(self._host.database))
        return SanctionedUsers(list(reversed(users.values())))

    def _end(self, body: NewSanction) -> int | None:
        if body.until is None:
            return None
        until = round(body.until.timestamp() * 1000)
        if until <= self._host.clock.now() or body.until.year >= LAST_YEAR:
            raise invalid("until", f"Expected a time in the future, before the year {LAST_YEAR}")
        return until

    def _lift(self, actor: User | None, user_id: str, kind: Kind) -> None:
        self._staff.account(user_id)
        with self._host.database.atomic():
            lifted = self._sanctions.lift(actor, user_id, kind)
        if lifted:
            self._announce(user_id)

    def _announce(self, user_id: str) -> None:
        self._sanctions.announce()
        self._moderation.send_standing(user_id)
        try:
            self._host.gather("sanction_changed", user_id=user_id)
        except Exception:
            log.exception("hook failed hook=sanction_changed")
