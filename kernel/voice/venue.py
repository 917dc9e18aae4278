"""Voice channels as a venue."""

from collections.abc import Collection
from functools import partial
from operator import attrgetter

from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.json import encode

from oyunhane.kernel.guilds.guild import CONNECT
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.sessions import Session, Sessions, event
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Player, Table
from oyunhane.kernel.tables.venue import Update, Venue
from oyunhane.kernel.voice import attendance, lobby
from oyunhane.kernel.voice.objects import (
    VENUE,
    Location,
    Nonce,
    Summary,
    SummaryUpdate,
    TableUpdate,
    TableView,
)
from oyunhane.kernel.voice.rooms import Rooms
from oyunhane.kernel.voice.switches import Switches
from oyunhane.kernel.voice.table_data import TableData

UPDATE = "TABLE_GAME_UPDATE"
SUMMARY = "TABLE_GAME_SUMMARY"

_OF_TABLE = attrgetter("id", "status", "held_at", "paused_at", "terms.reserved")
_OF_PLAYER = attrgetter("id", "connected", "automatic", "out")


class Echo(Struct, frozen=True):
    """Who sent an action. If that was a socket, the update to it carries the action's nonce."""

    user_id: str
    session: Session | None = None
    nonce: Nonce | UnsetType = UNSET


class VoiceVenue(Venue):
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
        self._sound_slots = guilds.cache.derive(self._is_sound, switches.cache)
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
        attendance.policy_of(step.table).on_timeout(step, player)

    def on_return(self, step: Step, player: Player) -> None:
        attendance.policy_of(step.table).take_back(step, player)

    def on_move(self, step: Step) -> None:
        if step.table.terms.casual:  # The move may have put the last connected person out.
            attendance.policy_of(step.table).review_pause(step)

    def on_end(self, step: Step) -> None:
        attendance.keep_readable(step)

    def on_presence(self, step: Step) -> None:
        """At a casual table, someone who has lost access to the channel could never get up."""
        attendance.reconcile(step)
        for player in step.table.humans if step.table.terms.casual else ():
            if not (player.connected or self._admits(step.table, player.id)):
                attendance.leave(step, player.id)

    def on_outage(self, step: Step, ended_at: int) -> None:
        attendance.policy_of(step.table).after_outage(step, ended_at)
        lobby.start_if_full(step)

    def present(self, table: Table) -> Collection[str]:
        return self._rooms.get(Location.parse(table.location).channel_id).seats

    def _admits(self, table: Table, user_id: str) -> bool:
        location = Location.parse(table.location)
        guild = self._guilds.find(location.guild_id)
        channel = guild.channels.get(location.channel_id) if guild else None
        return bool(guild and channel and self._guilds.allows(guild, user_id, CONNECT, channel))

    def cancellation(self, table: Table) -> str | None:
        if self._sound_slots.get(table.location):
            return None
        if not self._switches.games_reach(*[player.id for player in table.humans]):
            return "disabled"
        return None if self._has_slot(table.location) else "theme_changed"

    def _is_sound(self, location: str) -> bool | None:
        """Whether nothing could cancel a table here, whoever plays."""
        return (self._switches.games_reach_all() and self._has_slot(location)) or None

    def _has_slot(self, location: str) -> bool:
        guild_id, channel_id, slot = location.split("/")
        guild = self._guilds.find(guild_id)
        channel = guild.channels.get(channel_id) if guild else None
        return bool(channel and slot in self._rooms.layout(channel).slots)

    def immediate_cancellation(self, table: Table) -> str | None:
        """A lost slot can wait for the next move, unless the game could still be rated."""
        reason = self.cancellation(table)
        can_be_rated = table.ranked and table.status == "playing"
        return reason if reason == "disabled" or can_be_rated else None

    def committed(self, before: Table | None, after: Table) -> None:
        if not _is_reshaped(before, after):
            return
        location = Location.parse(after.location)
        self._hook.table_changed(**location._asdict(), table=after)
        were = self.members(before) if before else []
        if were != self.members(after) and (guild := self._guilds.of_channel(location.channel_id)):
            room = self._rooms.get(location.channel_id)
            self._rooms.seat_players(guild, location.channel_id, location.slot, room)

    def deliver(self, update: Update) -> TableView | None:
        """Returns the mover's view, once it has gone to the socket that they moved by, if any."""
        snapshot, echo, by_user = update.snapshot, update.echo, self._sessions.by_user
        table = snapshot.table
        guild_id, channel_id, slot = table.location.split("/")
        room = self._rooms.get(channel_id)
        if update.closed:
            gone = SummaryUpdate(guild_id, channel_id, slot, None)
            self._sessions.send_here(room.seats, event(SUMMARY, gone))
            return None
        watchers = room.spectators(table)
        summary = Summary.of(snapshot, len(watchers))
        encoded_summary, reply = Raw(encode(summary)), None
        news = partial(_news, channel_id, guild_id, slot)
        for player in table.players:
            if not (player.bot or player.left):
                view, encoded = TableView.at(snapshot, encoded_summary, player.position, False), b""
                if echo and echo.user_id == player.id:
                    reply = view
                for session in by_user.get(player.id, ()):
                    if echo and echo.session is session:
                        session.send(news(view, echo.nonce))
                    else:
                        session.send(encoded := encoded or news(view))
        if watchers:
            public = news(TableView.at(snapshot, encoded_summary, None, True))
            # An audience can wait, unless the response to an HTTP action has to follow it.
            self._sessions.send_here(watchers, public, behind=not echo or bool(echo.session))
        if update.departed:
            left = [user_id for user_id in update.departed if not table.player(user_id)]
            self._sessions.send_here(
                left, news(TableView.at(snapshot, encoded_summary, None, False))
            )
        if _is_reshaped(update.previous, table):
            reshaped = SummaryUpdate(guild_id, channel_id, slot, summary)
            self._sessions.send_here(room.seats, event(SUMMARY, reshaped))
        return reply


def _news(
    channel_id: str, guild_id: str, slot: str, view: TableView, nonce: Nonce | UnsetType = UNSET
) -> bytes:
    return event(UPDATE, TableUpdate(channel_id, guild_id, slot, view, nonce))


def _is_reshaped(before: Table | None, after: Table) -> bool:
    """Whether the whole channel is told of a change. An ordinary move is none of these."""
    return (
        before is None
        or _OF_TABLE(before) != _OF_TABLE(after)
        or [*map(_OF_PLAYER, before.players)] != [*map(_OF_PLAYER, after.players)]
    )
