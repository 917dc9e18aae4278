"""Making the day's backup, and removing the old ones."""

import logging
import shutil
from pathlib import Path

from oyunhane.kernel import Host, Job, StartError, copy_store, hookimpl, timestamp

log = logging.getLogger("oyunhane.backups")

SPARE_BYTES = 512 * 2**20
RETRY_MS = 3_600_000


class DailyBackups:
    """Each has its store's ID in its name, so a new store never displaces those of a lost one.

    They leave the disk room for the store to grow: its own size, and at least `SPARE_BYTES`.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._store = host.embedded_file
        self._folder = host.config.backup_dir
        self._retry_at = 0

    @hookimpl
    def jobs(self) -> list[Job]:
        return [Job(60, self._run)]

    @hookimpl
    def services(self) -> dict[str, object]:
        return {"daily_backups": self}

    def latest_day(self) -> str | None:
        """This looks at the files, so one that was lost since it was made does not count."""
        kept = self._host.clock.in_thread(self._kept)
        return kept[-1].name.removeprefix("daily-")[:10] if kept else None

    def _run(self) -> None:
        clock = self._host.clock
        if (now := clock.now()) < self._retry_at:
            return
        result = clock.in_thread(lambda: self._try(timestamp(now)[:10]))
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
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for cut_short in self._folder.glob(f".{self._name('*')}.partial*"):
            cut_short.unlink()
        kept, target = self._kept(), self._folder / self._name(day)
        size = sum(each.stat().st_size for each in self._store.parent.glob(f"{self._store.name}*"))
        needed = max(size, SPARE_BYTES) + (0 if target in kept else size)
        while len(kept) > 1 and shutil.disk_usage(self._folder).free < needed:
            kept.pop(0).unlink()
        if target.exists():
            return None
        if (free := shutil.disk_usage(self._folder).free) < needed:
            raise StartError(f"{self._folder} has {free >> 20} MiB free, and needs {needed >> 20}")
        copy_store(self._store, target)
        for old in kept[: max(0, len(kept) + 1 - self._host.config.backups.keep)]:
            old.unlink()
        return target

    def _kept(self) -> list[Path]:
        """Oldest first."""
        return sorted(self._folder.glob(self._name("????-??-??")))

    def _name(self, day: str) -> str:
        return f"daily-{day}-{self._host.store_id()}.sqlite3"
