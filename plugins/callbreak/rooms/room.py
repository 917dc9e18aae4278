"""The data that is stored with a room's table, and queries on a room.

A room's code is the key of its table in the venue. The first letter tells the kind of room, so the
store can list the public ones.
"""

from random import Random

from msgspec import Struct

from oyunhane.kernel import ErrorCode, Player, Table
from oyunhane.plugins.callbreak.cards import SEATS

VENUE = "callbreak"
FOUNDERS = "FNDRS"
PUBLIC = "Q"
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"

REFUSED = ErrorCode(409, "CALLBREAK_REFUSED", "That cannot be done now")
NO_SPACE = ErrorCode(409, "CALLBREAK_NO_SPACE", "That room is full or already playing")
STALE = ErrorCode(409, "CALLBREAK_STALE", "That seq is not the current one")
NO_ROOM = ErrorCode(404, "CALLBREAK_NO_ROOM", "You are not in a room")

# The names of deadlines. The last is followed by a player's ID.
AUTO_START = "start"
EMPTY = "empty"
OFFER = "offer "


class Member(Struct, frozen=True):
    """A human in a room, at a seat or on the bench."""

    id: str
    name: str
    avatar: int


class Roster(Struct, frozen=True, rename={"members": "guests"}):
    """`members` is ordered longest seated first, and is stored as `guests`.

    `earlier_seq` is the `seq` that the room's earlier games reached. `hellos` counts reconnections,
    so that each one makes a new version. A concurrent write that saw the player as absent then
    fails its version check and runs again. `lineup` has who sat where as the last game ended, with
    None for a bot.
    """

    members: tuple[Member, ...] = ()
    earlier_seq: int = 0
    hellos: int = 0
    lineup: tuple[Member | None, ...] = ()


def new_code(rng: Random, *, public: bool) -> str:
    private = [letter for letter in CODE_LETTERS if letter not in (PUBLIC, FOUNDERS[0])]
    return (PUBLIC if public else rng.choice(private)) + "".join(rng.choices(CODE_LETTERS, k=4))


def is_public(table: Table) -> bool:
    return table.location.startswith(PUBLIC)


def is_private(table: Table) -> bool:
    return not is_public(table) and table.location != FOUNDERS


def keeps_seats(table: Table) -> bool:
    """A private lobby waits for a host who is away passing on its link, and for their friends."""
    return is_private(table) and table.status == "lobby"


def members(table: Table) -> tuple[Member, ...]:
    roster: Roster = table.venue_data
    return roster.members


def member_of(table: Table, player_id: str) -> Member | None:
    return next((member for member in members(table) if member.id == player_id), None)


def lineup(table: Table) -> tuple[Member | None, ...]:
    """The human in each seat."""
    players = (table.at(seat + 1) for seat in SEATS)
    return tuple(member_of(table, player.id) if player else None for player in players)


def bench(table: Table) -> list[Member]:
    return [member for member in members(table) if not table.player(member.id)]


def host_player(table: Table) -> Player | None:
    """The longest-seated human, skipping any for whom the bot plays while others remain."""
    seated = filter(None, (table.player(member.id) for member in members(table)))
    return min(seated, key=lambda player: player.automatic, default=None)


def has_offer(table: Table, player_id: str) -> bool:
    return OFFER + player_id in table.deadlines


def is_bound_to(table: Table, player_id: str) -> bool:
    """Whether a member has to leave this room before they enter another."""
    return table.status != "ended" and not has_offer(table, player_id)


def seq(table: Table) -> int:
    """A state that the installed plugin cannot read is plain JSON data, and adds nothing."""
    latest: int = table.venue_data.earlier_seq + getattr(table.state, "seq", 0)
    return latest
