"""Voice states and tables as clients see them."""

from typing import Annotated, Any, NamedTuple

from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.decoding import Snowflake, matching
from oyunhane.kernel.guilds.objects import MemberObject
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.table import Status, Table

VENUE = "voice"

Slot = Annotated[str, matching("T[0-9]{2}")]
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
    """A null channel leaves: one connection if it is named, or else all of this socket's."""

    guild_id: Snowflake | None = None
    channel_id: Snowflake | None = None
    connection_id: ConnectionId | None = None
    self_mute: bool = False
    self_deaf: bool = False


class VoiceServer(Struct):
    """No audio is carried, so there is no token and no endpoint."""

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
    position: int
    user_id: str
    connected: bool
    timeouts: int
    bot: bool = False


class Summary(Struct, omit_defaults=True):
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

    @classmethod
    def of(cls, table: Table, spectator_count: int) -> "Summary":
        return cls(
            table.location.rpartition("/")[2],
            table.kind,
            table.speed,
            table.status,
            [PlayerObject(p.position, p.id, p.connected, p.timeouts, p.bot) for p in table.players],
            spectator_count,
            table.version,
            table.result and table.result.public(),
            table.ranked,
            table.held,
        )


class TableView(Struct):
    """`game_view` is the view of the table's game, or null in a lobby."""

    summary: Summary
    game_view: Any
    viewer_position: int | None
    spectating: bool

    @classmethod
    def of(cls, snapshot: Snapshot, user_id: str, watchers: tuple[str, ...]) -> "TableView":
        player = snapshot.table.player(user_id)
        position = player.position if player else None
        summary = Summary.of(snapshot.table, len(watchers))
        return cls(summary, Raw(snapshot.json(position)), position, user_id in watchers)


class TableUpdate(Struct):
    channel_id: str
    guild_id: str
    slot: str
    view: TableView
    nonce: Nonce | UnsetType = UNSET
