"""The limit on wrong Founders passwords.

The protocol allows five in any ten minutes. A rate bucket would refill during that time, and a
restart would empty it, so each try is kept in the database.
"""

import json
from collections.abc import Callable
from math import ceil

from oyunhane.kernel import Host
from oyunhane.plugins.callbreak.rooms.models import LockoutRow
from oyunhane.plugins.callbreak.rooms.room import REFUSED

MAX_TRIES = 5
PERIOD_MS = 600_000


class Lockout:
    """A try is counted before it is checked, so that many at once cannot exceed the limit."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._max_tries = host.limits.scaled(MAX_TRIES)

    def spend(self, *subjects: str) -> None:
        """Count a try for each subject, or refuse it and count none."""
        self._change(subjects, self._add)

    def refund(self, *subjects: str) -> None:
        self._change(subjects, lambda tries: tries[:-1])

    def prune(self) -> None:
        expired = LockoutRow.changed_at <= self._host.clock.now() - PERIOD_MS
        LockoutRow.delete().where(expired).execute(self._host.database)

    def _add(self, tries: list[int]) -> list[int]:
        now = self._host.clock.now()
        recent = [at for at in tries if at > now - PERIOD_MS]
        if len(recent) >= self._max_tries:
            raise REFUSED(too_many((recent[0] + PERIOD_MS - now) / 1000))
        return [*recent, now]

    def _change(self, subjects: tuple[str, ...], change: Callable[[list[int]], list[int]]) -> None:
        database, now = self._host.database, self._host.clock.now()
        with database.atomic():
            for subject in subjects:
                # The upsert locks the row, whether or not it existed, against other nodes.
                upsert = LockoutRow.insert(subject=subject, tries="[]", changed_at=now).on_conflict(
                    conflict_target=[LockoutRow.subject], preserve=[LockoutRow.changed_at]
                )
                [(stored,)] = database.execute(upsert.returning(LockoutRow.tries)).fetchall()
                update = LockoutRow.update(tries=json.dumps(change(json.loads(stored))))
                update.where(LockoutRow.subject == subject).execute(database)


def too_many(seconds: float) -> str:
    return f"Too many tries. Wait {ceil(seconds)} s"
