"""Putting voice connections back: when a session resumes, and when scratch has lost them.

A node learns by message when another one moves, seats or removes one of its connections. If that
message is lost and scratch later goes back in time, the rebuild undoes the change.
"""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import ApiError
from oyunhane.kernel.guilds.guild import CONNECT, Channel, Guild
from oyunhane.kernel.sessions import Session, Sessions, event
from oyunhane.kernel.voice.access import Access, Caller
from oyunhane.kernel.voice.connections import check_voice
from oyunhane.kernel.voice.local import LocalConnections
from oyunhane.kernel.voice.objects import VENUE, TableUpdate
from oyunhane.kernel.voice.room import Connection, Presence, RoomChange
from oyunhane.kernel.voice.venue import UPDATE


class Recovery:
    def __init__(
        self, access: Access, local: LocalConnections, sessions: Sessions, clock: Clock
    ) -> None:
        self._access = access
        self._guilds, self._rooms = access.guilds, access.rooms
        self._connections, self._tables = access.connections, access.tables
        self._local = local
        self._sessions = sessions
        self._clock = clock
        self._suspended: dict[Session, list[tuple[str, Presence]]] = {}

    def suspend(self, session: Session) -> None:
        """Take an absent session out of voice, and remember where it was in case it resumes."""
        held = [
            (channel_id, room.presence(room.connections[id_]))
            for id_, channel_id in self._connections.channels_of(session.user_id).items()
            if id_ in (room := self._rooms.get(channel_id)).connections
            and room.connections[id_].session_id == session.id
        ]
        try:
            self._connections.leave_with(session)
        finally:
            if held and self._sessions.find(session.user_id, session.id):
                self._suspended.setdefault(session, []).extend(held)
        if session.peer:  # It resumed while storage was answering.
            self.resume(session)

    def resume(self, session: Session) -> None:
        """Reopen what `suspend` closed. After a storage failure, the next call does the rest."""
        held = self._suspended.get(session, [])
        while held:
            with suppress(ApiError):  # It may no longer join.
                self._reopen(session, *held[0])
            del held[:1]

    def check_scratch(self) -> None:
        """If scratch has gone back in time, write this node's connections to it again."""
        self._local.watermark.repair(self._rebuild)

    def prune(self) -> None:
        """Forget what is remembered of sessions that are over."""
        for session in list(self._suspended):
            if not self._sessions.find(session.user_id, session.id):
                del self._suspended[session]
        for channel_id in self._local.channels():
            self._clock.pause()
            for presence in self._local.of_channel(channel_id):
                if not self._is_live(presence.connection):
                    self._local.forget(channel_id, presence.connection.id)

    def _reopen(self, session: Session, channel_id: str, presence: Presence) -> None:
        user_id = session.user_id
        guild, channel, member = self._guilds.channel(channel_id, user_id)
        check_voice(guild, channel, member)
        rooms = map(self._rooms.get, self._connections.channels_of(user_id).values())
        if any(room.watched_by(user_id) for room in rooms):
            presence = replace(presence, watching=None)
        self._connections.open(session, presence.connection, guild, channel, presence)
        self._send_watched_table(guild, channel, presence)

    def _rebuild(self) -> None:
        touched: dict[str, dict[str, str]] = {}
        for channel_id in dict.fromkeys([*self._local.channels(), *self._rooms.occupied()]):
            self._rebuild_room(channel_id, touched)
            self._clock.pause()
        for user_id, channels in touched.items():
            self._connections.reindex(user_id, channels)
            self._clock.pause()

    def _rebuild_room(self, channel_id: str, touched: dict[str, dict[str, str]]) -> None:
        """Adds to `touched` each account that had a connection of this node here, or has one."""
        guild, node_id = self._guilds.of_channel(channel_id), self._local.node_id
        if guild is None:
            self._connections.remove(channel_id, lambda connection: connection.node == node_id)
            return
        channel = guild.channels[channel_id]
        layout, held = self._rooms.layout(channel), partial(self._local.of_channel, channel_id)
        user_ids = {presence.connection.user_id for presence in held()}
        own_seats = {user_id: self._rooms.own_seat(user_id, channel_id) for user_id in user_ids}
        change = self._rooms.overwrite(
            channel_id, lambda room: room.rebuilt_for(node_id, held(), layout, own_seats)
        )
        for connection in change.before.connections.values():
            if connection.node == node_id:
                touched.setdefault(connection.user_id, {})
        # Those whom only the snapshot had left earlier, and everyone was told then.
        remaining = change.before.without(lambda old: old.id not in change.after.connections)
        self._rooms.tell_clients(guild, RoomChange.of(channel_id, remaining, change.after))
        # Others closed their socket or lost their access while scratch did not know of them.
        gone = [
            connection
            for connection in (presence.connection for presence in held())
            if not self._is_live(connection)
            or not self._guilds.allows(guild, connection.user_id, CONNECT, channel)
        ]
        self._connections.remove_many(channel_id, gone, lost=True)
        self._rooms.tell_tables(change, lost=True)
        for presence in held():
            user_id = presence.connection.user_id
            touched.setdefault(user_id, {})[presence.connection.id] = channel_id
            if presence.watching != change.before.watched_by(user_id):
                self._send_watched_table(guild, channel, presence)

    def _send_watched_table(self, guild: Guild, channel: Channel, presence: Presence) -> None:
        """A spectator has missed whatever happened while their connection was away."""
        user_id = presence.connection.user_id
        member = self._guilds.memberships.get(guild.id, user_id)
        if member is None or presence.watching is None:
            return
        caller = Caller(user_id, guild, channel, member)
        for slot in self._rooms.layout(channel).slots:
            with self._tables.relay.newest((VENUE, caller.location(slot))) as (snapshot, _):
                if snapshot and snapshot.table.id == presence.watching:
                    view = self._access.view(caller, snapshot)
                    update = event(UPDATE, TableUpdate(channel.id, guild.id, slot, view))
                    self._sessions.send_here([caller.user_id], update)

    def _is_live(self, connection: Connection) -> bool:
        return self._sessions.find(connection.user_id, connection.session_id) is not None
