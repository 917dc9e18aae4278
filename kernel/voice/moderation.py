"""What moderators, guild changes and switches do to rooms and their tables."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.errors import ApiError, GameFault
from oyunhane.kernel.guilds.guild import CONNECT, MOVE_MEMBERS, Guild, Member
from oyunhane.kernel.guilds.service import GuildChange, MemberChange
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.attendance import note_removal
from oyunhane.kernel.voice.connections import NOT_IN_VOICE, check_voice
from oyunhane.kernel.voice.objects import VENUE, Location
from oyunhane.kernel.voice.themes import table_seat
from oyunhane.kernel.voice.venue import VoiceVenue


class Moderation:
    def __init__(self, access: Access, venue: VoiceVenue, plugins: Plugins, clock: Clock) -> None:
        self._guilds, self._rooms = access.guilds, access.rooms
        self._connections, self._tables = access.connections, access.tables
        self._venue = venue
        self._plugins = plugins
        self._clock = clock

    def check_guild_change(self, change: GuildChange) -> None:
        if affected := self._losing_slot(change):
            self._plugins.hook.check_slot_removal(actor_id=change.actor_id, tables=affected)

    def guild_changed(self, change: GuildChange) -> None:
        before, after, actor_id = change.before, change.after, change.actor_id
        channel_ids = [id_ for id_ in change.channels_affected() if id_ in before.channels]
        if affected := self._losing_slot(change):
            self._plugins.hook.slots_removed(actor_id=actor_id, tables=affected)
        for table in self._open_tables(before.id, channel_ids):
            channel_id = Location.parse(table.location).channel_id
            if channel_id not in after.channels:
                self._cancel(table, "theme_changed")
            else:
                for player in table.humans:
                    member = self._guilds.memberships.get(before.id, player.id)
                    was_admitted = _admits(before, channel_id, member)
                    if was_admitted and not _admits(after, channel_id, member):
                        self._shut_out(actor_id, player.id, table)
            self._clock.pause()
        for channel_id in channel_ids:
            self._enforce_room(change, channel_id)
            self._clock.pause()

    def member_changed(self, change: MemberChange) -> None:
        guild, user_id, before = change.guild, change.user_id, change.before
        if before is None:
            return

        def is_barred_from(channel_id: str) -> bool:
            return channel_id in guild.channels and not _admits(guild, channel_id, change.after)

        def has_lost(channel_id: str) -> bool:
            return is_barred_from(channel_id) and _admits(guild, channel_id, before)

        if table := self._own_table(user_id, has_lost):
            self._shut_out(change.actor_id, user_id, table)
        for id_ in filter(is_barred_from, self._connections.channels_of(user_id).values()):
            self._connections.remove(id_, lambda c: c.user_id == user_id, guild, {user_id: before})

    def apply_switches(self) -> None:
        """Bring tables and seats into line with the switches and the config's themes."""
        for location in self._tables.locations(VENUE, ("lobby", "playing")):
            snapshot = self._tables.rows.read((VENUE, location))
            if snapshot and (reason := self._venue.immediate_cancellation(snapshot.table)):
                self._cancel(snapshot.table, reason)
            self._clock.pause()
        for channel_id in self._rooms.occupied():
            if guild := self._guilds.of_channel(channel_id):
                self._fit_seats(guild, channel_id)
            self._clock.pause()

    def move(self, guild: Guild, actor: Member, member: Member, to: str | None) -> None:
        """Move all of a member's connections in this guild to a channel, or disconnect them."""
        actor_id, user_id = actor.user_id, member.user_id
        own = self._connections.channels_of(user_id)
        held = {id_: guild.channels[at] for id_, at in own.items() if at in guild.channels}
        for source in held.values() or [None]:
            guild.checked(actor, MOVE_MEMBERS, source)
        if actor_id != user_id:
            guild.require_over(actor, member)
        if to:
            check_voice(guild.checked(actor, 0, guild.channel(to)), guild.channel(to), member)
        if not held:
            raise NOT_IN_VOICE("That member is not in voice in this guild.")
        for id_, source in held.items():
            connection = self._rooms.get(source.id).connections.get(id_)
            if connection and to:
                self._connections.put(connection, guild, guild.channel(to))
            elif connection:
                self._connections.remove(source.id, lambda c: c.user_id == user_id)
        sources = {source.id for source in held.values()}
        if table := self._own_table(user_id, lambda id_: id_ in sources and id_ != to):
            self._report_removal(actor_id, user_id, table)
        if actor_id != user_id and sources != {to}:
            action = "moved" if to else "disconnected"
            self._plugins.hook.member_moderated(
                actor_id=actor_id, guild_id=guild.id, user_id=user_id, action=action
            )

    def _enforce_room(self, change: GuildChange, channel_id: str) -> None:
        room, after = self._rooms.get(channel_id), change.after
        memberships = self._guilds.memberships.of_users(room.seats)
        barred = [
            connection
            for connection in room.connections.values()
            if not _admits(after, channel_id, memberships[connection.user_id].get(after.id))
        ]
        # Those who have just lost sight of the channel are told too.
        self._connections.remove_many(channel_id, barred, change.before, change.former)
        if room.seats and channel_id in after.channels:
            self._fit_seats(after, channel_id)

    def _fit_seats(self, guild: Guild, channel_id: str) -> None:
        layout = self._rooms.layout(guild.channels[channel_id])
        own_seats = {
            player.id: table_seat(Location.parse(table.location).slot, player.position)
            for table in self._open_tables(guild.id, [channel_id])
            for player in table.humans
        }
        self._rooms.edit(guild, channel_id, lambda room: room.fitted_to(layout, own_seats))

    def _losing_slot(self, change: GuildChange) -> list[Table]:
        """The open tables whose slot the change takes away."""
        kept: dict[str, Collection[str]] = {}
        for channel_id, old in change.before.channels.items():
            new = change.after.channels.get(channel_id)
            if new is None or new.room_theme != old.room_theme:
                kept[channel_id] = self._rooms.layout(new).slots if new else ()
        return [
            table
            for table in self._open_tables(change.before.id, kept)
            if (at := Location.parse(table.location)).slot not in kept[at.channel_id]
        ]

    def _open_tables(self, guild_id: str, channel_ids: Collection[str]) -> list[Table]:
        if not channel_ids:
            return []
        found = (
            self._tables.rows.read((VENUE, location))
            for location in self._tables.locations(VENUE, ("lobby", "playing"), f"{guild_id}/")
            if Location.parse(location).channel_id in channel_ids
        )
        return [snapshot.table for snapshot in found if snapshot]

    def _own_table(self, user_id: str, lost: Callable[[str], bool]) -> Table | None:
        """The account's open table, if that is in a channel which it has `lost`."""
        location = self._rooms.location_of(user_id)
        if location and lost(location.channel_id):
            snapshot = self._tables.rows.read((VENUE, str(location)))
            if snapshot and snapshot.table.status != "ended":
                return snapshot.table
        return None

    def _shut_out(self, actor_id: str, user_id: str, table: Table) -> None:
        self._report_removal(actor_id, user_id, table)
        if actor_id != user_id:
            # The removal goes through, whatever the table does.
            with suppress(ApiError, GameFault):
                self._tables.change(VENUE, table.location, partial(note_removal, user_id=user_id))

    def _report_removal(self, actor_id: str, user_id: str, table: Table) -> None:
        if actor_id != user_id:
            self._plugins.hook.player_removed(actor_id=actor_id, user_id=user_id, table=table)

    def _cancel(self, table: Table, reason: str) -> None:
        self._tables.end(table, Result.canceled(reason))


def _admits(guild: Guild, channel_id: str, member: Member | None) -> bool:
    channel = guild.channels.get(channel_id)
    return channel is not None and guild.allows(member, CONNECT, channel)
