"""Voice channels as a venue."""

from collections.abc import Collection
from operator import attrgetter

from msgspec.structs import replace

from oyunhane.kernel.guilds.guild import CONNECT
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.sessions import Session, Sessions, event
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Player, Table
from oyunhane.kernel.tables.venue import FollowedVenue, Update
from oyunhane.kernel.voice import attendance, casual
from oyunhane.kernel.voice.objects import (
    VENUE,
    Location,
    Nonce,
    Summary,
    SummaryUpdate,
    TableUpdate,
    TableView,
)
from oyunhane.kernel.voice.room import Room
from oyunhane.kernel.voice.rooms import Rooms
from oyunhane.kernel.voice.switches import Switches
from oyunhane.kernel.voice.table_data import TableData
from oyunhane.kernel.voice.themes import table_seat

UPDATE = "TABLE_GAME_UPDATE"
SUMMARY = "TABLE_GAME_SUMMARY"

_OF_TABLE = attrgetter("id", "status", "held_at", "paused_at", "terms.reserved")
_OF_PLAYER = attrgetter("id", "connected", "automatic", "out")


class PendingReply:
    """Whoever sent an action. If that was a socket, one update to it carries the action's nonce.

    Delivery notes the table's `watchers` here, so that an HTTP reply need not read the room again.
    """

    __slots__ = ("nonce", "sent", "session", "watchers")

    def __init__(self, session: Session | None = None, nonce: Nonce | None = None) -> None:
        self.session = session
        self.nonce = nonce
        self.sent = False
        self.watchers: tuple[str, ...] | None = None

    def send(self, update: TableUpdate) -> None:
        assert self.session
        self.sent = True
        if self.nonce is not None:
            update = replace(update, nonce=self.nonce)
        self.session.send(event(UPDATE, update))


class VoiceVenue(FollowedVenue):
    name = VENUE
    venue_data_type = TableData | None

    def __init__(
        self,
        rooms: Rooms,
        guilds: Guilds,
        sessions: Sessions,
        switches: Switches,
        hooks: Hooks,
        bot_delay_ms: int,
    ) -> None:
        self._hook = hooks.hook
        self.bot_delay_ms = bot_delay_ms
        self._rooms = rooms
        self._guilds = guilds
        self._sessions = sessions
        self._switches = switches

    def area(self, location: str) -> str:
        """A channel."""
        return location[: location.rindex("/") + 1]

    def labels(self, table: Table) -> dict[str, str]:
        return Location.parse(table.location)._asdict()

    def on_deadline(self, step: Step, name: str, due_at: int) -> None:
        attendance.settle_deadline(step, name, due_at)

    def on_timeout(self, step: Step, player: Player) -> None:
        if not (step.table.terms.casual and casual.forgive_timeout(step, player)):
            super().on_timeout(step, player)

    def on_move(self, step: Step) -> None:
        casual.review_pause(step)  # The move may have put the last connected person out.

    def on_end(self, step: Step) -> None:
        attendance.keep_readable(step)

    def on_presence(self, step: Step) -> None:
        """At a casual table, someone who has lost access to the channel could never get up."""
        attendance.reconcile(step)
        for player in step.table.humans if step.table.terms.casual else ():
            if not (player.connected or self._admits(step.table, player.id)):
                attendance.leave(step, player.id)

    def on_outage(self, step: Step, ended_at: int) -> None:
        attendance.resume(step, ended_at)

    def present(self, table: Table) -> Collection[str]:
        return self._rooms.get(Location.parse(table.location).channel_id).seats

    def _admits(self, table: Table, user_id: str) -> bool:
        location = Location.parse(table.location)
        guild = self._guilds.find(location.guild_id)
        channel = guild.channels.get(location.channel_id) if guild else None
        return bool(guild and channel and self._guilds.allows(guild, user_id, CONNECT, channel))

    def cancellation(self, table: Table) -> str | None:
        if not self._switches.games_reach(*[player.id for player in table.humans]):
            return "disabled"
        guild_id, channel_id, slot = table.location.split("/")
        guild = self._guilds.find(guild_id)
        channel = guild.channels.get(channel_id) if guild else None
        return None if channel and slot in self._rooms.layout(channel).slots else "theme_changed"

    def immediate_cancellation(self, table: Table) -> str | None:
        """A lost slot can wait for the next move, unless the game could still be rated."""
        reason = self.cancellation(table)
        can_be_rated = table.ranked and table.status == "playing"
        return reason if reason == "disabled" or can_be_rated else None

    def committed(self, before: Table | None, after: Table) -> None:
        if before is None or _outline(before) != _outline(after):
            self._hook.table_changed(**Location.parse(after.location)._asdict(), table=after)
            self._move_players(before, after)

    def _move_players(self, before: Table | None, after: Table) -> None:
        """Players take their table seats, and go back to the lounge when they are done."""
        were, are = self.members(before) if before else [], self.members(after)
        if were == are:
            return
        location = Location.parse(after.location)
        guild = self._guilds.of_channel(location.channel_id)
        if guild is None:
            return
        layout = self._rooms.layout(guild.channels[location.channel_id])

        def reseat(room: Room) -> Room:
            for player in after.humans:
                if player.id in are and player.id in room.seats:
                    room = room.with_seat(player.id, table_seat(location.slot, player.position))
            if location.slot in layout.slots:  # Otherwise the new theme has moved them already.
                room = room.to_lounge([user_id for user_id in were if user_id not in are], layout)
            return room.without_watchers(are, after.id)

        self._rooms.edit(guild, location.channel_id, reseat)

    def deliver(self, update: Update) -> None:
        snapshot, echo, by_user = update.snapshot, update.echo, self._sessions.by_user
        table = snapshot.table
        guild_id, channel_id, slot = table.location.split("/")
        room = self._rooms.get(channel_id)
        if update.closed:
            gone = SummaryUpdate(guild_id, channel_id, slot, None)
            self._sessions.send_here(room.seats, event(SUMMARY, gone))
            return
        watchers = room.watchers.get(table.id, ())
        summary = Summary.of(snapshot, len(watchers))
        if echo:
            echo.watchers = watchers

        def seen(position: int | None, spectating: bool = False) -> TableUpdate:
            view = TableView.at(snapshot, summary, position, spectating)
            return TableUpdate(channel_id, guild_id, slot, view)

        for player in table.players:
            if (sessions := by_user.get(player.id)) and not player.left:
                own, encoded = seen(player.position), b""
                for session in sessions:
                    if echo and echo.session is session and not echo.sent:
                        echo.send(own)
                    else:
                        encoded = encoded or event(UPDATE, own)
                        session.send(encoded)
        if watchers:
            self._sessions.send_here(watchers, event(UPDATE, seen(None, spectating=True)))
        if update.departed:
            left = [user_id for user_id in update.departed if not table.player(user_id)]
            self._sessions.send_here(left, event(UPDATE, seen(None)))
        if update.previous is None or _outline(update.previous) != _outline(table):
            news = SummaryUpdate(guild_id, channel_id, slot, summary)
            self._sessions.send_here(room.seats, event(SUMMARY, news))


def _outline(table: Table) -> object:
    """What the whole channel is told of when it changes. An ordinary move changes none of it."""
    return _OF_TABLE(table), list(map(_OF_PLAYER, table.players))
