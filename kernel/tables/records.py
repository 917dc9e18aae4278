"""What is kept of a finished game."""

from collections.abc import Callable

from msgspec import Raw, Struct

from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.contract.options import NO_TERMS, Terms
from oyunhane.kernel.contract.results import Result, Standing
from oyunhane.kernel.logs import log
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Play, Player, Table


class RecordedPlayer(Struct, frozen=True, omit_defaults=True):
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


class GameRecord(Struct, frozen=True, omit_defaults=True):
    """`ended_by` is the position that resigned, forfeited or lost on time.

    `labels` are the table's and the venue's: voice gives `guild_id`, `channel_id` and `slot`.
    `settings` is the game's settings there and `options` all of its options, as JSON. Records from
    0.1.0 have neither. `absent` has the accounts that a position was reserved for, and never sat.
    A record that is not `started` is of a lobby, has its table's ID, and goes to consumers alone.
    `standing` is there if the game was `ended_by` someone, and extends `WithStanding`.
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
    absent: tuple[str, ...] = ()
    started: bool = True
    standing: Standing | None = None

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


def record_of(table: Table, ended_by: int | None, step: Step) -> GameRecord:
    play, result = table.play or Play(table.id, step.now), table.result
    assert result
    return GameRecord(
        id=play.id,
        venue=table.venue,
        labels={**table.labels, **step.venue.labels(table)},
        kind=table.kind,
        speed=table.speed,
        ranked=table.ranked,
        started_at=play.started_at,
        ended_at=step.now,
        result=result,
        ended_by=ended_by,
        players=tuple(_recorded(player, result, len(table.players)) for player in table.players),
        settings=table.settings,
        terms=table.terms,
        options=table.options,
        sides=step.rules.sides if step.rules else (),
        absent=table.awaited,
        started=table.play is not None,
        standing=_standing(table, step) if table.play and ended_by else None,
    )


def _standing(table: Table, step: Step) -> Standing | None:
    if not (step.rules and step.rules.scorer):
        return None
    try:
        return step.rules.scorer.standing(table.state)
    except Exception:  # A player must be able to leave, whatever the game does.
        log.exception("a table ends with no standing table=%s game=%s", table.id, table.kind)
        return None


def _recorded(player: Player, result: Result, last_place: int) -> RecordedPlayer:
    position, place = player.position, result.place_of(player.position)
    if player.replaces:
        person = player.replaces
        return RecordedPlayer(position, person, False, last_place, player.turns, replaced=True)
    return RecordedPlayer(position, player.id, player.bot, place, player.turns, player.out > 0)


class Consumer(Struct, frozen=True):
    """Takes each finished game once, oldest first, whatever crashes and however many nodes run.

    `take` runs in the transaction that marks the record as taken, so it writes to the database and
    does nothing else. It may return a function to call after the commit. If it raises, the record
    is offered again a minute later, and the others go on.

    With `ranked` it gets only ranked games. With a `label` it gets only the tables that have one
    of that name, and their lobbies that never started too. When it is first seen, it also gets the
    stored games that ended from the time that `since` returns.
    """

    name: str
    take: Callable[[GameRecord], Callable[[], object] | None]
    ranked: bool = False
    label: str | None = None
    since: Callable[[], int] | None = None
