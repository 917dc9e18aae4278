"""Finding accounts and appointing staff. The kernel's own routes edit, export and delete one."""

from datetime import date

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from oyunhane.kernel import (
    ADMIN,
    UNKNOWN_USER,
    Host,
    PartialUser,
    Snowflake,
    User,
    route,
    timestamp,
)
from oyunhane.plugins.admin.models import ReportRow
from oyunhane.plugins.admin.moderation import Moderation
from oyunhane.plugins.admin.sanctions import Sanction, Sanctions
from oyunhane.plugins.admin.staff import PROTECTED, STAFF_ERRORS, Role, Staff
from oyunhane.plugins.admin.wire import SearchQuery, partial_users

USER = "/v1/admin/users/{user_id}"
ERRORS = (UNKNOWN_USER, *STAFF_ERRORS)


class FoundUser(PartialUser, frozen=True):
    """A moderator gets none of the last four fields."""

    email: str | UnsetType | None = UNSET
    verified: bool | UnsetType = UNSET
    account_limited: bool | UnsetType = UNSET
    date_of_birth: date | UnsetType | None = UNSET


class FoundUsers(Struct):
    users: list[FoundUser]


class AccountStanding(Struct):
    """`reports` counts those about the account, resolved ones too."""

    user: PartialUser
    created_at: str
    role: Role | None
    suspension: Sanction | None
    mute: Sanction | None
    reports: int


class Appointment(Struct):
    role: Role


class StaffMember(Struct):
    user: PartialUser
    role: Role


class StaffList(Struct):
    staff: list[StaffMember]


class AccountRoutes:
    def __init__(
        self, host: Host, staff: Staff, sanctions: Sanctions, moderation: Moderation
    ) -> None:
        self._host = host
        self._staff = staff
        self._sanctions = sanctions
        self._moderation = moderation

    @route("GET", "/v1/admin/users", ADMIN, credential="admin", role="moderator")
    def search_users(self, user: User | None, query: SearchQuery) -> FoundUsers:
        """Find accounts by ID, or by part of a name or an email. A moderator has no emails."""
        private = user is None or self._staff.role_of(user.id) == "admin"
        users = self._host.accounts.search(query.query, query.before, query.limit, emails=private)
        return FoundUsers([_found(each, private) for each in users])

    @route(
        "GET",
        USER + "/standing",
        ADMIN,
        credential="admin",
        role="moderator",
        errors=[UNKNOWN_USER],
    )
    def get_standing(self, user_id: Snowflake) -> AccountStanding:
        """An account's role and sanctions."""
        user, reports = self._staff.account(user_id), ReportRow.select()
        return AccountStanding(
            user.partial(),
            timestamp(user.created_at),
            self._staff.role_of(user_id),
            self._sanctions.of(user_id, "suspension"),
            self._sanctions.of(user_id, "mute"),
            reports.where(ReportRow.user_id == user_id).count(self._host.database),
        )

    @route("GET", "/v1/admin/staff", ADMIN, credential="admin", role="moderator")
    def list_staff(self) -> StaffList:
        """Every admin and moderator."""
        roles = self._staff.roles()
        users = partial_users(self._host, *roles).values()
        return StaffList([StaffMember(user, roles[user.id]) for user in users])

    @route("PUT", USER + "/role", ADMIN, credential="admin", role="admin", errors=ERRORS)
    def grant_role(self, user: User | None, user_id: Snowflake, body: Appointment) -> None:
        """Make an account a moderator. Only the key can make it an admin."""
        if user and body.role == "admin":
            raise PROTECTED()
        self._appoint(user, user_id, body.role)

    @route("DELETE", USER + "/role", ADMIN, credential="admin", role="admin", errors=ERRORS)
    def revoke_role(self, user: User | None, user_id: Snowflake) -> None:
        """Take an account off the staff."""
        self._appoint(user, user_id, None)

    def _appoint(self, actor: User | None, user_id: str, role: Role | None) -> None:
        self._staff.appoint(actor, self._staff.account(user_id).id, role)
        self._moderation.send_standing(user_id)


def _found(user: User, private: bool) -> FoundUser:
    found = FoundUser(**asdict(user.partial()))
    if not private:
        return found
    return replace(
        found,
        email=user.email,
        verified=user.verified,
        account_limited=user.account_limited,
        date_of_birth=user.date_of_birth,
    )
