"""What clients send and get."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from oyunhane.kernel import PartialUser, Summary, TableRequest, invalid

MATCH_FOUND = "MATCH_FOUND"
QUEUE_UPDATE = "QUEUE_UPDATE"

Reason = Literal["joined", "returned", "left", "disconnected", "seated", "no_show", "refused"]


class QueueRequest(TableRequest, omit_defaults=True):
    """After `bots_after` seconds, bots fill the positions that people have not.

    With `keep_place`, the entry outlasts the account's last socket by five minutes, unmatched.
    """

    bots_after: Annotated[float, Meta(ge=0, le=3600)] | None = None
    keep_place: bool = False
    reserved: None = None

    def __post_init__(self) -> None:
        if self.ranked and self.bots_after is not None:
            raise invalid("bots_after", "A ranked table has no bots")


class OwnEntry(Struct):
    request: QueueRequest
    since: str


class QueueUpdate(Struct, omit_defaults=True):
    """A null `entry` means that the account no longer waits. `error` says why it was refused."""

    entry: OwnEntry | None
    reason: Reason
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
    """People in the queue who asked for the same terms, for a table of `seats`."""

    request: QueueRequest
    count: int
    seats: int


class Overview(HallList):
    """Only some of the tables. `people` are a few of those in the halls, and `users` names all."""

    people: list[str]
    waiting: list[Waiting]
    users: dict[str, PartialUser]
