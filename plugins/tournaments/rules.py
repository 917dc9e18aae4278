"""What an organiser asks for, and whether it fits the table."""

from calendar import monthrange
from datetime import datetime, timedelta
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

from oyunhane.kernel import TablePlan, TableRequest, invalid, is_blank, matching

MAX_ENTRANTS = 1024
MAX_SWISS_ENTRANTS = 256

Format = Literal["knockout", "round_robin", "swiss", "rotation", "arena"]
Repeat = Literal["weekly", "monthly"]
Name = Annotated[str, matching(r"[^\x00-\x1f\x7f-\x9f]{1,80}", "1 to 80 characters on a line")]
Moment = Annotated[datetime, Meta(tz=True)]
Rounds = Annotated[int, Meta(ge=1, le=30)]
Minutes = Annotated[int, Meta(ge=1, le=720)]
BestOf = Annotated[int, Meta(ge=1, le=15)]
CallSeconds = Annotated[int, Meta(ge=10, le=3600)]
BreakSeconds = Annotated[int, Meta(ge=0, le=86_400)]
RoundDays = Annotated[int, Meta(ge=1, le=60)]
MaxEntrants = Annotated[int, Meta(ge=2, le=MAX_ENTRANTS)]

FORMATS_OF = {
    "rounds": ("swiss", "rotation"),
    "minutes": ("arena",),
    "best_of": ("knockout",),
    "round_days": ("round_robin",),
}


class Rules(Struct, kw_only=True):
    name: Name
    format: Format
    table: TableRequest
    starts_at: Moment | None = None
    rounds: Rounds | None = None
    minutes: Minutes | None = None
    best_of: BestOf | None = None
    call_seconds: CallSeconds = 120
    break_seconds: BreakSeconds = 30
    round_days: RoundDays | None = None
    max_entrants: MaxEntrants | None = None
    repeat: Repeat | None = None
    public: bool = False

    @property
    def start_ms(self) -> int | None:
        return round(self.starts_at.timestamp() * 1000) if self.starts_at else None

    @property
    def capacity(self) -> int:
        return self.max_entrants or (MAX_SWISS_ENTRANTS if self.format == "swiss" else MAX_ENTRANTS)


def sides_of(plan: TablePlan) -> tuple[tuple[int, ...], ...]:
    """The positions that each entrant of a table fills."""
    return plan.sides or tuple((position,) for position in plan.positions)


def check(rules: Rules, plan: TablePlan) -> None:
    sides = sides_of(plan)
    if is_blank(rules.name):
        raise invalid("name", "Expected at least one visible character")
    if len(sides) < 2 or {len(side) for side in sides} not in ({1}, {2}):
        raise invalid("table", "Expected at least two sides, all single players or all pairs")
    if rules.format == "rotation" and (len(sides) < 3 or len(sides[0]) > 1):
        raise invalid("format", "A rotation needs a table of three or more, each playing alone")
    if rules.format not in ("rotation", "knockout") and len(sides) != 2:
        raise invalid("format", f"This format needs two sides, and the table has {len(sides)}")
    if rules.table.first is not None:
        raise invalid("table.first", "The tournament chooses who is first")
    for key, formats in FORMATS_OF.items():
        if getattr(rules, key) is not None and rules.format not in formats:
            raise invalid(key, f"This is only for the format {' or '.join(formats)}")
    if (rules.best_of or 1) > 1 and len(sides) > 2:
        raise invalid("best_of", "A match of several games needs two sides")
    if rules.format == "swiss" and rules.capacity > MAX_SWISS_ENTRANTS:
        raise invalid("max_entrants", f"A Swiss has {MAX_SWISS_ENTRANTS} entrants at most")
    if rules.repeat and not rules.starts_at:
        raise invalid("repeat", "A tournament that repeats needs `starts_at`")


def next_start(first: datetime, repeat: Repeat, zone: str, after_ms: int) -> datetime:
    """The same time by the wall clock. A month that lacks the day has it on its last."""
    first = start = first.astimezone(ZoneInfo(zone))
    while start.timestamp() * 1000 <= after_ms:
        if repeat == "weekly":
            start += timedelta(weeks=1)
        else:
            year, month = start.year + start.month // 12, start.month % 12 + 1
            start = first.replace(year, month, min(first.day, monthrange(year, month)[1]))
    return start
