"""Tables in a store that other nodes write too."""

from functools import cache

import peewee

from oyunhane.kernel.tables.commit import Commit
from oyunhane.kernel.tables.delivery import Key
from oyunhane.kernel.tables.rows import (
    INTO_HISTORY,
    UNCLAIMED_MS,
    UPDATE,
    LostRace,
    TableRows,
    update_values,
)
from oyunhane.kernel.tables.snapshot import Snapshot

REMEMBERED_MS = 600_000


class SharedRows(TableRows):
    """What is in memory is only the last version seen, which another node may have replaced."""

    patience_ms = UNCLAIMED_MS
    groups_commits = False  # PostgreSQL does that by itself.

    def read(self, key: Key) -> Snapshot | None:
        return self._load(key)

    def guess(self, key: Key) -> Snapshot | None:
        seen = self._seen.get(key)
        return seen[1] if seen else None

    def write(self, *commits: Commit) -> None:
        """On PostgreSQL a move is one statement. A transaction would be four round trips."""
        first, database = commits[0], self._database
        is_postgres = isinstance(database, peewee.PostgresqlDatabase)
        if not (is_postgres and first.plain and len(commits) == 1):
            super().write(*commits)
            return
        values = sum(first.history, update_values(first))
        if database.execute_sql(_update_with_history(len(first.history)), values).rowcount < 1:
            raise LostRace
        self.remember(first.data, first.snapshot, closed=False)

    def forget_quiet(self, now: int) -> None:
        """A node is not told when a table that it once read is closed."""
        self._seen = {
            key: seen
            for key, seen in self._seen.items()
            if seen[1].table.changed_at > now - REMEMBERED_MS
        }


@cache
def _update_with_history(entries: int) -> str:
    """Each history row is selected from the updated row, so it needs one."""
    steps = [f"written AS ({UPDATE} RETURNING 1)"]
    for number in range(entries):
        steps.append(f"entry{number} AS ({INTO_HISTORY} SELECT ?, ?, ?, ?, ?, ?, ? FROM written)")
    return f"WITH {', '.join(steps)} SELECT FROM written".replace("?", "%s")
