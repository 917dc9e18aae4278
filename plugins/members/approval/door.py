"""Who waits, what they may do meanwhile, and how many may."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from oyunhane.kernel import ApiError, Bucket, ErrorCode, Host, Job, User, run_sql, timestamp
from oyunhane.kernel.guilds import InviteObject
from oyunhane.plugins.kits.rows import stored_id
from oyunhane.plugins.members.approval.models import JoinRequestRow as Row
from oyunhane.plugins.members.approval.models import State
from oyunhane.plugins.members.approval.news import StaffNews
from oyunhane.plugins.members.audit import audit
from oyunhane.plugins.members.part import Part

NOT_ADMITTED = ErrorCode(403, "NOT_ADMITTED", "The staff have not admitted this account.")
QUEUE_FULL = ErrorCode(403, "JOIN_QUEUE_FULL", "Too many people are waiting to join. Try later.")

ASK = Bucket("members:ask", 30, 86_400)
# Those with an invite are counted by inviter, so that strangers cannot crowd them out.
MAX_UNINVITED = 300
MAX_PER_INVITER = 50
KEPT_MS = 30 * 86_400_000
MAX_REMEMBERED = 100_000

WHILE_WAITING = frozenset(
    {
        "sign-in",
        "POST /v1/auth/logout",
        "GET /v1/users/@me",
        "GET /v1/users/@me/export",
        "GET /v1/users/@me/ways-in",
        "POST /v1/users/@me/delete",
        "GET /v1/users/@me/join-request",
        "PUT /v1/users/@me/join-request",
    }
)
_STATE = f"SELECT state FROM {Row._meta.table_name} WHERE user_id = ?"


class Door(Part):
    """Admission is never undone, so a node remembers who is in, and asks the store of the rest.

    Those who wait are held whatever `registration` has since become.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._inside: set[str] = set()
        self.news = StaffNews(host)

    def jobs(self) -> Iterable[Job]:
        return [Job(3600, self._prune, one_node=True)]

    def check_registration(self, address: str, invite: InviteObject | None) -> None:
        if self._host.registration == "approval":
            self._check_room(invite)
            self._host.limits.spend((ASK, address))

    def registering(self, user: User, invite: InviteObject | None) -> None:
        registration = self._host.registration
        if registration is True:
            return
        if waits := registration == "approval":
            self._check_room(invite)  # Others may have asked while the password was hashed.
        Row.insert(
            user_id=int(user.id),
            state="waiting" if waits else "admitted",
            since=user.created_at,
            inviter_id=invite.inviter_id if invite else None,
            invite_code=invite.code if invite and waits else None,
        ).execute(self._host.database)

    def registered(self) -> None:
        if self._host.registration == "approval":
            self.news.someone_asked()

    def check_access(self, user_id: str, action: str) -> None:
        if user_id in self._inside:
            return
        state = self.state_of(user_id)
        if state != "admitted" and action not in WHILE_WAITING:
            raise NOT_ADMITTED(state=state)

    def state_of(self, user_id: str) -> State:
        """A role admits, which is how the first admin of a site gets in."""
        found = run_sql(self._host.database, _STATE, int(user_id)).fetchall()
        state: State = found[0][0] if found else "admitted"
        if state != "admitted":
            if user_id not in self.news.roles():
                return state
            self.decide(None, user_id, "admitted", audited=False)
        if len(self._inside) >= MAX_REMEMBERED:
            self._inside.clear()
        self._inside.add(user_id)
        return "admitted"

    def row_of(self, user_id: str) -> Any:
        return Row.select().where(Row.user_id == stored_id(user_id)).first(self._host.database)

    def decide(
        self, actor: User | None, user_id: str, state: State, *, audited: bool = True
    ) -> None:
        """This changes nothing for someone who is in, or in that state already."""
        host = self._host
        undecided = Row.user_id == stored_id(user_id), Row.state.not_in(["admitted", state])
        change = Row.update(state=state, since=host.clock.now()).where(*undecided)
        with host.database.atomic():
            changed = list(host.database.execute(change.returning(Row.invite_code)))
            if audited:
                audit(host, actor, f"join_request_{state}" if changed else None, user_id)
        for (invite_code,) in changed:
            if invite_code and state == "admitted":
                with suppress(ApiError):  # It may have run out while they waited.
                    host.invites.accept(invite_code, user_id)
            self.news.queue_changed()

    def has_asked(self, user_id: str) -> bool:
        """A place that staff gave, or may yet give, is something to lose."""
        return self._host.registration == "approval" and self.row_of(user_id) is not None

    def export(self, user: User) -> dict[str, Any]:
        row = self.row_of(user.id)
        held = row and {
            "state": row.state,
            "since": timestamp(row.since),
            "about": row.about,
            "invited": row.inviter_id is not None,
        }
        return {"join_request": held}

    def forget(self, user_id: str) -> None:
        database = self._host.database
        invited = Row.update(inviter_id=None, invite_code=None).where(Row.inviter_id == user_id)
        invited.execute(database)
        gone = Row.delete().where(Row.user_id == int(user_id)).returning(Row.state)
        if ("waiting",) in list(database.execute(gone)):
            self.news.queue_changed()

    def _check_room(self, invite: InviteObject | None) -> None:
        same = Row.inviter_id == invite.inviter_id if invite else Row.inviter_id.is_null()
        waiting = Row.select().where(Row.state == "waiting", same).count(self._host.database)
        if waiting >= (MAX_PER_INVITER if invite else MAX_UNINVITED):
            raise QUEUE_FULL()

    def _prune(self) -> None:
        host = self._host
        old = Row.state.in_(["waiting", "refused"]), Row.since < host.clock.now() - KEPT_MS
        for user_id in map(str, list(Row.select(Row.user_id).where(*old).scalars(host.database))):
            if self.state_of(user_id) != "admitted":
                host.delete_account(user_id)
            host.clock.pause()
