"""What is kept of a finished game."""

from msgspec import Raw, Struct

from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.tables.step import HistoryEntry


class RecordedPlayer(Struct, frozen=True):
    """`place` counts from 1, and is None in a canceled game. `turns` counts those completed."""

    position: int
    id: str
    bot: bool
    place: int | None
    turns: int


class GameRecord(Struct, frozen=True):
    """`ended_by` is the position that resigned, forfeited or lost on time.

    `labels` are the venue's: voice gives `guild_id`, `channel_id` and `slot`. `settings` is the
    game's settings at that table, as JSON. Records from version 0.1.0 have none.
    """

    id: str
    venue: str
    labels: dict[str, str]
    kind: str
    speed: Speed
    ranked: bool
    started_at: int
    ended_at: int
    result: Result
    ended_by: int | None
    players: tuple[RecordedPlayer, ...]
    settings: str | None = None


class Frame(Struct, frozen=True):
    """What a spectator saw at one moment of a game, and which position brought it about."""

    at: int
    position: int | None
    view: Raw


def record_of(end: HistoryEntry, labels: dict[str, str], now: int) -> GameRecord:
    table = end.table
    play, result = table.play, table.result
    assert play and result
    return GameRecord(
        id=play.id,
        venue=table.venue,
        labels=labels,
        kind=table.kind,
        speed=table.speed,
        ranked=table.ranked,
        started_at=play.started_at,
        ended_at=now,
        result=result,
        ended_by=end.ended_by,
        players=tuple(
            RecordedPlayer(p.position, p.id, p.bot, result.place_of(p.position), p.turns)
            for p in table.players
        ),
        settings=table.settings,
    )
