"""Deleting an account: it is recorded first, and tried again until everyone has forgotten it."""

from collections.abc import Collection
from pathlib import Path
from random import Random

import peewee
from msgspec import Struct

from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import UNAVAILABLE
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.hooks import KERNEL
from oyunhane.kernel.logs import log
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.erasure_list import note_erased, read_erased
from oyunhane.kernel.store.migrations import readable_versions
from oyunhane.kernel.store.models import STORAGE_ERRORS, ErasureRow, PendingErasureRow, UserRow
from oyunhane.kernel.tables.archive import Archive
from oyunhane.kernel.tables.service import Tables

RETRY_MS = 30_000
IDS_PER_QUERY = 500
_UNFINISHED = "The deletion is recorded, and will be finished as soon as storage allows."


class Erasures(Struct, frozen=True):
    """A plugin that has tables and is turned off is told when it is next enabled."""

    accounts: Accounts
    guilds: Guilds
    tables: Tables
    archive: Archive
    database: peewee.Database
    backup_dir: Path
    plugins: Plugins
    clock: Clock
    rng: Random

    def delete(self, user_id: str, *, by_owner: bool = False) -> None:
        self._record(user_id, by_owner)
        self._list([user_id])
        try:
            faults = self._finish(user_id, by_owner, {KERNEL, *self.plugins.names}).values()
        except STORAGE_ERRORS:
            raise UNAVAILABLE(_UNFINISHED) from None
        if any(isinstance(fault, STORAGE_ERRORS) for fault in faults):
            raise UNAVAILABLE(_UNFINISHED)

    def resume(self, after_ms: int = RETRY_MS) -> None:
        """Finish what was cut short. A plugin that fails again is left until the next time."""
        row, working = PendingErasureRow, {KERNEL, *self.plugins.names}
        rows = row.select(row.user_id, row.by_owner).distinct()
        rows = rows.where(row.owner.in_(working), row.asked_at <= self.clock.now() - after_ms)
        pending = sorted(self.database.execute(rows))
        self.rng.shuffle(pending)  # So that one account on which a plugin fails holds up no other.
        for user_id, by_owner in pending:
            working -= self._finish(user_id, bool(by_owner), working).keys()
            self.clock.pause()

    def catch_up(self) -> None:
        """At the start, the store and the list learn from each other, as either can be behind."""
        try:
            listed = read_erased(self.backup_dir)
        except OSError as error:
            log.error("the list of erased accounts cannot be read: %s", error)
            listed = set()
        stored = set(ErasureRow.select().scalars(self.database))
        self._list(stored - listed)
        for some in peewee.chunked(sorted(listed - stored), IDS_PER_QUERY):
            returned = UserRow.select(UserRow.id).where(UserRow.id.in_(some))
            for user_id in list(returned.scalars(self.database)):
                log.warning(
                    "an account that a restore brought back is deleted again id=%s", user_id
                )
                self._record(user_id, by_owner=False)
        self.resume(after_ms=0)

    def _record(self, user_id: str, by_owner: bool) -> None:
        database, plugins = self.database, self.plugins
        owners = readable_versions(database, {}).keys() - plugins.names
        asked = {"user_id": user_id, "by_owner": by_owner, "asked_at": self.clock.now()}
        rows = [{"owner": each, **asked} for each in owners | plugins.listeners("account_deleted")]
        with database.atomic():
            database.execute(ErasureRow.insert(user_id=user_id).on_conflict_ignore())
            database.execute(PendingErasureRow.insert_many(rows).on_conflict_ignore())

    def _list(self, user_ids: Collection[str]) -> None:
        try:
            note_erased(self.backup_dir, user_ids)
        except OSError as error:  # The next start tries again.
            log.error("the list of erased accounts cannot be written: %s", error)

    def _finish(self, user_id: str, by_owner: bool, owners: set[str]) -> dict[str, Exception]:
        """Returns the faults of plugins. Until the kernel is done, the account can ask again."""
        row = PendingErasureRow
        theirs = row.owner.in_(owners), row.user_id == user_id
        waiting = set(row.select(row.owner).where(*theirs).scalars(self.database))
        if KERNEL in waiting:
            self.guilds.forget(user_id)
            self.tables.forget(user_id)
            self.archive.forget(user_id)
            self.accounts.delete_row(user_id)
        faults = self.plugins.tell(waiting, "account_deleted", user_id=user_id, by_owner=by_owner)
        row.delete().where(*theirs, row.owner.not_in(list(faults))).execute(self.database)
        return faults
