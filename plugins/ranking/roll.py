"""Keeping the boards to those who show on them, when no hook says that something changed."""

from oyunhane.kernel import Host
from oyunhane.plugins.ranking.career import Listing, relisted
from oyunhane.plugins.ranking.careers import Careers
from oyunhane.plugins.ranking.models import ListingRow, read_note, write_note
from oyunhane.plugins.ranking.periods import Today
from oyunhane.plugins.ranking.settings import Settings

PLAYERS_A_RUN = 250


class Roll:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._database = host.database
        self._settings = settings
        self._careers = Careers(host, settings)

    def admit_birthdays(self) -> None:
        due = ListingRow.listed_from <= self._host.clock.now()
        rows = ListingRow.select(ListingRow.user_id).where(due).order_by(ListingRow.listed_from)
        self._careers.review(rows.limit(PLAYERS_A_RUN).scalars(self._database))

    def patrol(self) -> None:
        """Go round all players, some at a time, for the changes that a crash kept from us."""
        after = read_note(self._database, "players")
        rows = ListingRow.select().where(ListingRow.user_id > after).order_by(ListingRow.user_id)
        listings = [Listing(*row) for row in self._database.execute(rows.limit(PLAYERS_A_RUN))]
        users = self._host.accounts.get_many(listing.user_id for listing in listings)
        today = Today.at(self._host.clock.now())
        self._careers.review(
            listing.user_id
            for listing in listings
            if listing.user_id not in users
            or relisted(listing, users[listing.user_id], today, self._settings) != listing
        )
        reached = listings[-1].user_id if len(listings) == PLAYERS_A_RUN else ""
        if reached != after:
            write_note(self._database, "players", reached)
