"""Times are milliseconds since 1970 inside, and ISO 8601 on the wire."""

from time import gmtime, strftime


def timestamp(at: int) -> str:
    """Such as 2026-10-03T07:12:30.000Z."""
    return f"{strftime('%Y-%m-%dT%H:%M:%S', gmtime(at // 1000))}.{at % 1000:03}Z"
