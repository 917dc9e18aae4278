"""Turning the queue into tables. Every node does this, and a claim keeps them from colliding."""

from collections.abc import Sequence
from functools import cache, partial
from threading import RLock
from weakref import WeakValueDictionary

from oyunhane.kernel import ApiError, ErrorCode, Host, Result, Table, TablePlan, User
from oyunhane.plugins.lobby import pairing
from oyunhane.plugins.lobby.calls import avoided_by, call_to_table
from oyunhane.plugins.lobby.entries import Entry
from oyunhane.plugins.lobby.halls import Halls
from oyunhane.plugins.lobby.matches import LABEL, SIT_MS, Match, Matches, invitations_to
from oyunhane.plugins.lobby.partners import check_partner
from oyunhane.plugins.lobby.queue import CONFLICT, Queue
from oyunhane.plugins.lobby.wire import MATCH_FOUND, QueueRequest

BANNED = ErrorCode(403, "USER_BANNED_FROM_GUILD", "You are banned from the halls.")


class Matcher:
    def __init__(self, host: Host, halls: Halls, queue: Queue, matches: Matches) -> None:
        self._host = host
        self._halls = halls
        self._queue = queue
        self._matches = matches
        self._locks: WeakValueDictionary[str, RLock] = WeakValueDictionary()

    def check(self, user: User, request: QueueRequest, plan: TablePlan, channel_id: str) -> None:
        """Refuse an account that could not sit down now. This is asked again at each match."""
        host = self._host
        host.voice.check_seat(user, channel_id, request.game, request.ranked)
        guild_id = self._halls.guild_id
        if not host.guilds.can_view(user.id, channel_id) and guild_id in host.guilds.bans_of(
            user.id
        ):
            raise BANNED()
        if not self._host.presence.is_online(user.id):
            raise CONFLICT("Connect to the gateway first.", reason="no_socket")
        if host.voice.table_of(user.id):
            raise CONFLICT("You play at a table already.", reason="has_table")
        if request.partner_id:
            check_partner(host, user.id, request.partner_id, plan)

    def match(self, pool: str) -> None:
        """Each request to wait does this too, so that people cannot arrive faster than it runs."""
        with self._locks.setdefault(pool, RLock()):
            while not self._match_pool(pool):
                self._host.clock.pause()

    def match_all(self) -> None:
        """Time alone can make a match: bots fall due, ratings widen, and blocks are lifted."""
        for pool in self._queue.entries.promising_pools(self._host.clock.now()):
            self.match(pool.id)
            self._host.clock.pause()

    def _match_pool(self, pool: str) -> bool:
        """False if it stopped to drop an entry, since the rest of that group keep their place."""
        avoided = cache(partial(avoided_by, self._host))
        entries = self._queue.entries.in_line(pool)
        seats = entries[0].seats if entries else 0
        for group in pairing.groups(entries, seats, self._host.clock.now(), avoided):
            channel_id = self._halls.with_free_table()
            if not all(self._admit(entry, channel_id) for entry in group):
                return False
            if match := self._matches.claim(group):
                self._seat(match, group, channel_id)
            self._host.clock.pause()
        return True

    def _admit(self, entry: Entry, channel_id: str) -> bool:
        """Make an account a member of the halls, or else drop its entry and tell it why."""
        host, request = self._host, entry.asked
        if request.keep_place and not host.presence.is_online(entry.user_id):
            self._queue.review(entry.user_id)
            return False
        try:
            if user := host.accounts.get(entry.user_id):
                plan = host.voice.plan(request)  # The config may have changed since.
                self.check(user, request, plan, channel_id)
                host.site_guilds.add_member(self._halls.guild_id, user.id)
                return True
            self._queue.forget(entry.user_id)
        except ApiError as error:
            if error.status >= 500:
                raise
            self._queue.remove_one(entry.user_id, entry.pool, "refused", error)
        return False

    def _seat(self, match: Match, group: Sequence[Entry], channel_id: str) -> None:
        host = self._host
        try:
            table = self._open(match.id, group, channel_id)
        except ApiError:  # The hall has just filled, or the next check will say why.
            self._matches.give_up(match)
            return
        slot = table.location.rpartition("/")[2]
        if not self._matches.attach(match.id, channel_id, slot, table):
            host.tables.end(table, Result.canceled("abandoned"))
            return
        invitations = invitations_to(table, match.made_at)
        for user_id, found in invitations.items():
            host.dispatch([user_id], MATCH_FOUND, found)
        call_to_table(host, list(invitations), channel_id, slot, match.made_at + SIT_MS)

    def _open(self, match_id: str, group: Sequence[Entry], channel_id: str) -> Table:
        voice, request = self._host.voice, group[0].asked
        plan = voice.plan(request)
        reserved = pairing.seating(group, plan, self._host.rng)
        bots = [position for position in plan.positions if position not in reserved]
        labels = {LABEL: match_id}
        return voice.open_table(channel_id, None, request, reserved, SIT_MS, bots, labels=labels)
