"""The disk work of a serving node on SQLite: flushing the log, and copying it into the database."""

import os
import sqlite3
from contextlib import closing, suppress

from oyunhane.kernel.clock import Clock, Job
from oyunhane.kernel.logs import log
from oyunhane.kernel.store.backups import flush_file
from oyunhane.kernel.store.embedded import LOG_PAGES, Sqlite


class Disk:
    """Takes over from SQLite, which would flush each commit alone and checkpoint inside a move.

    Give it a clock whose threads do nothing else.
    """

    def __init__(self, database: Sqlite, clock: Clock) -> None:
        database.synchronous = "normal"
        self._connection = database.connection()  # type: ignore[no-untyped-call]
        self._path = database.database
        self._clock = clock
        # It stays open, since only the descriptors that were open then learn of a failed write.
        self._log = os.open(f"{self._path}-wal", os.O_RDONLY)
        self._flushed_changes = -1

    def jobs(self) -> list[Job]:
        # A checkpoint alone cannot bound what a power cut costs: a reader makes it skip its flush.
        return [Job(1, lambda: self._clock.in_thread(self._flush_log)), Job(1, self._checkpoint)]

    def flush(self) -> None:
        """Put every commit so far on the disk. The worker calls this before it tells anyone."""
        if self._flushed_changes != (changes := self._connection.total_changes):
            self._flushed_changes = changes
            self._flush_log()

    def _flush_log(self) -> None:
        try:
            flush_file(self._log)
        except OSError as error:
            # The commits cannot be undone, and a second try could succeed without having them.
            log.critical("the disk failed to flush %s, so this worker ends: %s", self._path, error)
            os._exit(1)

    def _checkpoint(self) -> None:
        if self._clock.in_thread(self._copy_log) > LOG_PAGES:
            # The log starts over only after a checkpoint that no write overlaps, so finish here.
            self._clock.in_thread(self._copy_log)
            self._copy_log()

    def _copy_log(self) -> int:
        """Returns the log's length. A failure loses nothing, and the next write reports it."""
        with suppress(sqlite3.Error), closing(sqlite3.connect(self._path)) as connection:
            return int(connection.execute("PRAGMA wal_checkpoint").fetchone()[1])
        return 0
