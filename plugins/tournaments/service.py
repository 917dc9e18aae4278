"""Builds the plugin's parts, and answers the kernel's hooks with them."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from oyunhane.kernel import Consumer, Host, Job, Table, User, hookimpl, timestamp
from oyunhane.plugins.tournaments import entries, rounds
from oyunhane.plugins.tournaments.access import Access
from oyunhane.plugins.tournaments.director import Director
from oyunhane.plugins.tournaments.entrant_routes import EntrantRoutes
from oyunhane.plugins.tournaments.news import News
from oyunhane.plugins.tournaments.organiser_routes import OrganiserRoutes
from oyunhane.plugins.tournaments.reading_routes import ReadingRoutes
from oyunhane.plugins.tournaments.rooms import LABEL, Rooms
from oyunhane.plugins.tournaments.settings import Settings
from oyunhane.plugins.tournaments.store import UNFINISHED, Store, TournamentRow
from oyunhane.plugins.tournaments.tournament import Tournament
from oyunhane.plugins.tournaments.views import Views
from oyunhane.plugins.tournaments.wire import CALL, UPDATE, TableCall, Update


class Tournaments:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._store = store = Store(host)
        self._rooms = rooms = Rooms(host)
        self._access = Access(host, store)
        self._news = News(host, rooms)
        self._director = Director(host, settings, store, self._access, rooms, self._news)

    @hookimpl
    def routes(self) -> list[object]:
        host, store, access, director = self._host, self._store, self._access, self._director
        views = Views(host, self._rooms)
        return [
            ReadingRoutes(host, store, access, views),
            OrganiserRoutes(host, store, access, views, director),
            EntrantRoutes(host, access, self._rooms, director),
        ]

    @hookimpl
    def dispatches(self) -> dict[str, type]:
        return {CALL: TableCall, UPDATE: Update}

    @hookimpl
    def jobs(self) -> list[Job]:
        return [Job(1, self._director.run_due, one_node=True)]

    @hookimpl
    def consumers(self) -> list[Consumer]:
        return [Consumer("tournaments:results", self._director.take, label=LABEL)]

    @hookimpl
    def started(self) -> None:
        self._director.run_due()

    @hookimpl
    def ready_fields(self, user: User) -> dict[str, Any] | None:
        own = self._store.unfinished_of(user.id)
        return {"tournaments": self._news.standing(user.id, own)} if own else None

    @hookimpl
    def check_seat(self, user: User, channel_id: str, table: Table | None) -> None:
        if table is None:
            self._rooms.check_opener(user.id, channel_id)

    @hookimpl
    def table_changed(self, table: Table) -> None:
        if LABEL in table.labels and table.status == "playing":
            self._host.clock.call_at(0, partial(self._director.note_start, table))

    @hookimpl
    def channels_deleted(self, guild_id: str, with_guild: bool) -> None:
        def cancel(draft: Tournament) -> None:
            if not draft.head.is_over:
                now = self._host.clock.now()
                rounds.end(draft, now, status="canceled", cancel_reason="organiser")

        theirs = TournamentRow.guild_id == guild_id, UNFINISHED
        for head, _ in self._store.rows(*theirs) if with_guild else ():
            self._director.edit(head.id, cancel)

    @hookimpl
    def account_changed(self, user: User) -> None:
        self._store.note_rename(user.id)

    @hookimpl(optionalhook=True)
    def accounts_joining(self, kept_id: str, gone_id: str) -> None:
        def pass_on(draft: Tournament) -> None:
            entries.pass_on(draft, gone_id, kept_id)
            if draft.head.organiser_id == gone_id:
                draft.set(organiser_id=kept_id)

        organised = [head.id for head, _ in self._store.rows(TournamentRow.organiser_id == gone_id)]
        for id_ in sorted({*self._store.entered_by(gone_id), *organised}):
            self._director.edit(id_, pass_on)
            self._host.clock.pause()

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        def forget(draft: Tournament) -> None:
            entries.withdraw(draft, user_id)
            draft.entries.pop(user_id, None)

        for id_ in self._store.entered_by(user_id):
            self._director.edit(id_, forget)
            self._host.clock.pause()
        self._store.note_rename(user_id)

    @hookimpl
    def keeps_guest(self, user: User) -> bool:
        unfinished = self._store.unfinished_of(user.id)
        return any(user.id in tournament.entries for tournament in unfinished)

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        own = self._store.rows(TournamentRow.organiser_id == user.id)
        organised = [{"id": head.id, "name": head.rules.name} for head, _ in own]
        return {"entries": self._entries(user.id), "organised": organised}

    def _entries(self, user_id: str) -> Iterator[dict[str, Any]]:
        for tournament in map(self._store.get, self._store.entered_by(user_id)):
            if entry := tournament.entries.get(user_id):
                entrant = tournament.entrant_of(user_id)
                standings = tournament.standings() if entrant else []
                own = next((s for s in standings if entrant and s.entrant == entrant.number), None)
                yield {
                    "tournament_id": tournament.id,
                    "name": tournament.rules.name,
                    "entered_at": timestamp(entry.at),
                    "partner_id": entry.partner_id,
                    "rank": own and own.rank,
                    "points": own and own.points,
                }
            self._host.clock.pause()
