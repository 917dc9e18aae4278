"""What clients send and get."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from oyunhane.kernel import PartialUser, Snowflake, Summary, TableRequest, invalid, matching

MATCH_FOUND = "MATCH_FOUND"
QUEUE_UPDATE = "QUEUE_UPDATE"

Reason = Literal["joined", "returned", "left", "disconnected", "seated", "no_show", "refused"]
# It is the same for all who wait on the same terms.
WaitId = Annotated[str, matching("[0-9a-f]{24}", "the ID of a wait")]


class QueueRequest(TableRequest, omit_defaults=True):
    """After `bots_after` seconds, bots fill the positions that people have not.

    With `accept_bots` they do so as soon as all who wait have it.
    With `partner_id`, the account waits for that one to name it in turn, and then plays with it.
    With `also`, the entry is added to the account's others.
    With `keep_place`, the entry outlasts the account's last socket by five minutes, unmatched.
    """

    bots_after: Annotated[float, Meta(ge=0, le=3600)] | None = None
    accept_bots: bool = False
    partner_id: Snowflake | None = None
    also: bool = False
    keep_place: bool = False
    reserved: None = None

    def __post_init__(self) -> None:
        if self.ranked and self.bots_after is not None:
            raise invalid("bots_after", "A ranked table has no bots")
        if self.ranked and self.accept_bots:
            raise invalid("accept_bots", "A ranked table has no bots")


class OwnEntry(Struct):
    id: WaitId
    request: QueueRequest
    since: str


class QueueUpdate(Struct, omit_defaults=True):
    """A null `entry` means that the account no longer waits, and `others` are its other entries.

    `error` says why one was refused.
    """

    entry: OwnEntry | None
    reason: Reason
    others: list[OwnEntry] = []
    error: dict[str, Any] | None = None


class MatchFound(Struct):
    """At `expires_at` the lobby ends, unless everyone has sat down."""

    guild_id: str
    channel_id: str
    slot: str
    position: int
    expires_at: str


class Hall(Struct):
    """`online` counts the accounts in its voice channel, and `tables` are the open ones."""

    guild_id: str
    channel_id: str
    name: str
    online: int
    tables: list[Summary]


class HallList(Struct):
    halls: list[Hall]


class Waiting(Struct):
    """People in the queue who asked for the same terms, for a table of `seats`.

    `agreed` counts those with `accept_bots`.
    """

    id: WaitId
    request: QueueRequest
    count: int
    seats: int
    agreed: int


class EntryStatus(OwnEntry):
    """`waiting` is null while the entry lacks its partner. With `has_pairs`, it could name one."""

    waiting: Waiting | None
    has_pairs: bool


class PartnerInvitation(Struct):
    """A friend who waits for the reader. To accept, send `request`, which names them."""

    user: PartialUser
    request: QueueRequest


class QueueStatus(Struct):
    entries: list[EntryStatus]
    invitations: list[PartnerInvitation]


class Overview(HallList):
    """Only some of the tables. `people` are a few of those in the halls, and `users` names all."""

    people: list[str]
    waiting: list[Waiting]
    users: dict[str, PartialUser]
