"""Rooms as a venue. Nobody forfeits here: the bot plays for whoever is away."""

from collections.abc import Collection

from oyunhane.kernel import Attendance, Host, Player, Result, Step, Table, Update, Venue
from oyunhane.plugins.callbreak.rooms import room, seating
from oyunhane.plugins.callbreak.rooms.feed import Subscriptions
from oyunhane.plugins.callbreak.rooms.room import AUTO_START, EMPTY, OFFER, REFUSED, Roster
from oyunhane.plugins.callbreak.settings import Settings
from oyunhane.plugins.callbreak.wire import BeReady


class RoomVenue(Venue):
    name = room.VENUE
    venue_data_type = Roster
    keeps_history = False

    def __init__(self, host: Host, settings: Settings, subscriptions: Subscriptions) -> None:
        self.bot_delay_ms = settings.bot_delay_ms
        self._settings = settings
        self._presence = host.presence
        self._subscriptions = subscriptions

    def area(self, location: str) -> str:
        return location

    def members(self, table: Table) -> Collection[str]:
        return [member.id for member in room.members(table)]

    def present(self, table: Table) -> Collection[str]:
        candidates = [id_ for id_ in self.members(table) if not room.has_offer(table, id_)]
        return self._presence.online(candidates)

    def deliver(self, update: Update) -> None:
        self._subscriptions.deliver(update)

    def leave(self, step: Step, player_id: str) -> None:
        player = step.table.player(player_id)
        if player and step.table.held:  # No bot can play on, so the game ends for everyone.
            step.end(Result.canceled("abandoned"))
        if player and step.table.status == "playing":
            step.mark(player.position, connected=False, automatic=True)
            Attendance.end_wait(step, player_id)
            _schedule(step, OFFER + player_id, self._settings.rejoin_seconds)
        else:
            seating.remove(step, player_id)

    def rejoin(self, step: Step, player_id: str) -> None:
        """End the offer. The caller then runs `on_presence`, which gives the seat back."""
        if not room.has_offer(step.table, player_id):
            raise REFUSED("There is no game to rejoin")
        step.unschedule(OFFER + player_id)

    def on_timeout(self, step: Step, player: Player) -> None:
        self._attendance(step.table).on_timeout(step, player)

    def on_move(self, step: Step) -> None:
        """Between rounds, only connected humans are waited for."""
        table = step.table
        if table.status == "playing" and not table.held and table.state.phase == "roundOver":
            connected = {player.position for player in table.humans if player.connected}
            if connected and connected.isdisjoint(table.on_turn):
                for position in table.on_turn:
                    step.act(position, BeReady())

    def on_end(self, step: Step) -> None:
        for player in step.table.humans:
            if room.has_offer(step.table, player.id):
                seating.remove(step, player.id)
                step.seat_bot(player.position)
        seating.note_lineup(step)
        self._update_countdowns(step)

    def on_presence(self, step: Step) -> None:
        """Also runs after every change of who is in the room."""
        self._attendance(step.table).review(step)
        self.on_move(step)
        self._update_countdowns(step)

    def on_outage(self, step: Step, ended_at: int) -> None:
        self._attendance(step.table).after_outage(step, ended_at)
        self.on_presence(step)

    def on_deadline(self, step: Step, name: str, due_at: int) -> None:
        if name == AUTO_START:
            seating.start_game(step)
        elif name == EMPTY:
            self._close_if_empty(step)
        elif name.startswith(OFFER):
            seating.remove(step, name.removeprefix(OFFER))
        else:
            self._attendance(step.table).on_deadline(step, name, due_at)
        self.on_presence(step)

    def _attendance(self, table: Table) -> Attendance:
        kept = self._settings.kept_seat_seconds if room.keeps_seats(table) else 0
        grace_ms = round(1000 * max(kept, self._settings.grace_seconds))
        return Attendance(vacate=seating.remove, grace_ms=grace_ms, stand_ins=True, timeouts="free")

    def _close_if_empty(self, step: Step) -> None:
        """Close an empty room. If founders wait on the bench, only end the abandoned game."""
        present = step.present()
        if not present:
            step.close()
        elif not any(map(step.table.player, present)):
            step.end(Result.canceled("abandoned"))
            seating.reopen(step)

    def _update_countdowns(self, step: Step) -> None:
        table, settings = step.table, self._settings
        is_public_lobby = room.is_public(table) and table.status == "lobby" and bool(table.players)
        # During a game the bench does not count, because bots move only for a seated human.
        counted = table.humans if table.status == "playing" else room.members(table)
        in_use = any(
            Attendance.is_connected(table, p.id) or room.has_offer(table, p.id) for p in counted
        )
        in_use |= room.keeps_seats(table) and bool(table.players)
        for name, running, seconds in (
            (AUTO_START, is_public_lobby, settings.auto_start_seconds),
            (EMPTY, not in_use, settings.empty_room_seconds),
        ):
            if not running:
                step.unschedule(name)
            elif name not in table.deadlines:
                _schedule(step, name, seconds)


def _schedule(step: Step, name: str, seconds: float) -> None:
    step.schedule(name, step.now + round(1000 * seconds))
