"""A match, from taking its people out of the queue until its game starts or fails to.

Each stage is stored before the next begins, so any node can settle what a lost one left.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from oyunhane.kernel import GameRecord, Host, Table, timestamp
from oyunhane.plugins.lobby.models import EntryRow, MatchRow
from oyunhane.plugins.lobby.no_shows import NoShows
from oyunhane.plugins.lobby.pairing import Entry
from oyunhane.plugins.lobby.queue import Queue, own_entry, read_request
from oyunhane.plugins.lobby.wire import MatchFound

LABEL = "quick_match"
SIT_MS = 20_000
OPENING_MS = 5_000


class Matches:
    def __init__(self, host: Host, queue: Queue, no_shows: NoShows) -> None:
        self._host = host
        self._database = host.database
        self._queue = queue
        self._no_shows = no_shows

    def claim(self, group: Sequence[Entry]) -> str | None:
        """The ID of a new match of all these entries. None if any has gone, or has a match."""
        host, database = self._host, self._database
        id_, nodes = host.node.new_id(), " ".join(host.node.alive())
        waiting = (
            EntryRow.user_id.in_([entry.user_id for entry in group]),
            EntryRow.ticket.in_([entry.ticket for entry in group]),
            EntryRow.match_id.is_null(),
        )
        with database.atomic() as transaction:
            if EntryRow.update(match_id=id_).where(*waiting).execute(database) < len(group):
                transaction.rollback()
                return None
            MatchRow.insert(id=id_, made_at=host.clock.now(), nodes=nodes).execute(database)
        return id_

    def attach(self, match_id: str, channel_id: str, slot: str, table: Table) -> bool:
        """False if this took so long that the match has been given up."""
        update = MatchRow.update(channel_id=channel_id, slot=slot, table_id=table.id)
        return bool(update.where(MatchRow.id == match_id).execute(self._database))

    def invitations(self, match_id: str) -> dict[str, MatchFound]:
        """Where each account is expected, while the match's lobby waits."""
        for match in self._rows(MatchRow.id == match_id):
            if (table := self._table(match)) and table.status == "lobby":
                guild_id, channel_id, slot = table.location.split("/")
                expires_at = timestamp(match.made_at + SIT_MS)
                return {
                    user_id: MatchFound(guild_id, channel_id, slot, position, expires_at)
                    for position, user_id in (table.terms.reserved or {}).items()
                }
        return {}

    def release_leavers(self, lobby: Table) -> None:
        """Whoever sat down and then left has stopped waiting, and may ask for another game."""
        came = set((lobby.terms.reserved or {}).values()).difference(lobby.awaited)
        if gone := [id_ for id_ in came if not lobby.player(id_)]:
            theirs = EntryRow.match_id == lobby.labels[LABEL], EntryRow.user_id.in_(gone)
            deletion = EntryRow.delete().where(*theirs).returning(EntryRow.user_id)
            self._queue.tell([id_ for (id_,) in self._database.execute(deletion)], "left", None)

    def give_up(self, match_id: str) -> None:
        """Put everyone back, because no table could be opened."""
        for match in self._rows(MatchRow.id == match_id):
            self._close(match, started=False)()

    def take(self, record: GameRecord) -> Callable[[], None] | None:
        """The record of a match's table, whether or not its game started."""
        for match in self._rows(MatchRow.id == record.labels[LABEL]):
            return self._close(match, record.started, self._no_shows_of(match, record))
        return None

    def settle_match(self, match_id: str) -> None:
        self._settle(MatchRow.id == match_id)

    def settle_table(self, table_id: str) -> None:
        self._settle(MatchRow.table_id == table_id)

    def settle_overdue(self) -> None:
        overdue = MatchRow.made_at <= self._host.clock.now() - SIT_MS
        self._settle(overdue | MatchRow.table_id.is_null())

    def _settle(self, condition: Any) -> None:
        """End the matches whose game has begun, and those for which no record will come."""
        for match in self._rows(condition):
            table = self._table(match)
            is_open = table and (table.status == "lobby" or table.labels)
            may_be_opening = match.made_at > self._host.clock.now() - OPENING_MS
            if table and table.play:
                self._close(match, started=True)()
            elif not (is_open or may_be_opening):
                self._close(match, started=False)()
            self._host.clock.pause()

    def _close(
        self, match: MatchRow, started: bool, absent: Collection[str] = ()
    ) -> Callable[[], None]:
        """Unless the game started, the absent are dropped and the others go to the front.

        Call what this returns after the commit, to tell them.
        """
        database, ours = self._database, EntryRow.match_id == match.id
        entries = [] if started else list(EntryRow.select().where(ours).execute(database))
        no_shows = [entry.user_id for entry in entries if entry.user_id in absent]
        online = self._host.presence.online(entry.user_id for entry in entries)
        back = [
            entry
            for entry in entries
            if (entry.user_id in online or read_request(entry.request).keep_place)
            and not (entry.withdrawn or entry.user_id in absent)
        ]
        back_ids = [entry.user_id for entry in back]
        with database.atomic():
            # Only one node gets past this, and not one that missed the opening of the table.
            same = MatchRow.id == match.id, MatchRow.table_id == match.table_id
            if not MatchRow.delete().where(*same).execute(database):
                return lambda: None
            returning = EntryRow.update(match_id=None, front=True)
            returning.where(ours, EntryRow.user_id.in_(back_ids)).execute(database)
            EntryRow.delete().where(ours).execute(database)
            for user_id in no_shows:
                self._no_shows.record(user_id)

        def tell() -> None:
            for entry in back:
                self._queue.tell([entry.user_id], "returned", own_entry(entry.request, entry.since))
            self._queue.tell(no_shows, "no_show", None)
            others = {entry.user_id for entry in entries}.difference(back_ids, no_shows)
            self._queue.tell(others, "left", None)

        return tell

    def _no_shows_of(self, match: MatchRow, record: GameRecord) -> Collection[str]:
        """Nobody is to blame if the lobby was cut short, or a node was lost while it waited."""
        ran_out = match.table_id and record.ended_at >= match.made_at + SIT_MS
        return (
            record.absent
            if ran_out and set(match.nodes.split()) <= set(self._host.node.alive())
            else ()
        )

    def _table(self, match: MatchRow) -> Table | None:
        table = self._host.voice.table_at(match.channel_id, match.slot) if match.slot else None
        return table if table and table.id == match.table_id else None

    def _rows(self, condition: Any) -> list[MatchRow]:
        return list(MatchRow.select().where(condition).execute(self._database))
