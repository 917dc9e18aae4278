"""A limit on wrong tries that holds in any period. A rate bucket would refill meanwhile."""

from math import ceil

from oyunhane.kernel import ApiError, Bucket, Host
from oyunhane.plugins.callbreak.rooms.room import REFUSED


class Guesses:
    """A try is counted before it is judged, so that many at once cannot outrun the limit."""

    def __init__(self, host: Host, limit: Bucket) -> None:
        self._host = host
        self._name = limit.name
        self._most = host.limits.scaled(limit.requests)
        self._period_ms = round(1000 * limit.seconds)

    def spend(self, *subjects: str) -> None:
        """Count a try for each subject, or refuse it and count none."""
        for index, subject in enumerate(subjects):
            try:
                self._host.scratch.update(self._key(subject), list[int], self._add, self._period_ms)
            except ApiError:
                self.refund(*subjects[:index])
                raise

    def refund(self, *subjects: str) -> None:
        for subject in subjects:
            self._host.scratch.update(self._key(subject), list[int], _drop_last, self._period_ms)

    def _add(self, tries: list[int] | None) -> list[int]:
        """Each try is kept as the time at which it is forgotten."""
        now = self._host.clock.now()
        recent = [until for until in tries or () if until > now]
        if len(recent) >= self._most:
            raise REFUSED(too_many((recent[0] - now) / 1000))
        return [*recent, now + self._period_ms]

    def _key(self, subject: str) -> str:
        return f"{self._name}:{subject}"


def too_many(seconds: float) -> str:
    return f"Too many tries. Wait {ceil(seconds)} s"


def _drop_last(tries: list[int] | None) -> list[int] | None:
    return (tries or [])[:-1] or None
