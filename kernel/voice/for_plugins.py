"""What plugins can know of voice channels and their tables, and do with them."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Literal

from msgspec.structs import replace

from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.errors import TABLE_CONFLICT, UNKNOWN_USER, ApiError, invalid
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.tables.terms import TableRequest
from oyunhane.kernel.voice import attendance, lobby
from oyunhane.kernel.voice.access import Access, Caller
from oyunhane.kernel.voice.objects import VENUE, Location, Summary
from oyunhane.kernel.voice.opening import Opening
from oyunhane.kernel.voice.table_data import TableData, Unfilled, limited_by

_SLOT_STATES: dict[str | None, Literal["empty", "open", "ended"]] = {
    None: "empty",
    "lobby": "open",
    "playing": "open",
    "ended": "ended",
}


class VoiceForPlugins:
    """This is `host.voice`."""

    def __init__(self, access: Access, opening: Opening, accounts: Accounts, hooks: Hooks) -> None:
        self.plan, self.check_seat = opening.plan, opening.check_seat
        self.themes = access.rooms.layouts.keys()
        self._opening = opening
        self._accounts = accounts
        self._hook = hooks.hook
        self._access = access

    def table(self, user_id: str, channel_id: str, slot: str) -> Table:
        return self._access.table(self._access.in_channel(user_id, channel_id), slot).table

    def table_at(self, channel_id: str, slot: str) -> Table | None:
        snapshot = self._snapshot(channel_id, slot)
        return snapshot.table if snapshot else None

    def summary(self, channel_id: str, slot: str) -> Summary | None:
        snapshot = self._snapshot(channel_id, slot)
        room = self._access.rooms.get(channel_id)
        return Summary.of(snapshot, len(room.spectators(snapshot.table))) if snapshot else None

    def slots(self, channel_id: str) -> dict[str, Literal["empty", "open", "ended"]]:
        guild, tables = self._access.guilds.of_channel(channel_id), self._access.tables
        if guild is None:
            return {}
        prefix = str(Location(guild.id, channel_id, ""))
        slots = self._access.rooms.layout(guild.channels[channel_id]).slots
        statuses = tables.rows.statuses(VENUE, [prefix + slot for slot in slots])
        return {slot: _SLOT_STATES[statuses.get(prefix + slot)] for slot in slots}

    def open_table(
        self,
        channel_id: str,
        slot: str | None,
        request: TableRequest,
        reserved: Mapping[int, str],
        lobby_ms: int,
        bots: Collection[int] = (),
        *,
        labels: Mapping[str, str] | None = None,
        unfilled: Unfilled = "cancel",
        first: int | None = None,
        hosted: bool = False,
    ) -> Table:
        if not reserved or (bots and request.ranked):
            raise invalid("reserved", "Expected a person, and at a ranked table no bot")
        lobby.check_reservations(dict(reserved), self.plan(request).positions, None)
        request = replace(request, first=first or request.first)
        caller, *_ = [self._admit(user_id, channel_id, request) for user_id in reserved.values()]
        data = TableData(lobby_ms, has_host=hosted, may_stand_empty=not hosted, unfilled=unfilled)
        data = limited_by(caller.channel, data)

        def prepare(step: Step) -> None:
            step.schedule(lobby.DEADLINE, step.now + data.lobby_ms)
            for position in bots:
                lobby.join(step, position, None)

        refusal = TABLE_CONFLICT("This room has no free table.")
        for each in [slot] if slot else self.free_slots(channel_id):
            self._opening.check_slot(caller.channel, each)
            try:
                return self._opening.open(
                    caller.location(each), request, dict(reserved), data, prepare, labels
                ).table
            except ApiError as error:  # Someone may have just taken it.
                refusal = error
        raise refusal

    def free_slots(self, channel_id: str) -> list[str]:
        slots = self.slots(channel_id)
        return [slot for state in ("empty", "ended") for slot in slots if slots[slot] == state]

    def table_of(self, user_id: str) -> Table | None:
        location = self._access.tables.location_of(VENUE, user_id)
        snapshot = self._access.tables.get(VENUE, location) if location else None
        return snapshot.table if snapshot else None

    def watching(self, user_id: str, channel_id: str) -> Table | None:
        room = self._access.rooms.get(channel_id)
        slots = self.slots(channel_id) if room.watched_by(user_id) else {}
        tables = (self.table_at(channel_id, slot) for slot in slots if slots[slot] == "open")
        return next((each for each in tables if each and user_id in room.spectators(each)), None)

    def unseat(self, user_id: str, actor_id: str | None) -> None:
        table = self.table_of(user_id)
        if table is None:
            return
        if actor_id:
            self._hook.player_removed(actor_id=actor_id, user_id=user_id, table=table)
        with suppress(ApiError):  # The table has just ended, or they have left it.
            leave = partial(attendance.leave, user_id=user_id)
            self._access.tables.change(VENUE, table.location, leave)

    def audience(self, table: Table) -> Collection[str]:
        assert table.venue == VENUE
        room = self._access.rooms.get(Location.parse(table.location).channel_id)
        players = [player.id for player in table.players if not (player.bot or player.left)]
        return [*players, *room.spectators(table)]

    def connected(self, channel_id: str) -> Collection[str]:
        return self._access.rooms.get(channel_id).seats.keys()

    def _admit(self, user_id: str, channel_id: str, request: TableRequest) -> Caller:
        try:
            if (user := self._accounts.get(user_id)) is None:
                raise UNKNOWN_USER()
            caller = self._access.in_channel(user_id, channel_id)
            caller.check_connect()
            self.check_seat(user, channel_id, request.game, request.ranked)
        except ApiError as refusal:
            refusal.extras["user_id"] = user_id
            raise
        return caller

    def _snapshot(self, channel_id: str, slot: str) -> Snapshot | None:
        guild = self._access.guilds.of_channel(channel_id)
        if guild is None:
            return None
        return self._access.tables.get(VENUE, str(Location(guild.id, channel_id, slot)))
