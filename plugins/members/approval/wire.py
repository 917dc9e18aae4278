"""What the routes of requests to join take and give."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from oyunhane.kernel import PartialUser, Snowflake, matching
from oyunhane.plugins.members.approval.models import State

QUEUE_UPDATE = "JOIN_REQUESTS_UPDATE"


class Introduction(Struct):
    about: Annotated[
        str, matching(r"[^\x00-\x1f\x7f-\x9f]{1,300}", "1 to 300 characters on one line")
    ]


class OwnJoinRequest(Struct):
    """An account that never had to ask is `admitted`."""

    state: State
    about: str


class JoinRequest(Struct):
    """`since` is when it came to this state. Only an admin is given `email`."""

    user: PartialUser
    email: str | None
    state: State
    since: str
    about: str
    inviter: PartialUser | None


class JoinRequestQuery(Struct):
    """Oldest account first. For the next page, give the last ID as `after`."""

    state: State | Literal["any"] = "waiting"
    user_id: Snowflake | None = None
    inviter_id: Snowflake | None = None
    after: Snowflake | None = None
    limit: Annotated[int, Meta(ge=1, le=100)] = 50


class JoinRequests(Struct):
    """`waiting` is the length of the whole queue."""

    requests: list[JoinRequest]
    waiting: int


class QueueLength(Struct):
    waiting: int
