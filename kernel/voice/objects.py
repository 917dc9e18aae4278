"""Voice states and tables as clients see them."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import UNSET, Meta, Raw, Struct, UnsetType
from msgspec.structs import asdict

from oyunhane.kernel.contract.bots import Level
from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.contract.documented import GameView, documented_as
from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.options import NO_TERMS, Terms
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.decoding import Snowflake, matching
from oyunhane.kernel.guilds.objects import MemberObject
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.table import Player, Status
from oyunhane.kernel.voice.table_data import host_of

VENUE = "voice"

Slot = Annotated[str, matching("T[0-9]{2}", "a slot such as T01")]
ConnectionId = Annotated[str, Meta(min_length=1, max_length=64)]
Version = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
Nonce = Annotated[str, Meta(max_length=64)] | Version


class Location(NamedTuple):
    """Where a voice table is. As text, a guild's or a channel's tables share a prefix."""

    guild_id: str
    channel_id: str
    slot: str

    def __str__(self) -> str:
        return "/".join(self)

    @classmethod
    def parse(cls, location: str) -> "Location":
        return cls(*location.split("/"))


class VoiceRequest(Struct):
    """A null channel leaves: one connection if it is named, or else all of this socket's.

    A channel alone opens a connection. With a `connection_id` it updates or moves that one, which
    then belongs to this socket. A player can return to their table past the `user_limit`.
    """

    guild_id: Snowflake | None = None
    channel_id: Snowflake | None = None
    connection_id: ConnectionId | None = None
    self_mute: bool = False
    self_deaf: bool = False


class VoiceServer(Struct):
    """The server carries no audio, so there is no token and no endpoint."""

    guild_id: str
    channel_id: str
    connection_id: str
    token: None = None
    endpoint: None = None


class VoiceState(Struct):
    """A null channel means that the connection has left."""

    guild_id: str
    channel_id: str | None
    user_id: str
    connection_id: str
    member: MemberObject | None
    self_mute: bool
    self_deaf: bool
    seat: str | None


class PlayerObject(Struct, omit_defaults=True):
    """`automatic` means that a bot stands in for this person. Only a `bot` has a `level`.

    `removed` means that they were put out of the room, at a table that was opened with terms.
    """

    position: int
    user_id: str
    connected: bool
    timeouts: int
    bot: bool = False
    automatic: bool = False
    out: bool = False
    level: Level | None = None
    removed: bool = False

    @classmethod
    def of(cls, p: Player) -> "PlayerObject":
        stand_in, level = p.automatic and not p.bot, p.level if p.bot else None
        standing = p.connected, p.timeouts, p.bot, stand_in, p.out > 0
        return cls(p.position, p.id, *standing, level, p.removed)


class Summary(Terms, frozen=True, omit_defaults=True):
    """What everyone may know of a table, with the terms that it was opened with.

    `version` is one higher after each change, and spectators are no change. A new table's is 0, or
    one above the ended table that it replaces. `draw_offer` and `takeback_offer` are the position
    whose offer stands. Only a table that is casual or has `reserved` has a `host`.
    """

    slot: str
    game: str
    speed: Speed
    status: Status
    players: list[PlayerObject]
    spectator_count: int
    version: int
    result: Result | None
    ranked: bool = False
    held: bool = False
    paused: bool = False
    draw_offer: int | None = None
    takeback_offer: int | None = None
    host: str | None = None
    sides: tuple[tuple[int, ...], ...] = ()
    labels: dict[str, str] = {}

    @classmethod
    def of(cls, snapshot: Snapshot, spectator_count: int) -> "Summary":
        table = snapshot.table
        return cls(
            table.location.rpartition("/")[2],
            table.kind,
            table.speed,
            table.status,
            list(map(PlayerObject.of, table.players)),
            spectator_count,
            table.version,
            table.result and table.result.public(),
            table.ranked,
            table.held_at is not None,
            table.paused_at is not None,
            table.draw_offer,
            table.takeback_offer,
            table.venue_data and host_of(table),
            snapshot.rules.sides if snapshot.rules else (),
            table.labels,
            **({} if table.terms == NO_TERMS else asdict(table.terms)),
        )


class TableView(Struct):
    """`game_view` and `game_id` are null in a lobby. `events` are those of the latest change."""

    summary: Annotated[Any, documented_as(Summary)]
    game_view: Annotated[Any, documented_as(GameView | None)]
    viewer_position: int | None
    spectating: bool
    game_id: str | None
    events: tuple[Event, ...]

    @classmethod
    def of(cls, snapshot: Snapshot, user_id: str, watchers: Sequence[str]) -> "TableView":
        player = snapshot.table.player(user_id)
        summary = Summary.of(snapshot, len(watchers))
        return cls.at(snapshot, summary, player.position if player else None, user_id in watchers)

    @classmethod
    def at(
        cls, snapshot: Snapshot, summary: Summary | Raw, position: int | None, spectating: bool
    ) -> "TableView":
        table, view = snapshot.table, Raw(snapshot.json(position))
        game_id = table.play.id if table.play else None
        return cls(summary, view, position, spectating, game_id, table.events)


class SummaryUpdate(Struct):
    """For everyone connected to the channel. A null summary means that the table has gone.

    It is sent when a table opens, or changes its status, its pause, its reservations, or who plays
    and is present. An ordinary move sends none.
    """

    guild_id: str
    channel_id: str
    slot: str
    summary: Summary | None


class TableUpdate(Struct):
    """For players, subscribed spectators, and whoever just left the lobby, in version order."""

    channel_id: str
    guild_id: str
    slot: str
    view: TableView
    nonce: Nonce | UnsetType = UNSET
