"""Builds the plugin's parts, and answers the kernel's hooks with them."""

from collections.abc import Mapping
from typing import Any

from oyunhane.kernel import Consumer, Host, Job, User, hookimpl
from oyunhane.plugins.admin.account_routes import AccountRoutes
from oyunhane.plugins.admin.addresses import Addresses
from oyunhane.plugins.admin.audit import Audit
from oyunhane.plugins.admin.health import DISK_SECONDS, Health
from oyunhane.plugins.admin.moderation import STANDING_UPDATE, Moderation, OwnStanding
from oyunhane.plugins.admin.outcomes import Outcomes
from oyunhane.plugins.admin.overview import STATUS_SECONDS, Overview
from oyunhane.plugins.admin.reports import Reports
from oyunhane.plugins.admin.reset_links import ResetLinks
from oyunhane.plugins.admin.room_routes import RoomRoutes
from oyunhane.plugins.admin.route_audit import RouteAudit
from oyunhane.plugins.admin.sanction_routes import SanctionRoutes
from oyunhane.plugins.admin.sanctions import Sanctions
from oyunhane.plugins.admin.staff import Staff

NO_STAFF = (
    "this site has no admin yet: make an account in the page, and run "
    "`oyunhane admin grant ID` with the ID that the account page shows"
)


class Admin:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._audit = audit = Audit(host)
        self._route_audit = RouteAudit(host, audit)
        self._staff = staff = Staff(host, audit)
        self._sanctions = Sanctions(host, audit)
        self._addresses = Addresses(host)
        self._reports = Reports(host, staff, audit)
        self._moderation = Moderation(
            host, staff, self._sanctions, self._reports, self._route_audit
        )
        self._reset_links = ResetLinks(host, staff, audit)
        self._overview = Overview(host)
        self._outcomes = Outcomes(host)
        self._health = Health(host, self._outcomes, self._overview)

    @hookimpl
    def routes(self) -> list[object]:
        host, staff, sanctions, audit = self._host, self._staff, self._sanctions, self._audit
        return [
            self._overview,
            self._health,
            AccountRoutes(host, staff, sanctions, self._moderation),
            self._reset_links,
            SanctionRoutes(host, staff, sanctions, self._addresses, self._moderation, audit),
            self._reports,
            RoomRoutes(host, staff, audit),
            audit,
        ]

    @hookimpl
    def jobs(self) -> list[Job]:
        pruned = (self._audit, self._sanctions, self._addresses, self._reports, self._reset_links)
        return [
            Job(2, self._sanctions.refresh),
            Job(STATUS_SECONDS, self._overview.share_status),
            Job(DISK_SECONDS, self._health.share_disks),
            Job(3600, self._outcomes.prune, one_node=True),
            *(Job(3600, part.prune, one_node=True) for part in pruned),
        ]

    @hookimpl
    def consumers(self) -> list[Consumer]:
        return [self._overview.game_counter()]

    @hookimpl
    def services(self) -> dict[str, object]:
        return {"moderation": self._moderation, "health": self._outcomes}

    @hookimpl
    def dispatches(self) -> dict[str, type]:
        return {STANDING_UPDATE: OwnStanding}

    @hookimpl
    def ready_fields(self, user: User) -> dict[str, OwnStanding] | None:
        standing = self._moderation.standing(user.id)
        return {"standing": standing} if standing.role or standing.mute else None

    @hookimpl
    def start_notes(self) -> list[str]:
        return [] if "admin" in self._staff.roles().values() else [NO_STAFF]

    @hookimpl
    def vouch(self, user: User, role: str, action: str, path: Mapping[str, str]) -> bool:
        return self._staff.vouch(user, role, action, path)

    @hookimpl
    def check_registration(self, address: str) -> None:
        self._addresses.check_registration(address)

    @hookimpl
    def check_access(self, user: User) -> None:
        self._sanctions.check(user.id, "suspension")

    @hookimpl
    def check_seat(self, user: User) -> None:
        self._sanctions.check(user.id, "suspension")

    @hookimpl
    def signed_in(self, user: User, address: str) -> None:
        self._addresses.note(user.id, address)

    @hookimpl
    def plugin_failed(self, name: str) -> None:
        self._overview.note_fault(name)

    @hookimpl
    def account_changed(self, user: User) -> None:
        self._route_audit.note_changed_account(user.id)

    @hookimpl
    def admin_route_used(
        self, plugin: str, user: User | None, action: str, path: Mapping[str, str], body: Any
    ) -> None:
        if plugin != "admin":  # Its own routes write their entries along with their changes.
            self._route_audit.record(user, action, path, body)

    @hookimpl
    def member_moderated(self, actor_id: str, guild_id: str, user_id: str, action: str) -> None:
        self._record_in_guild(actor_id, action, user_id, guild_id)

    @hookimpl
    def channels_deleted(self, actor_id: str | None, guild_id: str, with_guild: bool) -> None:
        if actor_id:
            action = "guild_deleted" if with_guild else "channel_deleted"
            self._record_in_guild(actor_id, action, None, guild_id)

    @hookimpl
    def account_deleted(self, user_id: str, by_owner: bool) -> None:
        for part in (self._staff, self._sanctions, self._addresses, self._reports):
            part.forget(user_id)
        if by_owner:
            self._audit.record(user_id, "account_deleted", user_id)

    @hookimpl
    def keeps_guest(self, user: User) -> bool:
        return bool(
            self._staff.role_of(user.id)
            or self._sanctions.of(user.id, "suspension")
            or self._sanctions.of(user.id, "mute")
            or self._reports.any_open_naming(user.id)
        )

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        return {
            "role": self._staff.role_of(user.id),
            "suspension": self._sanctions.of(user.id, "suspension"),
            "mute": self._sanctions.of(user.id, "mute"),
            "latest_address": self._addresses.of_account(user.id),
            "reports_sent": self._reports.of_account(user.id),
            "audit": self._audit.of_account(user.id),
        }

    def _record_in_guild(
        self, actor_id: str, action: str, user_id: str | None, guild_id: str
    ) -> None:
        if self._staff.role_of(actor_id):
            self._audit.record(actor_id, action, user_id, guild_id=guild_id)
        else:
            self._audit.record_member(actor_id, action, user_id, guild_id)
