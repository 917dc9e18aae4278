"""How long someone who was matched, and did not sit, is kept out of the queue."""

from math import ceil

from oyunhane.kernel import ErrorCode, Host, run_sql, timestamp
from oyunhane.plugins.lobby.models import NoShowRow

KEPT_OUT = ErrorCode(429, "RATE_LIMITED", "You did not sit down at your last match.")

FIRST_WAIT_MS = 60_000
DAY_MS = 86_400_000

_KEPT_OUT = "SELECT until FROM lobby_no_shows WHERE user_id = ? AND until > ?"


class NoShows:
    def __init__(self, host: Host) -> None:
        self._database = host.database
        self._clock = host.clock

    def check(self, user_id: str) -> None:
        now = self._clock.now()
        for (until,) in run_sql(self._database, _KEPT_OUT, user_id, now).fetchall():
            seconds = (until - now) / 1000
            error = KEPT_OUT(None, retry_after=seconds, reason="no_show", **{"global": False})
            error.headers["Retry-After"] = str(ceil(seconds))
            raise error

    def record(self, user_id: str) -> None:
        """The wait doubles with each no-show of one day, as UTC counts days."""
        now, row = self._clock.now(), self._row(user_id)
        earlier = row.count if row and row.day == now // DAY_MS else 0
        self.forget(user_id)
        until = now + FIRST_WAIT_MS * 2**earlier
        new = NoShowRow.insert(user_id=user_id, day=now // DAY_MS, count=earlier + 1, until=until)
        new.execute(self._database)

    def export(self, user_id: str) -> dict[str, object] | None:
        row = self._row(user_id)
        return {"count": row.count, "until": timestamp(row.until)} if row else None

    def forget(self, user_id: str) -> None:
        NoShowRow.delete().where(NoShowRow.user_id == user_id).execute(self._database)

    def prune(self) -> None:
        now = self._clock.now()
        past = NoShowRow.day < now // DAY_MS, NoShowRow.until <= now
        NoShowRow.delete().where(*past).execute(self._database)

    def _row(self, user_id: str) -> NoShowRow | None:
        rows = NoShowRow.select().where(NoShowRow.user_id == user_id)
        row: NoShowRow | None = rows.first(self._database)
        return row
