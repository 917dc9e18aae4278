"""What moderators, guild changes and switches do to rooms and their tables."""

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.guilds.guild import (
    CONNECT,
    MOVE_MEMBERS,
    Guild,
)
from oyunhane.kernel.guilds.service import GuildChange
from oyunhane.kernel.hookspecs import hookimpl
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.voice.access import Access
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

    @hookimpl
    def check_guild_change(self, change: GuildChange) -> None:
        """Deleting a whole guild is never refused."""
        if change.after.members and (affected := self._losing_slot(change)):
            self._plugins.hook.check_slot_removal(actor_id=change.actor_id, tables=affected)

    @hookimpl(tryfirst=True)
    def guild_changed(self, change: GuildChange) -> None:
        """Runs before members are told, so that nobody is sent a connection that must go."""
        before, after, actor_id = change.before, change.after, change.actor_id
        kept = all(after.members.get(id_) == member for id_, member in before.members.items())
        if kept and (before.roles, before.channels) == (after.roles, after.channels):
            return
        if affected := self._losing_slot(change):
            self._plugins.hook.slots_removed(actor_id=actor_id, tables=affected)
        for table in self._open_tables(f"{before.id}/"):
            channel_id = Location.parse(table.location).channel_id
            if channel_id not in after.channels:
                self._cancel(table, "theme_changed")
                continue
            for player in table.humans:
                if _admits(before, channel_id, player.id) and not _admits(
                    after, channel_id, player.id
                ):
                    self._report_removal(actor_id, player.id, table)
        for channel_id in before.channels:
            self._enforce_room(change, channel_id)

    @hookimpl(specname="outage_ended")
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

    def move(self, guild: Guild, actor_id: str, user_id: str, to: str | None) -> None:
        """Move all of a member's connections in this guild to a channel, or disconnect them."""
        own = self._connections.channels_of(user_id)
        held = {id_: guild.channels[at] for id_, at in own.items() if at in guild.channels}
        for source in held.values() or [None]:
            guild.checked(actor_id, MOVE_MEMBERS, source)
        if actor_id != user_id:
            guild.require_over(actor_id, user_id)
        if to:
            check_voice(guild.checked(actor_id, 0, guild.channel(to)), guild.channel(to), user_id)
        if not held:
            raise NOT_IN_VOICE("That member is not in voice in this guild.")
        for id_, source in held.items():
            connection = self._rooms.get(source.id).connections.get(id_)
            if connection and to:
                self._connections.put(connection, guild, guild.channel(to))
            elif connection:
                self._connections.remove(source.id, lambda c: c.user_id == user_id)
        location = self._rooms.location_of(user_id)
        if location and location.channel_id in {source.id for source in held.values()} - {to}:
            for table in self._open_tables(str(location)):
                self._report_removal(actor_id, user_id, table)

    def _enforce_room(self, change: GuildChange, channel_id: str) -> None:
        here = self._rooms.get(channel_id).seats
        if barred := {id_ for id_ in here if not _admits(change.after, channel_id, id_)}:
            # Those who have just lost sight of the channel are told too.
            self._connections.remove(channel_id, lambda c: c.user_id in barred, change.before)
        if here and channel_id in change.after.channels:
            self._fit_seats(change.after, channel_id)

    def _fit_seats(self, guild: Guild, channel_id: str) -> None:
        layout = self._rooms.layout(guild.channels[channel_id])
        own_seats = {
            player.id: table_seat(Location.parse(table.location).slot, player.position)
            for table in self._open_tables(f"{guild.id}/{channel_id}/")
            for player in table.humans
        }
        self._rooms.edit(guild, channel_id, lambda room: room.fitted_to(layout, own_seats))

    def _losing_slot(self, change: GuildChange) -> list[Table]:
        """The open tables whose slot the change takes away."""
        affected = []
        for channel_id, old in change.before.channels.items():
            new = change.after.channels.get(channel_id)
            if new is None or new.room_theme != old.room_theme:
                kept = self._rooms.layout(new).slots if new else ()
                tables = self._open_tables(f"{change.before.id}/{channel_id}/")
                affected += [
                    table for table in tables if Location.parse(table.location).slot not in kept
                ]
        return affected

    def _open_tables(self, prefix: str) -> list[Table]:
        locations = self._tables.locations(VENUE, ("lobby", "playing"), prefix)
        found = (self._tables.rows.read((VENUE, location)) for location in locations)
        return [snapshot.table for snapshot in found if snapshot]

    def _report_removal(self, actor_id: str, user_id: str, table: Table) -> None:
        if actor_id != user_id:
            self._plugins.hook.player_removed(actor_id=actor_id, user_id=user_id, table=table)

    def _cancel(self, table: Table, reason: str) -> None:
        self._tables.end(table, Result.canceled(reason))


def _admits(guild: Guild, channel_id: str, user_id: str) -> bool:
    channel = guild.channels.get(channel_id)
    return channel is not None and guild.allows(user_id, CONNECT, channel)
