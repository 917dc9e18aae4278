"""Whether the site is well: its backups, its disks, its outside work and its plugins."""

import os
import shutil
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Literal

import peewee
from msgspec import Struct

from oyunhane.kernel import ADMIN, Host, route, timestamp
from oyunhane.plugins.admin.models import DAY_MS
from oyunhane.plugins.admin.outcomes import Outcomes
from oyunhane.plugins.admin.overview import Overview

DISK_SECONDS = 60
LOW_DISK_BYTES = 2**30
# The day's backup begins within a minute of midnight or the start.
BACKUP_GRACE_MS = 15 * 60_000


class HealthCheck(Struct, frozen=True, omit_defaults=True):
    """`name` is `backup`, `disk`, `plugin`, or one that a plugin reports, such as `mail`.

    `subject` tells several of one name apart. `at` is the time of the latest try or error, and
    for a backup its day. `failures` counts those in a row, or a plugin's since its nodes started.
    """

    name: str
    state: Literal["well", "failing", "unknown"]
    subject: str = ""
    at: str | None = None
    failures: int = 0
    cause: str | None = None
    free_bytes: int | None = None


class SiteHealth(Struct):
    """The site is `well` if no check is failing."""

    well: bool
    checks: list[HealthCheck]


class Health:
    def __init__(self, host: Host, outcomes: Outcomes, overview: Overview) -> None:
        self._host = host
        self._outcomes = outcomes
        self._overview = overview
        self._started_at = host.clock.now()
        self._is_embedded = isinstance(host.database, peewee.SqliteDatabase)

    @route("GET", "/v1/admin/health", ADMIN, credential="admin", role="admin")
    def get_site_health(self) -> SiteHealth:
        """The last backup, each node's free disk, outside work that fails, and plugins' errors."""
        checks = [self._backup(), *self._disks(), *self._reported(), *self._plugins()]
        return SiteHealth(all(check.state != "failing" for check in checks), checks)

    def share_disks(self) -> None:
        host = self._host
        checks = host.clock.in_thread(self._measure_disks)
        host.scratch.put(f"admin:disks:{host.node.id}", checks, 3 * DISK_SECONDS * 1000)

    def _backup(self) -> HealthCheck:
        backups, now = self._host.service("daily_backups"), self._host.clock.now()
        if not self._is_embedded:
            return HealthCheck("backup", "unknown", cause="not_embedded")
        if backups is None:
            return HealthCheck("backup", "unknown", cause="off")
        day = backups.latest_day()
        patient_until = self._started_at + BACKUP_GRACE_MS
        due_day = timestamp(now - BACKUP_GRACE_MS)[:10]
        if day and day >= due_day:
            return HealthCheck("backup", "well", at=day)
        return HealthCheck("backup", "unknown" if now < patient_until else "failing", at=day)

    def _measure_disks(self) -> list[HealthCheck]:
        config, node = self._host.config, "" if self._is_embedded else f"{self._host.node.id}: "
        folders: dict[int, tuple[Path, int]] = {}
        for folder in (config.data_dir, config.backup_dir):
            # Either folder may be yet to be made.
            near = next(each for each in (folder, *folder.parents) if os.path.exists(each))
            folders.setdefault(near.stat().st_dev, (folder, shutil.disk_usage(near).free))
        return [
            HealthCheck(
                "disk",
                "failing" if free < LOW_DISK_BYTES else "well",
                f"{node}{folder}",
                free_bytes=free,
            )
            for folder, free in folders.values()
        ]

    def _disks(self) -> Iterator[HealthCheck]:
        self.share_disks()
        for node in sorted(self._host.node.alive()):
            yield from self._host.scratch.get(f"admin:disks:{node}", list[HealthCheck]) or ()

    def _reported(self) -> Iterator[HealthCheck]:
        for row in self._outcomes.latest():
            state: Literal["well", "failing"] = "failing" if row.failures else "well"
            at = timestamp(row.at)
            yield HealthCheck(row.name, state, row.subject, at, row.failures, row.cause)

    def _plugins(self) -> Iterator[HealthCheck]:
        """An error counts against the site for a day."""
        name, recent = attrgetter("plugin"), timestamp(self._host.clock.now() - DAY_MS)
        faults = sorted((each for node in self._overview.nodes() for each in node.errors), key=name)
        for plugin, group in groupby(faults, name):
            counts, times = zip(*((each.count, each.last_at) for each in group), strict=True)
            at = max(times)
            yield HealthCheck(
                "plugin", "failing" if at > recent else "well", plugin, at, sum(counts)
            )
