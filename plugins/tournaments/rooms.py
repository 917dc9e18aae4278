"""A tournament's rooms and tables. They are in a guild of the site's, which has its ID."""

from contextlib import suppress

from msgspec.structs import replace

from oyunhane.kernel import ApiError, ErrorCode, Host, Result, Snapshot, Step, Table
from oyunhane.plugins.tournaments.tournament import Call, Head, Pairing, Tournament

THEME = "tournament"
TABLES_A_ROOM = 16
LABEL = "tournament"
TAKEN = ErrorCode(409, "TABLE_GAME_CONFLICT", "These tables are the tournament's.")


class Rooms:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._opening: list[tuple[str, str]] = []

    def admit(self, head: Head, user_id: str) -> None:
        """Raises 403 for an account that is banned there."""
        if self._host.guilds.find(head.id) is None:
            self._host.site_guilds.put(head.id, head.rules.name)
        self._host.site_guilds.add_member(head.id, user_id)

    def channels(self, id_: str) -> list[str]:
        guild = self._host.guilds.find(id_)
        return sorted(guild.channels, key=int) if guild else []

    def location(self, id_: str, place: int) -> tuple[str, str] | None:
        """The channel and the slot, once the room has been made."""
        (room, table), channels = divmod(place, TABLES_A_ROOM), self.channels(id_)
        return (channels[room], f"T{table + 1:02}") if room < len(channels) else None

    def table(self, id_: str, call: Call) -> Table | None:
        table = self._occupant(id_, call)
        return table if table and _number(table) == call.number else None

    def game_of(self, id_: str, pairing: Pairing) -> Snapshot | None:
        place = pairing.call.place if pairing.call else pairing.left
        location = None if place is None else self.location(id_, place)
        table = self._host.voice.table_at(*location) if location else None
        if table and table.play and table.labels.get("pairing") == pairing.id:
            return self._host.tables.get(table.venue, table.location)
        return None

    def open(self, tournament: Tournament, pairing: Pairing, call: Call) -> None:
        """Open the call's table, unless some node has. A refusal may name a `user_id`."""
        head = tournament.head
        for user_id, _ in call.seats.values():
            with suppress(ApiError):  # Opening the table will name them.
                self.admit(head, user_id)
        while (location := self.location(head.id, call.place)) is None:
            name = f"{head.rules.name} {len(self.channels(head.id)) + 1}"
            self._host.site_guilds.put(head.id, head.rules.name)
            self._host.site_guilds.put_channel(head.id, name, THEME)
        if occupant := self._occupant(head.id, call):
            if _number(occupant) >= call.number:
                return
            self._end(occupant)
        try:
            self._open(head, pairing, call, *location)
        except ApiError:
            if self.table(head.id, call) is None:
                raise

    def close(self, id_: str, call: Call) -> None:
        if table := self.table(id_, call):
            self._end(table)

    def extend(self, table: Table, until: int) -> None:
        """Let a lobby wait for its players until then."""

        def extend(step: Step) -> None:
            if step.table.id == table.id and step.table.status == "lobby":
                for name, at in step.table.deadlines.items():
                    step.schedule(name, max(at, until))

        with suppress(ApiError):  # It has just gone.
            self._host.tables.change(table.venue, table.location, extend)

    def check_opener(self, user_id: str, channel_id: str) -> None:
        """Nobody but the tournament opens a table in its rooms."""
        guild = self._host.guilds.of_channel(channel_id)
        is_ours = guild and guild.site_owned and guild.channels[channel_id].room_theme == THEME
        if is_ours and (user_id, channel_id) not in self._opening:
            raise TAKEN(reason="tournament_room")

    def _open(self, head: Head, pairing: Pairing, call: Call, channel_id: str, slot: str) -> None:
        rules = head.rules
        reserved = {position: user_id for position, (user_id, _) in call.seats.items()}
        bots = [position for side in head.sides for position in side if position not in reserved]
        labels = {LABEL: head.id, "pairing": pairing.id, "call": str(call.number)}
        seated = [(user_id, channel_id) for user_id in reserved.values()]
        self._opening += seated
        try:
            self._host.voice.open_table(
                channel_id,
                slot,
                replace(rules.table, ranked=rules.table.ranked and not bots),
                reserved,
                1000 * rules.call_seconds,
                bots,
                labels={**labels, "round": str(pairing.round), "no_rematch": "true"},
                unfilled="forfeit" if len(head.sides) == 2 else "bot",
                first=head.sides[0][0] if head.allows_first else None,
            )
        finally:
            for each in seated:
                self._opening.remove(each)

    def _occupant(self, id_: str, call: Call) -> Table | None:
        location = self.location(id_, call.place)
        return self._host.voice.table_at(*location) if location else None

    def _end(self, table: Table) -> None:
        if table.status != "ended":
            self._host.tables.end(table, Result.canceled("abandoned"))


def _number(table: Table) -> int:
    return int(table.labels.get("call", 0))
