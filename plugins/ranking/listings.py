"""Jobs that update who is listed on the boards, for changes that no hook reports."""

from oyunhane.kernel import Host
from oyunhane.plugins.ranking.models import ListingRow, read_state, write_state
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.stats_store import StatsStore

PLAYERS_PER_RUN = 250


class BoardListings:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._database = host.database
        self._stats = StatsStore(host, settings)

    def list_players_now_due(self) -> None:
        """Those who have come of age, or whose suspension has run out."""
        due = ListingRow.listed_from <= self._host.clock.now()
        rows = ListingRow.select(ListingRow.user_id).where(due).order_by(ListingRow.listed_from)
        self._stats.refresh_listings(rows.limit(PLAYERS_PER_RUN).scalars(self._database))

    def sweep(self) -> None:
        """Check the next batch of players for a new setting, or a change missed in a crash."""
        after = read_state(self._database, "players")
        rows = ListingRow.select(ListingRow.user_id).where(ListingRow.user_id > after)
        rows = rows.order_by(ListingRow.user_id).limit(PLAYERS_PER_RUN)
        user_ids = list(rows.scalars(self._database))
        self._stats.refresh_listings(user_ids)
        reached = user_ids[-1] if len(user_ids) == PLAYERS_PER_RUN else ""
        if reached != after:
            write_state(self._database, "players", reached)
