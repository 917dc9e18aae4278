"""Ops and dispatches."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from oyunhane.kernel import ErrorCode, PartialUser, Snowflake, matching

JOIN, LEAVE, SIGNAL = 64, 65, 66
MAX_PEERS = 8

NOT_IN_VOICE = ErrorCode(400, "USER_NOT_IN_VOICE", "Join this voice channel first.")
NOT_ALLOWED = ErrorCode(403, "CALL_NOT_ALLOWED", "This call is not open to you.")
CALL_FULL = ErrorCode(409, "CALL_FULL", f"A call has room for {MAX_PEERS}.")
UNKNOWN_PEER = ErrorCode(404, "UNKNOWN_CALL_PEER", "That peer is not in a call with you.")

Slot = Annotated[str, matching("T[0-9]{2}")]
ClientId = Annotated[str, Meta(min_length=1, max_length=64)]


class JoinCall(Struct):
    """`client_id` is the client's own random name. With another, it joins as a new peer."""

    channel_id: Snowflake
    client_id: ClientId
    slot: Slot | None = None


class LeaveCall(Struct):
    client_id: ClientId


class CallSignal(Struct):
    """`peer_id` is the receiver in the op and the sender in the dispatch. `data` is SDP or ICE."""

    peer_id: Snowflake
    attempt: Annotated[int, Meta(ge=0, le=2**53)]
    type: Literal["offer", "answer", "candidate"]
    data: Annotated[str, Meta(max_length=3500)]


class CallPeer(Struct):
    peer_id: str
    user: PartialUser


class IceServer(Struct):
    urls: tuple[str, ...]
    username: str
    credential: str


class CallUpdate(Struct):
    """A call as one account may know it. `peer_id` is its own, or null once it is out.

    Updates can come out of order, and the highest `revision` is the latest. `apart` has the peers
    whom a ranked game has just taken away.
    """

    channel_id: str
    slot: str | None
    revision: int
    client_id: str
    peer_id: str | None
    peers: list[CallPeer]
    ice_servers: list[IceServer]
    relay_only: bool
    apart: list[PartialUser]


class CallQuery(Struct):
    """With a `slot`, that table's call is listed too, if the caller is at it."""

    slot: Slot | None = None


class CallMembers(Struct):
    """Who is in a call, for those who could join it or watch its table."""

    channel_id: str
    slot: str | None
    revision: int
    users: list[PartialUser]
