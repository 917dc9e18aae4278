"""Builds the plugin's parts, and answers the kernel's hooks with them."""

from functools import partial
from typing import Any

from oyunhane.kernel import Consumer, Host, Job, Table, User, hookimpl
from oyunhane.plugins.lobby.calls import call_for_last_seats
from oyunhane.plugins.lobby.halls import Halls
from oyunhane.plugins.lobby.listing import TOPIC, Changed, Listing
from oyunhane.plugins.lobby.matcher import Matcher
from oyunhane.plugins.lobby.matches import LABEL, Matches
from oyunhane.plugins.lobby.no_shows import NoShows
from oyunhane.plugins.lobby.queue import Queue
from oyunhane.plugins.lobby.routes import QueueRoutes, is_public, listing_routes
from oyunhane.plugins.lobby.settings import Settings
from oyunhane.plugins.lobby.staff import forget_staff, sync_staff
from oyunhane.plugins.lobby.wire import MATCH_FOUND, QUEUE_UPDATE, MatchFound, QueueUpdate


class Lobby:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._halls = halls = Halls(host, settings, self._announce)
        self._queue = queue = Queue(host)
        self._no_shows = NoShows(host)
        self._matches = Matches(host, queue, self._no_shows)
        self._matcher = Matcher(host, halls, queue, self._matches)
        self._listing = Listing(host, halls, queue)

    @hookimpl
    def routes(self) -> list[object]:
        parts = self._halls, self._queue, self._matches, self._matcher, self._no_shows
        return [listing_routes(self._host, self._listing), QueueRoutes(self._host, *parts)]

    @hookimpl
    def dispatches(self) -> dict[str, type]:
        return {MATCH_FOUND: MatchFound, QUEUE_UPDATE: QueueUpdate}

    @hookimpl
    def jobs(self) -> list[Job]:
        return [
            Job(0.5, self._matcher.match_all),
            Job(1, self._matches.settle_overdue),
            Job(5, self._halls.make),  # In case storage failed at the start.
            Job(2, partial(sync_staff, self._host, self._halls), one_node=True),
            Job(5, self._halls.review, one_node=True),
            Job(5, partial(call_for_last_seats, self._host, self._queue.entries), one_node=True),
            Job(30, self._drop_offline, one_node=True),
            Job(3600, self._no_shows.prune, one_node=True),
        ]

    @hookimpl(optionalhook=True)
    def page_config(self) -> dict[str, bool]:
        return {"public": is_public(self._host)}

    @hookimpl
    def consumers(self) -> list[Consumer]:
        return [Consumer("lobby:matches", self._matches.take, label=LABEL)]

    @hookimpl
    def started(self) -> None:
        self._halls.make()

    @hookimpl
    def ready_fields(self, user: User) -> dict[str, Any] | None:
        if not (entries := self._queue.entries.of(user.id)):
            return None
        *others, entry = entries
        match = None
        if entry.match_id:  # That ended the others.
            match = self._matches.invitations(entry.match_id).get(user.id)
            entry, others = min(entries, key=lambda each: each.withdrawn), []
        own = [each.own() for each in others]
        return {"queue": {"entry": entry.own(), "others": own, "match": match}}

    @hookimpl
    def presence_changed(self, id_: str) -> None:
        """An entry ends with the last socket. After a restart, that shows at the next first one."""
        self._queue.review(id_, has_dropped=True)

    @hookimpl
    def voice_changed(self, channel_id: str) -> None:
        if self._halls.includes(channel_id):
            self._announce()

    @hookimpl
    def table_changed(self, channel_id: str, slot: str, table: Table) -> None:
        in_hall = self._halls.includes(channel_id)
        if in_hall:
            self._announce((channel_id, slot))

        def follow() -> None:
            if table.status != "ended" and table.humans:
                self._queue.remove([player.id for player in table.humans], "seated")
            if table.status == "lobby" and LABEL in table.labels:
                self._matches.release_leavers(table)
            if in_hall and table.status == "playing" and table.terms.reserved:
                self._matches.settle_table(table.id)
            if in_hall and table.status == "lobby" and len(table.humans) == 1:
                self._halls.add_overflow_if_full(channel_id)

        self._host.clock.call_at(0, follow)

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        self._queue.forget(user_id)
        self._no_shows.forget(user_id)
        forget_staff(self._host, user_id)

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        own = [entry.own() for entry in self._queue.entries.of(user.id)]
        no_shows = self._no_shows.export(user.id)
        return {"entry": own[-1] if own else None, "others": own[:-1], "no_shows": no_shows}

    def _announce(self, table: tuple[str, str] | None = None) -> None:
        self._host.fanout.publish(TOPIC, Changed(table))

    def _drop_offline(self) -> None:
        """A node that is lost reports none of its sockets closed."""
        for user_id in self._queue.entries.waiting_accounts():
            self._queue.review(user_id)
            self._host.clock.pause()
