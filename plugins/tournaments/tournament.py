"""All that is known of one tournament. Times are milliseconds since 1970."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel import ErrorCode
from oyunhane.plugins.tournaments.formats import arena, knockout, rotation, round_robin, swiss
from oyunhane.plugins.tournaments.formats.field import Field, Meeting, Standing
from oyunhane.plugins.tournaments.rules import Rules

Status = Literal["open", "running", "finished", "canceled"]

CONFLICT = ErrorCode(409, "TOURNAMENT_CONFLICT", "The tournament's state does not allow this.")
UNKNOWN_TOURNAMENT = ErrorCode(404, "UNKNOWN_TOURNAMENT", "There is no such tournament.")
UNKNOWN_PAIRING = ErrorCode(404, "UNKNOWN_PAIRING", "There is no such pairing.")
UNKNOWN_ENTRANT = ErrorCode(404, "UNKNOWN_ENTRANT", "That account has not entered.")

FORMATS = {
    "knockout": knockout,
    "round_robin": round_robin,
    "swiss": swiss,
    "rotation": rotation,
    "arena": arena,
}


class Call(Struct, frozen=True, omit_defaults=True):
    """One table for one game. Its `number` rises with each call, and labels the table.

    It is stored before the table opens, so whichever node opens it does so at the same `place`.
    `seats` has the account and the entrant at each position.
    """

    number: int
    place: int
    at: int
    seats: dict[int, tuple[str, int]]
    opened: bool = False
    game_id: str | None = None


class Pairing(Meeting, frozen=True, kw_only=True, omit_defaults=True):
    """A meeting, and how far it has got. It is not called before `due_at`, nor while `stuck`.

    In a league, the entrants who are `ready` now are among those who `were_ready`. `reason` is the
    organiser's, for a result set by hand. `left` is the place of its latest table. A no-show is
    undone if a node is found to be lost before `doubted_until`.
    """

    id: str
    call: Call | None = None
    due_at: int = 0
    left: int | None = None
    doubted_until: int = 0
    game_ids: tuple[str, ...] = ()
    canceled: bool = False
    stuck: bool = False
    ready: tuple[int, ...] = ()
    were_ready: tuple[int, ...] = ()
    reason: str | None = None


class Entry(Struct, frozen=True, omit_defaults=True):
    """An account's wish to play. After the start, one that is in no entrant is a reserve."""

    user_id: str
    at: int
    partner_id: str | None = None


class Entrant(Struct, frozen=True, omit_defaults=True):
    """A player or a pair. `misses` counts the calls in a row that they did not answer.

    Those who were `replaced` by a substitute are reserves, and keep their entries.
    """

    number: int
    user_ids: tuple[str, ...]
    withdrawn: bool = False
    misses: int = 0
    replaced: tuple[str, ...] = ()


class Head(Struct, frozen=True, kw_only=True):
    """`next_at` is the end of a break, of an arena or of a league's round.

    `dropped` has the calls whose tables are still to be ended, and `successor_id` the repeat that
    is still to be made. `nodes` and `downtime` are as the director last saw them.
    """

    id: str
    organiser_id: str
    guild_id: str | None
    rules: Rules
    sides: tuple[tuple[int, ...], ...]
    allows_first: bool
    series_from: datetime | None = None
    status: Status = "open"
    cancel_reason: Literal["organiser", "too_few"] | None = None
    round: int = 0
    rounds: int = 0
    next_at: int | None = None
    ended_at: int | None = None
    winners: tuple[str, ...] = ()
    calls: int = 0
    dropped: tuple[Call, ...] = ()
    successor_id: str | None = None
    nodes: tuple[str, ...] = ()
    downtime: int = 0
    reminded: bool = False
    cleared: bool = False

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "canceled")


@dataclass
class Tournament:
    """Only a `draft` is ever changed. Its parts are replaced whole.

    `renames` counts the changes of the entrants' accounts.
    """

    head: Head
    revision: int = 0
    renames: int = 0
    entries: dict[str, Entry] = field(default_factory=dict)
    entrants: dict[int, Entrant] = field(default_factory=dict)
    pairings: dict[str, Pairing] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.head.id

    @property
    def rules(self) -> Rules:
        return self.head.rules

    @property
    def side_size(self) -> int:
        return len(self.head.sides[0])

    def draft(self) -> Self:
        parts = self.entries.copy(), self.entrants.copy(), self.pairings.copy()
        return type(self)(self.head, self.revision, self.renames, *parts)

    def set(self, **changes: Any) -> None:
        self.head = replace(self.head, **changes)

    def set_pairing(self, pairing_id: str, **changes: Any) -> Pairing:
        self.pairings[pairing_id] = replace(self.pairings[pairing_id], **changes)
        return self.pairings[pairing_id]

    def set_entrant(self, number: int, **changes: Any) -> None:
        self.entrants[number] = replace(self.entrants[number], **changes)

    def pairing(self, pairing_id: str) -> Pairing:
        if pairing_id not in self.pairings:
            raise UNKNOWN_PAIRING()
        return self.pairings[pairing_id]

    def unfinished(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings.values() if not pairing.finished]

    def called(self) -> Iterator[tuple[Pairing, Call]]:
        return ((pairing, pairing.call) for pairing in self.unfinished() if pairing.call)

    def entrant_of(self, user_id: str) -> Entrant | None:
        return next((each for each in self.entrants.values() if user_id in each.user_ids), None)

    def as_field(self) -> Field:
        return Field(
            sides=len(self.head.sides),
            count=len(self.entrants),
            withdrawn=frozenset(n for n, entrant in self.entrants.items() if entrant.withdrawn),
            meetings=sorted(self.pairings.values(), key=lambda each: (each.round, each.board)),
            round=self.head.round,
            rounds=self.head.rounds,
            best_of=self.rules.best_of or 1,
        )

    def standings(self) -> list[Standing]:
        standings: list[Standing] = FORMATS[self.rules.format].standings(self.as_field())
        return standings

    def require(self, *statuses: Status) -> None:
        if self.head.status not in statuses:
            raise CONFLICT(f"The tournament is {self.head.status}.", reason="tournament_status")
