"""What clients send and get."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from oyunhane.kernel import ErrorCode, PartialUser, Snowflake, Table, TableRequest

NOT_FRIENDS = ErrorCode(403, "NOT_FRIENDS", "Only friends can be challenged.")
UNKNOWN_CHALLENGE = ErrorCode(404, "UNKNOWN_CHALLENGE", "There is no such open challenge.")

State = Literal["friend", "incoming", "outgoing"]
Outcome = Literal["won", "drawn", "lost"]


class FriendTable(Struct, frozen=True):
    guild_id: str
    channel_id: str
    slot: str
    game: str
    status: str

    @classmethod
    def of(cls, table: Table) -> "FriendTable":
        guild_id, channel_id, slot = table.location.split("/")
        return cls(guild_id, channel_id, slot, table.kind, table.status)


class Entry(Struct, omit_defaults=True):
    """In a dispatch, a null `state` means that the entry has gone."""

    user: PartialUser
    state: State | None
    online: bool
    table: FriendTable | None = None


class FriendList(Struct):
    friends: list[Entry]


class RecentPlayers(Struct):
    users: list[PartialUser]


class NewChallenge(Struct):
    user_ids: Annotated[list[Snowflake], Meta(min_length=1, max_length=100)]
    table: TableRequest


class Chair(Struct):
    """A challenge, and the position that its table keeps for the reader."""

    id: str
    guild_id: str
    channel_id: str
    slot: str
    position: int


class Invitation(Chair):
    user: PartialUser
    game: str


class ClosedChallenge(Struct):
    """`user` is there for its maker, and is the one who declined."""

    id: str
    user: PartialUser | None = None


class Score(Struct):
    game: str
    won: int
    drawn: int
    lost: int


class Partner(Struct):
    user: PartialUser
    won: int
    played: int


class RecentGame(Struct):
    """`others` has those of its other people whom the reader may know of."""

    id: str
    game: str
    ended_at: str
    outcome: Outcome
    others: list[PartialUser]


class Profile(Struct):
    """Every score is from the side of `user`. `state` is their entry in the reader's list."""

    user: PartialUser
    state: State | None
    record: list[Score] = []
    against_you: list[Score] = []
    best_partner: Partner | None = None
    recent_games: list[RecentGame] = []


DISPATCHES = {
    "FRIEND_UPDATE": Entry,
    "CHALLENGE_CREATE": Invitation,
    "CHALLENGE_DELETE": ClosedChallenge,
}
