"""The figures on the staff page's first screen."""

import datetime
from collections import Counter

from msgspec import Struct

from oyunhane.kernel import ADMIN, Consumer, GameRecord, Host, route, timestamp
from oyunhane.plugins.admin.models import DAY_MS, GameCountRow, read_state

DAYS_SHOWN = 30
STATUS_SECONDS = 5


class PluginFaults(Struct, frozen=True):
    """Since the node started. Its log has each one."""

    plugin: str
    count: int
    last_at: str


class NodeStatus(Struct, frozen=True):
    online: int
    errors: tuple[PluginFaults, ...]


class TableCount(Struct):
    game: str
    waiting: int
    playing: int


class Day(Struct):
    """A day in UTC: the games that ended in it, and how many of today's accounts it brought."""

    date: datetime.date
    games: int
    accounts: int


class SiteOverview(Struct):
    """`online` counts an account once for each node that it is connected to."""

    online: int
    tables: list[TableCount]
    days: list[Day]
    errors: list[PluginFaults]


class Overview:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._faults: dict[str, PluginFaults] = {}

    @route("GET", "/v1/admin/overview", ADMIN, credential="admin", role="admin")
    def get_overview(self) -> SiteOverview:
        """Who is online, the open tables, the last 30 days, and the plugins that have failed.

        Days are in UTC, and failures count from each node's start.
        """
        nodes = self.nodes()
        return SiteOverview(
            sum(node.online for node in nodes),
            self._tables(),
            self._days(),
            [faults for node in nodes for faults in node.errors],
        )

    def nodes(self) -> list[NodeStatus]:
        host = self._host
        self.share_status()
        found = (host.scratch.get(f"admin:node:{node}", NodeStatus) for node in host.node.alive())
        return [status for status in found if status]

    def note_fault(self, plugin: str) -> None:
        count = self._faults[plugin].count if plugin in self._faults else 0
        self._faults[plugin] = PluginFaults(plugin, count + 1, timestamp(self._host.clock.now()))

    def share_status(self) -> None:
        host = self._host
        status = NodeStatus(host.count_online(), tuple(self._faults.values()))
        host.scratch.put(f"admin:node:{host.node.id}", status, 4 * STATUS_SECONDS * 1000)

    def game_counter(self) -> Consumer:
        """The counts outlast the records."""
        return Consumer("admin:games", self._count, since=self._counted_until)

    def _count(self, record: GameRecord) -> None:
        GameCountRow.insert(day=record.ended_at // DAY_MS, games=1).on_conflict(
            conflict_target=[GameCountRow.day], update={"games": GameCountRow.games + 1}
        ).execute(self._host.database)

    def _counted_until(self) -> int:
        """A store can have counts from before it had this consumer, with the last game in them."""
        return int(read_state(self._host.database, "games").partition(" ")[0] or 0) + 1

    def _tables(self) -> list[TableCount]:
        counts: Counter[tuple[str, str]] = Counter()
        for (_, kind, status), count in self._host.tables.count().items():
            counts[kind, status] += count
        return [
            TableCount(kind, counts[kind, "lobby"], counts[kind, "playing"])
            for kind in self._host.games
        ]

    def _days(self) -> list[Day]:
        host, days = self._host, []
        first = host.clock.now() // DAY_MS - DAYS_SHOWN + 1
        counted = host.database.execute(GameCountRow.select().where(GameCountRow.day >= first))
        games = Counter(dict(counted))
        for day in range(first, first + DAYS_SHOWN):
            accounts = host.accounts.count(day * DAY_MS, (day + 1) * DAY_MS)
            date = datetime.date(1970, 1, 1) + datetime.timedelta(day)
            days.append(Day(date, games[day], accounts))
            host.clock.pause()
        return days
