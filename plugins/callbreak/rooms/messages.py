"""Every message of the socket. The docstrings go into the AsyncAPI document."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from oyunhane.kernel import is_blank
from oyunhane.plugins.callbreak.state import Phase
from oyunhane.plugins.callbreak.wire import PlayerView
from oyunhane.plugins.kits.cards import Card

VERSION = 1
MAX_NAME_LENGTH = 20

Name = Annotated[str, Meta(description=f"1 to {MAX_NAME_LENGTH} characters, once trimmed.")]
Avatar = Annotated[int, Meta(ge=0, le=255)]


class Message(Struct, frozen=True, tag_field="t", rename="camel"):
    pass


class _Named(Message, frozen=True):
    name: Name

    def __post_init__(self) -> None:
        force_setattr(self, "name", self.name.strip())
        if not 1 <= len(self.name) <= MAX_NAME_LENGTH:
            raise ValueError(f"A name has 1 to {MAX_NAME_LENGTH} characters")
        if is_blank(self.name):
            raise ValueError("A name needs at least one visible character")


class Hello(_Named, frozen=True, tag="hello"):
    """Opens every connection, with `v` set to 1. A known token gets its seat back.

    An unknown token gets a new identity. Each `hello` sets your name and avatar, except a founder's
    name. `clientId` is ignored.
    """

    v: int
    token: str | None = None
    avatar: Avatar = 0
    client_id: Any = None


class Quick(Message, frozen=True, tag="quick"):
    """Sit down with strangers, in the fullest public lobby or a new one."""


class Create(Message, frozen=True, tag="create"):
    """Become the host of a new private room."""


class Join(Message, frozen=True, tag="join"):
    """Sit down in the room with this code or link. Case and surrounding spaces do not matter.

    With `leave`, you give up the room that you are in, but only once this one has space for you.
    """

    code: str
    leave: bool = False


class Founders(_Named, frozen=True, tag="founders"):
    """Enter the Founders lobby under this name. Wrong passwords are limited."""

    password: str


class SitOut(Message, frozen=True, tag="sitOut"):
    """Give up a Founders seat for the bench, while no game runs."""


class SitIn(Message, frozen=True, tag="sitIn"):
    """Leave the Founders bench for a seat, while no game runs."""


class Start(Message, frozen=True, tag="start"):
    """Deal at once, with a bot in each empty seat. In a private room, only its host can."""


class Bid(Message, frozen=True, tag="bid"):
    """Bid how many tricks you will take. `seq` is that of the latest `state`."""

    bid: int
    seq: int


class Play(Message, frozen=True, tag="play"):
    """Play one of your view's `legal` cards. `seq` is that of the latest `state`."""

    card: Card
    seq: int


class Ready(Message, frozen=True, tag="ready"):
    """Between rounds, say that you are ready for the next one."""


class Again(Message, frozen=True, tag="again"):
    """From the host of a finished room: deal another game to the same seats."""


class Leave(Message, frozen=True, tag="leave"):
    """Leave. In a game the bot plays for you, and `rejoin` offers the seat back for a while."""


class Rejoin(Message, frozen=True, tag="rejoin"):
    """Accept the open offer."""


class Ping(Message, frozen=True, tag="ping"):
    """Ask for a `pong`."""


EntryRequest = Quick | Create | Join | Founders
Move = Bid | Play | Ready
RoomMessage = Move | SitOut | SitIn | Start | Again | Leave | Rejoin
ClientMessage = Hello | Ping | EntryRequest | RoomMessage


class Seat(Struct, frozen=True, rename="camel"):
    name: str
    avatar: Avatar
    kind: Literal["human", "bot"]
    connected: bool
    bot_controlled: bool


class LastGame(Struct, frozen=True):
    """Who sat where as the game ended. `you` is null if your seat was not yours then."""

    seats: list[Seat]
    you: int | None


class RoomInfo(Struct, frozen=True, rename="camel", omit_defaults=True):
    """Only the Founders lobby has a `bench`, and `you` is null for those on it.

    `lastGame` is there only in a finished room in which a seat has changed hands since the game.
    """

    code: str
    is_public: bool
    status: Literal["lobby", "playing", "finished"]
    host_seat: int | None
    you: int | None
    seats: list[Seat | None]
    auto_start_ms: int | None
    founders: bool
    bench: list[Seat] | None
    last_game: LastGame | None = None


class Offer(Struct, frozen=True):
    code: str
    ms: int


class Progress(Struct, frozen=True):
    round: int
    phase: Phase
    turn: int | None
    bids: tuple[int | None, ...]
    tricks: list[int]
    totals: list[float]


class Welcome(Message, frozen=True, tag="welcome"):
    """Answers `hello`, and a `room` always follows. Keep the token for your next `hello`."""

    token: str
    player_id: str


class Room(Message, frozen=True, tag="room"):
    """Your room, whenever it changes. Null if you are in none."""

    room: RoomInfo | None


class State(Message, frozen=True, tag="state", omit_defaults=True):
    """The game as your seat sees it. `seq` rises with each bid, card and deal.

    `missed` counts your turns that have run out since you last moved, and is there only if any has.
    """

    view: PlayerView
    turn_ms_left: int | None
    ready: tuple[bool, ...]
    next_round_ms: int | None
    seq: int
    missed: int = 0


class RejoinOffer(Message, frozen=True, tag="rejoin"):
    """How much longer the seat that you left is kept. Null once it is not."""

    offer: Offer | None


class Watch(Message, frozen=True, tag="watch"):
    """For the Founders bench: how the game stands, with no card. Null while none runs."""

    watch: Progress | None


class Error(Message, frozen=True, tag="error"):
    """Why a message was refused, in words for the player."""

    message: str


class Pong(Message, frozen=True, tag="pong"):
    """Answers `ping`. `online` counts the players connected to this server process."""

    online: int


SERVER_MESSAGES = (Welcome, Room, State, RejoinOffer, Watch, Error, Pong)
