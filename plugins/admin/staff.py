"""Who is staff, and what each role may do."""

from collections.abc import Mapping
from typing import Literal

from oyunhane.kernel import UNKNOWN_USER, ErrorCode, Host, User, run_sql
from oyunhane.plugins.admin.audit import Actor, Audit
from oyunhane.plugins.admin.models import ResetLinkRow, StaffRow
from oyunhane.plugins.kits.rows import put

Role = Literal["admin", "moderator"]

ROLE_TOO_LOW = ErrorCode(403, "STAFF_ROLE_TOO_LOW", "Only an admin can do this.")
PROTECTED = ErrorCode(
    403,
    "STAFF_PROTECTED",
    "Only an admin acts on a moderator, and only the key or the command line on an admin.",
)
PLAYING_RANKED = ErrorCode(409, "STAFF_IN_RANKED_GAME", "Finish your ranked game first.")
STAFF_ERRORS = (ROLE_TOO_LOW, PROTECTED, PLAYING_RANKED)
_ROLE = f"SELECT role FROM {StaffRow._meta.table_name} WHERE user_id = ?"


class Staff:
    """A role is read from the store each time, since the command line changes it unannounced."""

    def __init__(self, host: Host, audit: Audit) -> None:
        self._host = host
        self._audit = audit

    def role_of(self, user_id: str) -> Role | None:
        rows = run_sql(self._host.database, _ROLE, user_id).fetchall()
        return rows[0][0] if rows else None

    def roles(self) -> dict[str, Role]:
        return dict(self._host.database.execute(StaffRow.select().order_by(StaffRow.user_id)))

    def account(self, user_id: str) -> User:
        user = self._host.accounts.get(user_id)
        if user is None:
            raise UNKNOWN_USER()
        return user

    def appoint(self, actor: Actor, user_id: str, role: Role | None) -> None:
        with self._host.database.atomic():
            if role == self.role_of(user_id):
                return
            self.forget(user_id)
            self._host.gather("role_changed", user_id=user_id)
            if role:
                put(self._host.database, StaffRow, user_id=user_id, role=role)
                self._audit.record(actor, "role_granted", user_id, role=role)
            else:
                self._audit.record(actor, "role_revoked", user_id)

    def forget(self, user_id: str) -> None:
        """Reset links for the account and by it go too, or one could outrank its maker."""
        StaffRow.delete().where(StaffRow.user_id == user_id).execute(self._host.database)
        theirs = (ResetLinkRow.user_id == user_id) | (ResetLinkRow.maker_id == user_id)
        ResetLinkRow.delete().where(theirs).execute(self._host.database)

    def vouch(self, user: User, needed: str, action: str, path: Mapping[str, str]) -> bool:
        role = self.role_of(user.id)
        if role is None or needed not in ("admin", "moderator"):
            return False
        if needed == "admin" and role != "admin":
            raise ROLE_TOO_LOW()
        changes = not action.startswith("GET ")
        if "user_id" in path and (changes or action.endswith("/export")):
            self.check_outranks(user, path["user_id"])
        # The switches, a deletion and much else of an admin's could end the game as well.
        if changes and needed == "admin" and self._plays_ranked(user):
            raise PLAYING_RANKED()
        return True

    def check_outranks(self, actor: User | None, user_id: str) -> None:
        role = self.role_of(user_id)
        if actor and role and (self.role_of(actor.id), role) != ("admin", "moderator"):
            raise PROTECTED()

    def _plays_ranked(self, user: User) -> bool:
        table = self._host.voice.table_of(user.id)
        return table is not None and table.ranked and table.status == "playing"
