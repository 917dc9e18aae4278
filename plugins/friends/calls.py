"""Telling people that a friend's table needs one more."""

from functools import partial

from oyunhane.kernel import Host, Table, TableRequest, User, run_sql
from oyunhane.plugins.friends.friendships import Friendships
from oyunhane.plugins.friends.models import CallRow as Row
from oyunhane.plugins.friends.notices import ONE_MORE
from oyunhane.plugins.friends.presence import could_watch
from oyunhane.plugins.kits.notices import notify_from, table_link, withdraw
from oyunhane.plugins.kits.people import appears_offline

# A table that is being filled with bots lacks one only for a moment.
SETTLING_MS = 3_000
HOUR_MS = 3_600_000
KEPT_MS = 24 * HOUR_MS
MAX_AN_HOUR = 3

_EARLIER = "SELECT friend_id FROM friends_calls WHERE user_id = ? AND called_at > ?"
_CALLED = "SELECT user_id FROM friends_calls WHERE table_id = ?"
_INSERT = """INSERT INTO friends_calls (table_id, user_id, friend_id, link, called_at)
    VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"""


class Calls:
    """A person is called once to a table, once an hour for a friend, and three times in all."""

    def __init__(self, host: Host, friendships: Friendships) -> None:
        self._host = host
        self._friendships = friendships

    def follow(self, channel_id: str, slot: str, table: Table) -> None:
        """For each change of a lobby, its last included."""
        host = self._host
        if host.service("notifications") is None:
            return
        if self._needs_one(table):
            call = partial(self._call, channel_id, slot, table)
            host.clock.call_at(host.clock.now() + SETTLING_MS, call)
        else:
            called = [id_ for (id_,) in run_sql(host.database, _CALLED, table.id)]
            withdraw(host, called, ONE_MORE, table_link(channel_id, slot))

    def forget(self, user_id: str) -> None:
        database = self._host.database
        for row in list(Row.select().where(Row.friend_id == user_id).execute(database)):
            withdraw(self._host, [row.user_id], ONE_MORE, row.link)
            self._host.clock.pause()
        Row.delete().where((Row.user_id == user_id) | (Row.friend_id == user_id)).execute(database)

    def prune(self) -> None:
        old = Row.called_at <= self._host.clock.now() - KEPT_MS
        Row.delete().where(old).execute(self._host.database)

    def _needs_one(self, table: Table) -> bool:
        if table.status != "lobby" or not table.humans or table.kind not in self._host.games:
            return False
        terms = table.terms
        request = TableRequest(table.kind, table.speed, False, terms.options, terms.player_count)
        free = [each for each in self._host.voice.plan(request).positions if not table.at(each)]
        return len(free) == 1 and free[0] not in (terms.reserved or {})

    def _call(self, channel_id: str, slot: str, table: Table) -> None:
        host, link = self._host, table_link(channel_id, slot)
        current = host.voice.table_at(channel_id, slot)
        if not current or (current.id, current.version) != (table.id, table.version):
            return
        seated = host.accounts.get_many(player.id for player in table.humans)
        passed_over = set(seated).union(*map(self._friendships.kept_apart, seated))
        for player in seated.values():
            if not appears_offline(player):
                friends = self._friendships.friends_of(player.id)
                called = [
                    id_
                    for id_ in friends
                    if id_ not in passed_over and self._claim(id_, player, table, channel_id, link)
                ]
                notify_from(host, called, ONE_MORE, link, player)
        if (latest := host.voice.table_at(channel_id, slot)) and latest.version != table.version:
            self.follow(channel_id, slot, latest)  # It changed while they were being told.

    def _claim(self, user_id: str, friend: User, table: Table, channel_id: str, link: str) -> bool:
        """Whether this person is to be called now. If so, that is noted."""
        host, now = self._host, self._host.clock.now()
        host.clock.pause()
        if not could_watch(host, user_id, channel_id) or host.voice.table_of(user_id):
            return False
        earlier = [id_ for (id_,) in run_sql(host.database, _EARLIER, user_id, now - HOUR_MS)]
        if friend.id in earlier or len(earlier) >= MAX_AN_HOUR:
            return False
        values = table.id, user_id, friend.id, link, now
        return bool(run_sql(host.database, _INSERT, *values).rowcount)
