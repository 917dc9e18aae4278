"""The operator's settings, and each account's."""

from datetime import datetime, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

from oyunhane.kernel import matching

TimeOfDay = Annotated[str, matching("(?:[01][0-9]|2[0-3]):[0-5][0-9]", "a time such as 22:30")]
PushHost = Annotated[
    str, matching(r"(?:\*\.)?[a-z0-9.-]+(?::[0-9]{1,5})?", "a host such as push.example.com")
]


class Settings(Struct, frozen=True):
    push_hosts: tuple[PushHost, ...] = ()


class QuietHours(Struct, frozen=True):
    start: TimeOfDay
    end: TimeOfDay
    time_zone: Annotated[str, Meta(max_length=64)]

    def __post_init__(self) -> None:
        try:
            ZoneInfo(self.time_zone)
        except (KeyError, ValueError, OSError):
            raise ValueError("time_zone must be a name such as Europe/Istanbul") from None

    def over_at(self, now: int) -> int:
        """When they end, or `now` if it is not within them."""
        local = datetime.fromtimestamp(now // 1000, ZoneInfo(self.time_zone))
        time, start, end = f"{local:%H:%M}", self.start, self.end
        if not (start <= time < end if start <= end else time >= start or time < end):
            return now
        last = local.replace(hour=int(end[:2]), minute=int(end[3:]), second=0)
        return int((last + timedelta(days=time >= end)).timestamp()) * 1000


class UserSettings(Struct, frozen=True):
    muted_notifications: Annotated[
        tuple[Annotated[str, matching(r"[\w.:-]{1,100}")], ...], Meta(max_length=100)
    ] = ()
    quiet_hours: QuietHours | None = None
