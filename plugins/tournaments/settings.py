"""`[plugins.tournaments]`."""

from zoneinfo import ZoneInfo

from msgspec import Struct


class Settings(Struct, frozen=True):
    time_zone: str = "Europe/Istanbul"

    def __post_init__(self) -> None:
        try:
            ZoneInfo(self.time_zone)
        except (KeyError, ValueError, OSError):
            raise ValueError("time_zone must name a zone, such as Europe/Istanbul") from None
