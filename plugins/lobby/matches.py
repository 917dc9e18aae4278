"""A match, from taking its people out of the queue until its game starts or fails to.

Each stage is stored before the next begins, so any node can settle what a lost one left.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from oyunhane.kernel import GameRecord, Host, Table, run_sql, timestamp
from oyunhane.plugins.lobby.calls import end_call_to_table
from oyunhane.plugins.lobby.entries import Entry
from oyunhane.plugins.lobby.no_shows import NoShows
from oyunhane.plugins.lobby.queue import Queue
from oyunhane.plugins.lobby.wire import MatchFound

LABEL = "quick_match"
SIT_MS = 20_000
OPENING_MS = 5_000


class Match(NamedTuple):
    id: str
    made_at: int
    nodes: str
    channel_id: str = ""
    slot: str = ""
    table_id: str | None = None


_COLUMNS = ", ".join(Match._fields)
_INSERT = f"INSERT INTO lobby_matches ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)"
_ATTACH = "UPDATE lobby_matches SET channel_id = ?, slot = ?, table_id = ? WHERE id = ?"
_DELETE = "DELETE FROM lobby_matches WHERE id = ? AND COALESCE(table_id, '') = ?"


def invitations_to(lobby: Table, made_at: int) -> dict[str, MatchFound]:
    """Where each account is expected."""
    guild_id, channel_id, slot = lobby.location.split("/")
    expires_at = timestamp(made_at + SIT_MS)
    return {
        user_id: MatchFound(guild_id, channel_id, slot, position, expires_at)
        for position, user_id in (lobby.terms.reserved or {}).items()
    }


class Matches:
    def __init__(self, host: Host, queue: Queue, no_shows: NoShows) -> None:
        self._host = host
        self._database = host.database
        self._queue = queue
        self._entries = queue.entries
        self._no_shows = no_shows

    def claim(self, group: Sequence[Entry]) -> Match | None:
        """A new match of all these entries. None if any has gone, or its account has a match."""
        host = self._host
        match = Match(host.node.new_id(), host.clock.now(), " ".join(host.node.alive()))
        with self._database.atomic() as transaction:
            if not self._entries.claim(group, match.id):
                transaction.rollback()
                return None
            run_sql(self._database, _INSERT, *match)
        return match

    def attach(self, match_id: str, channel_id: str, slot: str, table: Table) -> bool:
        """False if this took so long that the match has been given up."""
        return bool(run_sql(self._database, _ATTACH, channel_id, slot, table.id, match_id).rowcount)

    def invitations(self, match_id: str) -> dict[str, MatchFound]:
        """These last while the match's lobby waits."""
        for match in self._rows("id = ?", match_id):
            if (table := self._table(match)) and table.status == "lobby":
                return invitations_to(table, match.made_at)
        return {}

    def release_leavers(self, lobby: Table) -> None:
        """Whoever sat down and then left has stopped waiting, and may ask for another game."""
        for id_ in (lobby.terms.reserved or {}).values():
            has_left = id_ not in lobby.awaited and not lobby.player(id_)
            if has_left and self._entries.remove_matched(lobby.labels[LABEL], id_):
                self._queue.tell(id_, "left")
                end_call_to_table(self._host, [id_], *lobby.location.split("/")[1:])

    def give_up(self, match: Match) -> None:
        """Put everyone back, because no table could be opened."""
        self._close(match, started=False)()

    def take(self, record: GameRecord) -> Callable[[], None] | None:
        """The record of a match's table, whether or not its game started."""
        for match in self._rows("id = ?", record.labels[LABEL]):
            return self._close(match, record.started, self._no_shows_of(match, record))
        return None

    def settle_match(self, match_id: str) -> None:
        self._settle(self._rows("id = ?", match_id))

    def settle_table(self, table_id: str) -> None:
        self._settle(self._rows("table_id = ?", table_id))

    def settle_overdue(self) -> None:
        overdue_since = self._host.clock.now() - SIT_MS
        self._settle(self._rows("made_at <= ? OR table_id IS NULL", overdue_since))

    def _settle(self, matches: Sequence[Match]) -> None:
        """End the matches whose game has begun, and those for which no record will come."""
        for match in matches:
            table = self._table(match)
            is_open = table and (table.status == "lobby" or table.labels)
            may_be_opening = match.made_at > self._host.clock.now() - OPENING_MS
            if table and table.play:
                self._close(match, started=True)()
            elif not (is_open or may_be_opening):
                self._close(match, started=False)()
            self._host.clock.pause()

    def _close(
        self, match: Match, started: bool, absent: Collection[str] = ()
    ) -> Callable[[], None]:
        """Unless the game started, the absent are dropped and the others go to the front.

        Call what this returns after the commit, to tell them.
        """
        entries = [] if started else self._entries.of_match(match.id)
        user_ids = sorted({entry.user_id for entry in entries})
        staying = self._host.presence.online(user_ids)
        staying.update(e.user_id for e in entries if e.asked.keep_place and not e.withdrawn)
        with self._database.atomic():
            # Only one node gets past this, and not one that missed the opening of the table.
            if not run_sql(self._database, _DELETE, match.id, match.table_id or "").rowcount:
                return lambda: None
            returned = self._entries.put_back(match.id, staying.difference(absent))
            ended = self._entries.remove_matched(match.id)
            for user_id in user_ids:
                if user_id in absent:
                    self._no_shows.record(user_id)

        def tell() -> None:
            called = {entry.user_id for entry in (*returned, *ended)}
            end_call_to_table(self._host, called, match.channel_id, match.slot)
            for user_id in user_ids:
                if own := [entry for entry in returned if entry.user_id == user_id]:
                    self._queue.tell(user_id, "returned", own)
                else:
                    self._queue.tell(user_id, "no_show" if user_id in absent else "left")

        return tell

    def _no_shows_of(self, match: Match, record: GameRecord) -> Collection[str]:
        """Nobody is to blame if the lobby was cut short, or a node was lost while it waited."""
        ran_out = match.table_id and record.ended_at >= match.made_at + SIT_MS
        return (
            record.absent
            if ran_out and set(match.nodes.split()) <= set(self._host.node.alive())
            else ()
        )

    def _table(self, match: Match) -> Table | None:
        table = self._host.voice.table_at(match.channel_id, match.slot) if match.slot else None
        return table if table and table.id == match.table_id else None

    def _rows(self, condition: str, value: object) -> list[Match]:
        sql = f"SELECT {_COLUMNS} FROM lobby_matches WHERE {condition}"
        return list(map(Match._make, run_sql(self._database, sql, value).fetchall()))
