"""What clients send and get."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from oyunhane.kernel import Result, Snowflake, TableRequest, matching
from oyunhane.plugins.tournaments import rules
from oyunhane.plugins.tournaments.tournament import Status

CALL = "TOURNAMENT_CALL"
UPDATE = "TOURNAMENT_UPDATE"

CancelReason = Literal["organiser", "too_few"]


class NewTournament(rules.Rules, kw_only=True):
    guild_id: Snowflake | None = None


class Changes(Struct):
    name: rules.Name | UnsetType = UNSET
    format: rules.Format | UnsetType = UNSET
    table: TableRequest | UnsetType = UNSET
    starts_at: rules.Moment | UnsetType | None = UNSET
    rounds: rules.Rounds | UnsetType | None = UNSET
    minutes: rules.Minutes | UnsetType | None = UNSET
    best_of: rules.BestOf | UnsetType | None = UNSET
    call_seconds: rules.CallSeconds | UnsetType = UNSET
    break_seconds: rules.BreakSeconds | UnsetType = UNSET
    round_days: rules.RoundDays | UnsetType | None = UNSET
    max_entrants: rules.MaxEntrants | UnsetType | None = UNSET
    repeat: rules.Repeat | UnsetType | None = UNSET
    public: bool | UnsetType = UNSET


class NewEntry(Struct):
    partner_id: Snowflake | None = None


class Substitute(Struct):
    reserve_id: Snowflake


class ResultByHand(Struct):
    places: dict[Snowflake, Annotated[int, Meta(ge=1, le=1000)]]
    reason: Annotated[
        str, matching(r"[^\x00-\x1f\x7f-\x9f]{1,200}", "1 to 200 characters on a line")
    ]


class ListQuery(Struct):
    status: Status | None = None
    before: Snowflake | None = None
    limit: Annotated[int, Meta(ge=1, le=100)] = 50


class Heading(Struct, kw_only=True):
    """`next_at` is the end of a break, of an arena or of a league's round.

    `names` has those of the accounts that are mentioned, unless they were deleted or are withheld.
    """

    id: str
    name: str
    format: rules.Format
    status: Status
    cancel_reason: CancelReason | None
    table: TableRequest
    organiser_id: str | None
    guild_id: str | None
    starts_at: str | None
    next_at: str | None
    ended_at: str | None
    round: int
    rounds: int | None
    minutes: int | None
    best_of: int | None
    call_seconds: int
    break_seconds: int
    round_days: int | None
    max_entrants: int | None
    repeat: rules.Repeat | None
    public: bool
    sides: int
    partners: bool
    entered: int
    winners: list[str]
    names: dict[str, str]


class EntryObject(Struct):
    user_id: str
    partner_id: str | None


class StandingObject(Struct):
    rank: int
    seed: int
    user_ids: list[str]
    points: float
    tiebreaks: list[float]
    withdrawn: bool


class SideObject(Struct, omit_defaults=True):
    """One entrant of a pairing. `place` is that of its latest game."""

    seed: int
    points: float | None = None
    place: int | None = None
    absent: bool = False
    goes_on: bool = False
    ready: bool = False


class PairingObject(Struct, omit_defaults=True):
    """A `stuck` one waits for the organiser. `reason` is theirs, for a result set `by_hand`."""

    id: str
    round: int
    board: int
    user_ids: list[str]
    sides: list[SideObject]
    status: Literal["waiting", "playing", "finished"]
    game_id: str | None
    channel_id: str | None = None
    slot: str | None = None
    stuck: bool = False
    by_hand: bool = False
    reason: str | None = None


class TournamentObject(Heading, kw_only=True):
    """`entries` has everyone before the start, and after it the reserves."""

    entries: list[EntryObject]
    standings: list[StandingObject]
    pairings: list[PairingObject]


class LiveTable(Struct):
    """What a spectator sees. `user_ids` are by position, as the public link numbers them."""

    view: Any
    user_ids: dict[int, str]
    sides: tuple[tuple[int, ...], ...]
    result: Result | None


class TournamentList(Struct):
    """`next` is the `before` of the next page."""

    tournaments: list[Heading]
    next: str | None


class Rights(Struct):
    """Where the caller may make a tournament: for the whole `site`, and for these guilds."""

    site: bool
    guild_ids: list[str]


class TableCall(Struct):
    tournament_id: str
    round: int
    guild_id: str
    channel_id: str
    slot: str
    position: int


class Update(Struct):
    """`next_at` is when the next round is called, if that is known and near."""

    tournament_id: str
    name: str
    status: Status
    round: int
    next_at: str | None
    cancel_reason: CancelReason | None


class OwnTournaments(Struct):
    calls: list[TableCall]
    entered: list[Update]
