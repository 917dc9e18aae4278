"""Players report an account, and staff resolve each report."""

import logging
from collections.abc import Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct

from oyunhane.kernel import (
    ADMIN,
    UNKNOWN_USER,
    Bucket,
    ErrorCode,
    Host,
    PartialUser,
    Snowflake,
    User,
    in_slices,
    invalid,
    route,
    timestamp,
)
from oyunhane.plugins.admin.audit import KEY, Actor, Audit
from oyunhane.plugins.admin.evidence import Evidence, ReportedGame, ReportedMessage
from oyunhane.plugins.admin.models import DAY_MS, ReportRow
from oyunhane.plugins.admin.staff import Staff
from oyunhane.plugins.admin.wire import PageQuery, Reason, check_reason, partial_users
from oyunhane.plugins.kits.rows import read_in_slices

UNKNOWN_REPORT = ErrorCode(404, "UNKNOWN_REPORT", "There is no such open report.")
TOO_MANY = ErrorCode(
    400, "TOO_MANY_REPORTS", "Too many of your reports are open. Wait until staff have read some."
)
SEND = Bucket("reports:send", 10, 3600)
GAMES = Bucket("reports:games", 10, 10)

MAX_OPEN = 50
RESOLVED_KEPT_MS = 180 * DAY_MS

log = logging.getLogger("oyunhane.admin")


class NewReport(Struct):
    user_id: Snowflake
    reason: Reason
    game_id: Snowflake | None = None
    message_id: Snowflake | None = None

    def __post_init__(self) -> None:
        check_reason(self.reason)


class SentReport(Struct, omit_defaults=True):
    """`for_operator` means that it is about staff whom no other staff may judge."""

    id: str
    for_operator: bool = False


class GamesQuery(Struct):
    user_id: Snowflake


class ReportableGames(Struct):
    games: list[ReportedGame]


class ReportQuery(PageQuery):
    status: Literal["open", "resolved", "all"] = "open"
    user_id: Snowflake | None = None


class Resolution(Struct):
    note: Reason = ""


class Report(Struct):
    """`reporter_id` is null once that account is gone. `resolver_id` can be `key` or `command`."""

    id: str
    reporter_id: str | None
    user_id: str
    reason: str
    game_id: str | None
    game: str | None
    message: ReportedMessage | None
    created_at: str
    resolved_at: str | None
    resolver_id: str | None
    note: str | None

    @classmethod
    def of(cls, row: Any) -> "Report":
        return cls(
            row.id,
            row.reporter_id,
            row.user_id,
            row.reason,
            row.game_id,
            row.game_kind,
            row.message and msgspec.json.decode(row.message, type=ReportedMessage),
            timestamp(row.created_at),
            row.resolved_at and timestamp(row.resolved_at),
            row.resolver_id,
            row.note,
        )


class ReportPage(Struct, omit_defaults=True):
    """`users` has those of the reports' accounts that still exist, by ID.

    `for_operator` counts the open reports that only the key and the command line can read.
    """

    reports: list[Report]
    users: dict[str, PartialUser]
    for_operator: int = 0


