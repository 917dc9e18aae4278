"""What is stored with a room's table, and what can be read from the two together.

A room's code is its table's place. The first letter tells the kind of room, so the store can list
the public ones.
"""

from random import Random

from msgspec import Struct

from oyunhane.kernel import ErrorCode, Player, Table

VENUE = "callbreak"
FOUNDERS = "FNDRS"
PUBLIC = "Q"
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"

REFUSED = ErrorCode(409, "CALLBREAK_REFUSED", "That cannot be done now")
NO_SPACE = ErrorCode(409, "CALLBREAK_NO_SPACE", "That room is full or already playing")
STALE = ErrorCode(409, "CALLBREAK_STALE", "That seq is not the current one")
NO_ROOM = ErrorCode(404, "CALLBREAK_NO_ROOM", "You are not in a room")

# The names of deadlines. The last two are followed by a player's ID.
AUTO_START = "start"
EMPTY = "empty"
GRACE = "grace "
OFFER = "offer "


class Guest(Struct, frozen=True):
    id: str
    name: str
    avatar: int


class Roster(Struct, frozen=True):
    """`guests` has every human, longest seated first. Those with no position are on the bench.

    `earlier_seq` is what earlier games here used up. `hellos` makes every return a new version, so
    that a write which found that guest absent loses its race.
    """

    guests: tuple[Guest, ...] = ()
    earlier_seq: int = 0
    hellos: int = 0


def new_code(rng: Random, *, public: bool) -> str:
    private = [letter for letter in CODE_LETTERS if letter not in (PUBLIC, FOUNDERS[0])]
    return (PUBLIC if public else rng.choice(private)) + "".join(rng.choices(CODE_LETTERS, k=4))


def is_public(table: Table) -> bool:
    return table.place.startswith(PUBLIC)


def guests(table: Table) -> tuple[Guest, ...]:
    roster: Roster = table.room
    return roster.guests


def guest_of(table: Table, player_id: str) -> Guest | None:
    return next((guest for guest in guests(table) if guest.id == player_id), None)


def bench(table: Table) -> list[Guest]:
    return [guest for guest in guests(table) if not table.player(guest.id)]


def host(table: Table) -> Player | None:
    """While the bot plays for the host, the next in line stands in, so that nobody is stuck."""
    seated = filter(None, (table.player(guest.id) for guest in guests(table)))
    return min(seated, key=lambda player: player.automatic, default=None)


def has_offer(table: Table, player_id: str) -> bool:
    return OFFER + player_id in table.deadlines


def is_connected(table: Table, player_id: str) -> bool:
    player = table.player(player_id)
    return player.connected if player else GRACE + player_id not in table.deadlines


def seq(table: Table) -> int:
    latest: int = table.room.earlier_seq + (table.state.seq if table.state else 0)
    return latest
