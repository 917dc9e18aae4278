"""What the voice venue stores with a table that is casual or has reserved positions."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel.contract.options import Terms
from oyunhane.kernel.guilds.guild import Channel
from oyunhane.kernel.tables.table import Table

CASUAL_LOBBY_MS = 7_200_000

Unfilled = Literal["cancel", "forfeit", "bot"]


class TableData(Struct, frozen=True, omit_defaults=True):
    """`seniority` has its people in the order that they sat. The `removed` may not sit again.

    A table that `may_stand_empty` was opened by a plugin, and no player can change its line-up.
    """

    lobby_ms: int = 600_000
    pause_ms: int = 1_800_000
    has_host: bool = False
    may_stand_empty: bool = False
    seniority: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    unfilled: Unfilled = "cancel"


PLAIN = TableData()


def data_for(terms: Terms, channel: Channel) -> TableData | None:
    """The data of a table that a player opens. A plain table stores none."""
    data = TableData(has_host=bool(terms.casual) or terms.reserved is not None)
    data = limited_by(channel, replace(data, lobby_ms=CASUAL_LOBBY_MS) if terms.casual else data)
    return None if data == PLAIN else data


def limited_by(channel: Channel, data: TableData) -> TableData:
    lobby_ms = min(data.lobby_ms, channel.lobby_ms or data.lobby_ms)
    pause_ms = min(data.pause_ms, channel.pause_ms or data.pause_ms)
    return replace(data, lobby_ms=lobby_ms, pause_ms=pause_ms)


def data_of(table: Table) -> TableData:
    return table.venue_data or PLAIN


def host_of(table: Table) -> str | None:
    """The ID of whoever has sat longest, at a table that has a host."""
    return next(filter(table.player, data_of(table).seniority), None)
