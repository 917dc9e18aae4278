"""Copies of the store: one each day, one before a migration, and those that a command asks for."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.config import Config
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.logs import log
from oyunhane.kernel.store.disk import flush_file
from oyunhane.kernel.store.embedded import FILE_NAME
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.timestamps import timestamp

SUFFIX = ".sqlite3"
SPARE_BYTES = 512 * 2**20
RETRY_MS = 3_600_000
STEP_PAGES = 512


def copy_store(source: Path, target: Path) -> None:
    """The target appears whole, checked and flushed, or not at all.

    A running server goes on meanwhile: in WAL mode a reader blocks no writer. The copy is flushed
    in small steps, since a move's flush can have to wait for all that is queued for the disk.
    """
    partial = target.with_name(f".{target.name}.partial")
    try:
        with (
            open(partial, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file,
            closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as original,
            closing(sqlite3.connect(partial)) as copy,
        ):
            # Without one snapshot for all the steps, each commit would start the copy over.
            original.executescript("BEGIN; SELECT COUNT(*) FROM sqlite_master")
            original.backup(copy, pages=STEP_PAGES, progress=lambda *_: flush_file(file.fileno()))
            copy.execute("PRAGMA journal_mode = delete")
            copy.execute("SELECT version FROM schema_versions").fetchall()
            (verdict,) = copy.execute("PRAGMA quick_check").fetchone()
        if verdict != "ok":
            raise StartError(f"{source} is damaged: {' '.join(verdict.split())}")
        partial.rename(target)
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except (OSError, sqlite3.Error) as error:
        raise StartError(f"cannot copy the store {source} to {target}: {error}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


class DailyBackups:
    """Each has its store's ID in its name, so a new store never displaces those of a lost one.

    They leave the disk room for the store to grow: its own size, and at least `SPARE_BYTES`.
    """

    def __init__(self, config: Config, node: Node, clock: Clock) -> None:
        self._store = config.data_dir / FILE_NAME
        self._folder = config.backup_dir
        self._keep = config.backups.keep
        self._node = node
        self._clock = clock
        self._retry_at = 0

    def run(self) -> None:
        now = self._clock.now()
        if not self._keep or now < self._retry_at:
            return
        result = self._clock.in_thread(lambda: self._try(timestamp(now)[:10]))
        if isinstance(result, Exception):
            self._retry_at = now + RETRY_MS
            log.error("today's backup failed, and is tried again in an hour: %s", result)
        elif result:
            log.info("the store was backed up to %s", result)

    def _try(self, day: str) -> Path | Exception | None:
        """Returns a failure, since gevent would print one that its thread raised."""
        try:
            return self._back_up(day)
        except (OSError, StartError) as error:
            return error

    def _back_up(self, day: str) -> Path | None:
        ending = f"-{self._node.heartbeat.store_id}{SUFFIX}"
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for cut_short in self._folder.glob(f".daily-*{ending}.partial*"):
            cut_short.unlink()
        kept, target = (
            sorted(self._folder.glob(f"daily-*{ending}")),
            self._folder / f"daily-{day}{ending}",
        )
        size = sum(each.stat().st_size for each in self._store.parent.glob(f"{FILE_NAME}*"))
        needed = max(size, SPARE_BYTES) + (0 if target in kept else size)
        while len(kept) > 1 and shutil.disk_usage(self._folder).free < needed:
            kept.pop(0).unlink()
        if target.exists():
            return None
        if (free := shutil.disk_usage(self._folder).free) < needed:
            raise StartError(f"{self._folder} has {free >> 20} MiB free, and needs {needed >> 20}")
        copy_store(self._store, target)
        for old in kept[: max(0, len(kept) + 1 - self._keep)]:
            old.unlink()
        return target
