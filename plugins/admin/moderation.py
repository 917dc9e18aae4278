"""The service that other plugins find as `host.service("moderation")`."""

from msgspec import Struct

from oyunhane.kernel import Host
from oyunhane.plugins.admin.models import ReportRow
from oyunhane.plugins.admin.reports import Reports
from oyunhane.plugins.admin.route_audit import RouteAudit
from oyunhane.plugins.admin.sanctions import Sanction, Sanctions
from oyunhane.plugins.admin.staff import Role, Staff

STANDING_UPDATE = "STANDING_UPDATE"


class OwnStanding(Struct):
    """What an account is told of itself, in READY and whenever it changes."""

    role: Role | None
    mute: Sanction | None


class Moderation:
    def __init__(
        self, host: Host, staff: Staff, sanctions: Sanctions, reports: Reports, audit: RouteAudit
    ) -> None:
        self._host = host
        self._sanctions = sanctions
        self._role_of = staff.role_of
        self.roles = staff.roles
        self.audit = audit.record_named
        self.is_reported = reports.is_reported

    def suspension(self, user_id: str) -> Sanction | None:
        return self._sanctions.of(user_id, "suspension")

    def check_can_talk(self, user_id: str) -> None:
        self._sanctions.check(user_id, "suspension")
        self._sanctions.check(user_id, "mute")

    def can_review(self, user_id: str, game_id: str) -> bool:
        """Staff may see a game that a report names, wherever it was played."""
        reports = ReportRow.select().where(ReportRow.game_id == game_id)
        return bool(self._role_of(user_id) and reports.exists(self._host.database))

    def standing(self, user_id: str) -> OwnStanding:
        return OwnStanding(self._role_of(user_id), self._sanctions.of(user_id, "mute"))

    def send_standing(self, user_id: str) -> None:
        self._host.dispatch([user_id], STANDING_UPDATE, self.standing(user_id))
