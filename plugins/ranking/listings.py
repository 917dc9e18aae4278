"""Jobs that update who is listed on the boards, for changes that no hook reports."""

from oyunhane.kernel import Host
from oyunhane.plugins.ranking.models import ListingRow, read_state, write_state
from oyunhane.plugins.ranking.periods import Periods
from oyunhane.plugins.ranking.player_stats import Listing, current_listing
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.stats_store import StatsStore

PLAYERS_PER_RUN = 250


class BoardListings:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._database = host.database
        self._settings = settings
        self._stats = StatsStore(host, settings)

    def list_players_now_of_age(self) -> None:
        due = ListingRow.listed_from <= self._host.clock.now()
        rows = ListingRow.select(ListingRow.user_id).where(due).order_by(ListingRow.listed_from)
        self._stats.refresh_listings(rows.limit(PLAYERS_PER_RUN).scalars(self._database))

    def sweep(self) -> None:
        """Check the next batch of players for account changes that were missed in a crash."""
        after = read_state(self._database, "players")
        rows = ListingRow.select().where(ListingRow.user_id > after).order_by(ListingRow.user_id)
        listings = [Listing(*row) for row in self._database.execute(rows.limit(PLAYERS_PER_RUN))]
        users = self._host.accounts.get_many(listing.user_id for listing in listings)
        periods = Periods.at(self._host.clock.now())
        self._stats.refresh_listings(
            listing.user_id
            for listing in listings
            if listing.user_id not in users
            or current_listing(listing, users[listing.user_id], periods, self._settings) != listing
        )
        reached = listings[-1].user_id if len(listings) == PLAYERS_PER_RUN else ""
        if reached != after:
            write_state(self._database, "players", reached)
