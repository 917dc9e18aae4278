"""What is kept of a finished game."""

from msgspec import Raw, Struct

from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.contract.options import NO_TERMS, Terms
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.tables.step import HistoryEntry, Step
from oyunhane.kernel.tables.table import Player


class RecordedPlayer(Struct, frozen=True):
    """`place` counts from 1, and is None in a canceled game. `turns` counts those completed.

    A player who was `out` before the end keeps their place. One who was `replaced` by a bot has the
    last, however the bot did, and even if the game was then canceled.
    """

    position: int
    id: str
    bot: bool
    place: int | None
    turns: int
    out: bool = False
    replaced: bool = False


class GameRecord(Struct, frozen=True):
    """`ended_by` is the position that resigned, forfeited or lost on time.

    `labels` are the venue's: voice gives `guild_id`, `channel_id` and `slot`. `settings` is the
    game's settings at that table and `options` all of its options, as JSON. Records from version
    0.1.0 have neither.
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
    terms: Terms = NO_TERMS
    options: str | None = None
    sides: tuple[tuple[int, ...], ...] = ()

    @property
    def people(self) -> list[str]:
        """The IDs of the players who are not bots."""
        return [player.id for player in self.players if not player.bot]


class Frame(Struct, frozen=True):
    """What a spectator saw at one moment of a game, and which position brought it about.

    `number` counts from 1. `view` and the array of `events` are JSON.
    """

    at: int
    position: int | None
    view: Raw
    number: int
    events: Raw


def record_of(end: HistoryEntry, step: Step) -> GameRecord:
    table = end.table
    play, result = table.play, table.result
    assert play and result
    return GameRecord(
        id=play.id,
        venue=table.venue,
        labels=step.venue.labels(table),
        kind=table.kind,
        speed=table.speed,
        ranked=table.ranked,
        started_at=play.started_at,
        ended_at=step.now,
        result=result,
        ended_by=end.ended_by,
        players=tuple(_recorded(player, result, len(table.players)) for player in table.players),
        settings=table.settings,
        terms=table.terms,
        options=table.options,
        sides=step.rules.sides if step.rules else (),
    )


def _recorded(player: Player, result: Result, last_place: int) -> RecordedPlayer:
    position, place = player.position, result.place_of(player.position)
    if player.replaces:
        person = player.replaces
        return RecordedPlayer(position, person, False, last_place, player.turns, replaced=True)
    return RecordedPlayer(position, player.id, player.bot, place, player.turns, player.out > 0)
