"""The service that other plugins find as `host.service("health")`."""

from typing import Any

from oyunhane.kernel import Host
from oyunhane.plugins.admin.models import DAY_MS, OutcomeRow
from oyunhane.plugins.kits.rows import put

KEPT_MS = 30 * DAY_MS
MAX_TEXT = 200


class Outcomes:
    """They are in the store, so every node has the same ones, and a restart hides no failure."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def worked(self, name: str, subject: str = "") -> None:
        put(self._host.database, OutcomeRow, **self._row(name, subject), failures=0, cause=None)

    def failed(self, name: str, cause: str, subject: str = "") -> None:
        row = {**self._row(name, subject), "cause": cause[:MAX_TEXT]}
        OutcomeRow.insert(**row, failures=1).on_conflict(
            conflict_target=[OutcomeRow.name, OutcomeRow.subject],
            update={**row, "failures": OutcomeRow.failures + 1},
        ).execute(self._host.database)

    def latest(self) -> list[Any]:
        rows = OutcomeRow.select().order_by(OutcomeRow.name, OutcomeRow.subject)
        return list(rows.execute(self._host.database))

    def prune(self) -> None:
        """Work that is no longer tried, as of a plugin that was removed, drops off the page."""
        old = OutcomeRow.at < self._host.clock.now() - KEPT_MS
        OutcomeRow.delete().where(old).execute(self._host.database)

    def _row(self, name: str, subject: str) -> dict[str, Any]:
        return {"name": name, "subject": subject[:MAX_TEXT], "at": self._host.clock.now()}