class Reports:
    def __init__(self, host: Host, staff: Staff, audit: Audit) -> None:
        self._host = host
        self._staff = staff
        self._audit = audit
        self._evidence = Evidence(host)

    @route("POST", "/v1/reports", SEND, status=201, errors=[UNKNOWN_USER, TOO_MANY])
    def report(self, user: User, body: NewReport) -> SentReport:
        """Report an account to the staff, perhaps with a game or a message of theirs.

        The caller must be able to see that game or message. A repeat of an open report gives that
        one's ID. The answer has `for_operator` if no other admin could judge it.
        """
        if self._staff.account(body.user_id).id == user.id:
            raise invalid("user_id", "Nobody can report themselves")
        game = body.game_id and self._evidence.game(user, body.user_id, body.game_id)
        message = body.message_id and self._evidence.message(user, body.user_id, body.message_id)
        content = {
            "user_id": body.user_id,
            "reason": body.reason,
            "game_id": body.game_id,
            "game_kind": game.game if game else None,
            "message": msgspec.json.encode(message).decode() if message else None,
        }
        database, row = self._host.database, ReportRow
        own = row.select().where(row.reporter_id == user.id, row.resolved_at.is_null())
        for_operator = body.user_id in self._beyond_staff()
        if same := own.filter(**content).first(database):
            return SentReport(same.id, for_operator)
        if own.count(database) >= MAX_OPEN:
            raise TOO_MANY()
        report_id, now = self._host.node.new_id(), self._host.clock.now()
        row.insert(id=report_id, reporter_id=user.id, created_at=now, **content).execute(database)
        if for_operator:
            log.warning("no staff may read a report; run `oyunhane admin reports` id=%s", report_id)
        return SentReport(report_id, for_operator)

    @route("GET", "/v1/reports/games", GAMES)
    def list_reportable_games(self, user: User, query: GamesQuery) -> ReportableGames:
        """An account's running game, if the caller can see it, and their last games together."""
        return ReportableGames(self._evidence.recent_games(user, query.user_id))

    @route("GET", "/v1/admin/reports", ADMIN, credential="admin", role="moderator")
    def list_reports(self, user: User | None, query: ReportQuery) -> ReportPage:
        """Newest first. Nobody gets those about themselves, nor a moderator those about staff."""
        rows = ReportRow.select().where(self._within_reach(user))
        if query.status != "all":
            rows = rows.where(ReportRow.resolved_at.is_null(query.status == "open"))
        if query.user_id:
            rows = rows.where(ReportRow.user_id == query.user_id)
        if query.before:
            rows = rows.where(ReportRow.id < query.before)
        rows = rows.order_by(ReportRow.id.desc()).limit(query.limit)
        reports = [Report.of(row) for row in rows.execute(self._host.database)]
        named = (id_ for r in reports for id_ in (r.reporter_id, r.user_id, r.resolver_id))
        theirs = ReportRow.user_id.in_(self._beyond_staff()), ReportRow.resolved_at.is_null()
        unread = ReportRow.select().where(*theirs).count(self._host.database)
        return ReportPage(reports, partial_users(self._host, *named), unread)

    @route(
        "POST",
        "/v1/admin/reports/{report_id}/resolve",
        ADMIN,
        credential="admin",
        role="moderator",
        errors=[UNKNOWN_REPORT],
    )
    def resolve_report(self, user: User | None, report_id: Snowflake, body: Resolution) -> None:
        """Close a report, perhaps with a note for other staff."""
        self.resolve(user, report_id, body.note)

    def resolve(self, actor: Actor, report_id: str, note: str) -> None:
        database, row = self._host.database, ReportRow
        user = actor if isinstance(actor, User) else None
        change = row.update(
            resolved_at=self._host.clock.now(),
            resolver_id=user.id if user else actor or KEY,
            note=note,
        ).where(row.id == report_id, row.resolved_at.is_null(), self._within_reach(user))
        with database.atomic():
            changed = list(database.execute(change.returning(row.user_id)))
            if not changed:
                raise UNKNOWN_REPORT()
            self._audit.record(actor, "report_resolved", changed[0][0], report_id=report_id)

    def of_account(self, user_id: str) -> Iterator[dict[str, Any]]:
        """For an export: those that it sent. One about it would give away who sent that."""
        rows = ReportRow.select().where(ReportRow.reporter_id == user_id)
        own = ("id", "user_id", "reason", "game_id", "created_at", "resolved_at")
        reports = map(Report.of, read_in_slices(self._host, rows, ReportRow.id))
        return ({field: getattr(report, field) for field in own} for report in reports)

    def is_reported(self, user_id: str, reader: User | None) -> bool:
        """Whether one of the staff, or with None the key, can read a report about an account."""
        about = ReportRow.select().where(ReportRow.user_id == user_id, self._within_reach(reader))
        return bool(about.exists(self._host.database))

    def any_open_naming(self, user_id: str) -> bool:
        row = ReportRow
        theirs = row.select().where((row.user_id == user_id) | (row.reporter_id == user_id))
        return bool(theirs.where(row.resolved_at.is_null()).exists(self._host.database))

    def forget(self, user_id: str) -> None:
        """Open reports stay, so that deleting an account hides nothing from staff."""
        host, row = self._host, ReportRow
        in_slices(host, row.update(reporter_id=None), row.reporter_id == user_id)
        in_slices(host, row.delete(), (row.user_id == user_id) & row.resolved_at.is_null(False))

    def prune(self) -> None:
        old = ReportRow.resolved_at < self._host.clock.now() - RESOLVED_KEPT_MS
        in_slices(self._host, ReportRow.delete(), old)

    def _beyond_staff(self) -> list[str]:
        """The staff who have no other admin to judge them."""
        roles = self._staff.roles()
        admins = {id_ for id_, role in roles.items() if role == "admin"}
        return [id_ for id_ in roles if not admins - {id_}]

    def _within_reach(self, actor: User | None) -> Any:
        if actor is None:
            return ReportRow.user_id.not_in([])
        roles = self._staff.roles()
        return ReportRow.user_id.not_in(
            [actor.id] if roles.get(actor.id) == "admin" else list(roles)
        )
