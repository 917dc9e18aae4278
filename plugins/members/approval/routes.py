"""A newcomer's own request, and the staff's queue."""

from typing import Any

from oyunhane.kernel import (
    ADMIN,
    Bucket,
    ErrorCode,
    Host,
    Snowflake,
    User,
    invalid,
    is_blank,
    route,
    timestamp,
)
from oyunhane.plugins.kits.rows import stored_id
from oyunhane.plugins.members.approval.door import Door
from oyunhane.plugins.members.approval.models import JoinRequestRow as Row
from oyunhane.plugins.members.approval.wire import (
    Introduction,
    JoinRequest,
    JoinRequestQuery,
    JoinRequests,
    OwnJoinRequest,
)
from oyunhane.plugins.members.part import Part

UNKNOWN_REQUEST = ErrorCode(404, "UNKNOWN_JOIN_REQUEST", "This account has not asked to join.")
DECIDED = ErrorCode(409, "JOIN_REQUEST_DECIDED", "The staff have answered this request already.")

OWN = "/v1/users/@me/join-request"
ONE = "/v1/admin/join-requests/{user_id}"
STAFF: dict[str, Any] = {"credential": "admin", "role": "moderator"}


class JoinRoutes(Part):
    def __init__(self, host: Host, door: Door) -> None:
        self._host = host
        self._door = door

    @route("GET", OWN, Bucket("members:request:read", 60, 60))
    def get_own_join_request(self, user: User) -> OwnJoinRequest:
        """Whether the caller waits, was admitted or was refused."""
        state, row = self._door.state_of(user.id), self._door.row_of(user.id)
        return OwnJoinRequest(state, row.about if row else "")

    @route("PUT", OWN, Bucket("members:request:write", 10, 60), errors=[DECIDED])
    def introduce_me(self, user: User, body: Introduction) -> OwnJoinRequest:
        """Tell the staff who you are, while you wait."""
        if is_blank(body.about):
            raise invalid("about", "Expected at least one visible character")
        waiting = Row.user_id == int(user.id), Row.state == "waiting"
        if not Row.update(about=body.about).where(*waiting).execute(self._host.database):
            raise DECIDED()
        self._door.news.queue_changed()
        return OwnJoinRequest("waiting", body.about)

    @route("GET", "/v1/admin/join-requests", ADMIN, **STAFF)
    def list_join_requests(self, user: User | None, query: JoinRequestQuery) -> JoinRequests:
        """Those who wait, or were admitted or refused, each with who invited them."""
        rows = Row.select().where(Row.user_id > stored_id(query.after or "0"))
        if query.state != "any":
            rows = rows.where(Row.state == query.state)
        if query.user_id:
            rows = rows.where(Row.user_id == stored_id(query.user_id))
        if query.inviter_id:
            rows = rows.where(Row.inviter_id == query.inviter_id)
        page = rows.order_by(Row.user_id).limit(query.limit).execute(self._host.database)
        return JoinRequests(self._described(user, list(page)), self._door.news.length().waiting)

    @route("POST", f"{ONE}/admit", ADMIN, errors=[UNKNOWN_REQUEST], **STAFF)
    def admit_newcomer(self, user: User | None, user_id: Snowflake) -> JoinRequest:
        """Let someone in, even after a refusal. They join the room that they were invited to."""
        self._door.decide(user, user_id, "admitted")
        return self._one(user, user_id)

    @route("POST", f"{ONE}/refuse", ADMIN, errors=[UNKNOWN_REQUEST, DECIDED], **STAFF)
    def refuse_newcomer(self, user: User | None, user_id: Snowflake) -> JoinRequest:
        """Turn someone away. Their account is deleted after 30 days."""
        self._door.decide(user, user_id, "refused")
        request = self._one(user, user_id)
        if request.state == "admitted":
            raise DECIDED("This account was admitted already. Suspend or delete it instead.")
        return request

    def _one(self, reader: User | None, user_id: str) -> JoinRequest:
        row = self._door.row_of(user_id)
        found = self._described(reader, [row] if row else [])
        if not found:
            raise UNKNOWN_REQUEST()
        return found[0]

    def _described(self, reader: User | None, rows: list[Any]) -> list[JoinRequest]:
        ids = {str(id_) for row in rows for id_ in (row.user_id, row.inviter_id) if id_}
        users = self._host.accounts.get_many(ids)
        sees_emails = reader is None or self._door.news.roles().get(reader.id) == "admin"
        return [
            JoinRequest(
                user.partial(),
                user.email if sees_emails else None,
                row.state,
                timestamp(row.since),
                row.about,
                users[row.inviter_id].partial() if row.inviter_id in users else None,
            )
            for row in rows
            if (user := users.get(str(row.user_id)))
        ]
