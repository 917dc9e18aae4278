"""One-time links with which someone sets a new password, on a site with or without mail."""

from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import (
    ADMIN,
    UNKNOWN_USER,
    Bucket,
    ErrorCode,
    Host,
    Password,
    Request,
    Snowflake,
    User,
    in_slices,
    route,
    timestamp,
)
from oyunhane.plugins.admin.audit import Audit
from oyunhane.plugins.admin.models import DAY_MS, ResetLinkRow
from oyunhane.plugins.admin.staff import STAFF_ERRORS, Staff
from oyunhane.plugins.kits.rows import put

NO_EMAIL = ErrorCode(400, "ACCOUNT_HAS_NO_EMAIL", "A guest has no email to sign in with.")
UNKNOWN_LINK = ErrorCode(404, "UNKNOWN_RESET_LINK", "This link is unknown, used or expired.")
REDEEM = Bucket("admin:reset", 20, 60)

LIFE_MS = DAY_MS


class ResetLink(Struct):
    url: str
    token: str
    expires_at: str


class NewPassword(Struct):
    token: Annotated[str, Meta(max_length=256)]
    password: Password


class PasswordSet(Struct):
    """The email to sign in with."""

    email: str | None


class ResetLinks:
    """A link is for one version of the account's credentials, so using it ends it."""

    def __init__(self, host: Host, staff: Staff, audit: Audit) -> None:
        self._host = host
        self._staff = staff
        self._audit = audit

    @route(
        "POST",
        "/v1/admin/users/{user_id}/reset-link",
        ADMIN,
        credential="admin",
        role="admin",
        errors=[UNKNOWN_USER, NO_EMAIL, *STAFF_ERRORS],
    )
    def make_reset_link(self, user: User | None, user_id: Snowflake, request: Request) -> ResetLink:
        """Make a link that sets the account's password once, within a day. It ends any earlier.

        It also ends with a new email or password, or a change in the role of its owner or maker.
        Its `url` begins with `public_url`, or else with the address that the caller used.
        """
        host, account = self._host, self._staff.account(user_id)
        if account.email is None:
            raise NO_EMAIL()
        token, expires_at = host.rng.randbytes(24).hex(), host.clock.now() + LIFE_MS
        with host.database.atomic():
            put(
                host.database,
                ResetLinkRow,
                user_id=user_id,
                hash=_hash(token),
                maker_id=user.id if user else None,
                credentials_version=account.credentials_version,
                expires_at=expires_at,
            )
            self._audit.record(user, "reset_link_made", user_id)
        return ResetLink(f"{request.base_url}/#/new-password/{token}", token, timestamp(expires_at))

    @route("POST", "/v1/auth/reset-link", REDEEM, credential="none", errors=[UNKNOWN_LINK])
    def use_reset_link(self, body: NewPassword) -> PasswordSet:
        """Set a password with the token of a link from staff, and sign the account out."""
        host, row = self._host, ResetLinkRow
        live = row.select().where(row.hash == _hash(body.token), row.expires_at > host.clock.now())
        link = live.first(host.database)
        account = link and host.accounts.get(link.user_id)
        if not (
            account
            and host.accounts.reset_password(account.id, body.password, link.credentials_version)
        ):
            raise UNKNOWN_LINK()
        row.delete().where(row.hash == link.hash).execute(host.database)
        return PasswordSet(account.email)

    def prune(self) -> None:
        over = ResetLinkRow.expires_at <= self._host.clock.now()
        in_slices(self._host, ResetLinkRow.delete(), over)


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
