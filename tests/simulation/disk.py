"""The simulation's storage faults, and a count of the commits that moves shared."""

from contextlib import contextmanager

import peewee

from oyunhane.kernel.tables.groups import CommitGroups
from oyunhane.kernel.tables.rows import TableRows

WRITES = ("INSERT", "UPDATE", "DELETE")


class Disk:
    """Each fault raises what a full disk would. A restart mends them all."""

    def __init__(self, world, counts):
        self._world, self._counts = world, counts
        self.attach()

    def attach(self):
        """Call this after each start."""
        self.fails_commit = self.fails_write = self.fails_group = False
        self._broken, self._group = None, 0
        database, tables = self._world.storage.database, self._world.app.tables
        rows, groups = tables.rows, tables._groups
        commit, execute_sql = database.commit, database.execute_sql

        def failing_commit():
            if self.fails_group and self._group > 1:
                self.fails_group = False
                self._fail("failed commits of a group")
            if self.fails_commit:
                self.fails_commit = False
                self._fail("failed commits")
            commit()

        def failing_sql(sql, params=None):
            if self.fails_write and sql.startswith(WRITES):
                self.fails_write = False
                self._fail("failed writes")
            if self._broken and sql.startswith("UPDATE game_tables") and self._broken in params:
                self._fail("failed writes in a group" if self._group > 1 else "failed writes")
            return execute_sql(sql, params)

        def counted_write(*commits):
            self._group = len(commits)
            try:
                TableRows.write(rows, *commits)
            finally:
                self._group = 0
            if len(commits) > 1:
                self._counts.update({"groups": 1, "commits in groups": len(commits)})

        def counted_commit(key, *rest, **options):
            self._counts["changes behind a waiting move"] += key in groups._waiting
            return CommitGroups.commit(groups, key, *rest, **options)

        database.commit, database.execute_sql = failing_commit, failing_sql
        rows.write, groups.commit = counted_write, counted_commit

    @contextmanager
    def breaking(self, location):
        """In the block, nothing fails but the writes of this table."""
        self.fails_commit = self.fails_write = False
        self._broken = location
        yield
        self._broken = None

    def _fail(self, name):
        self._counts[name] += 1
        raise peewee.OperationalError("disk I/O error")
