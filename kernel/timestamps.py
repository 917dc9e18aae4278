"""Times are milliseconds since 1970 inside, and ISO 8601 on the wire."""

from functools import lru_cache
from time import gmtime, strftime


def timestamp(at: int) -> str:
    """Such as 2026-10-03T07:12:30.000Z."""
    return f"{_minute(at // 60_000)}:{at // 1000 % 60:02}.{at % 1000:03}Z"


@lru_cache
def _minute(minutes: int) -> str:
    """Cached, since every move needs two."""
    return strftime("%Y-%m-%dT%H:%M", gmtime(minutes * 60))
