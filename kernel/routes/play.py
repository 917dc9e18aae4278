"""Opening a table, sitting down, leaving and acting."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct

from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.contract.bots import Level
from oyunhane.kernel.contract.documented import GameAction, documented_as
from oyunhane.kernel.decoding import Snowflake
from oyunhane.kernel.errors import (
    NOT_ELIGIBLE,
    RULE_VIOLATION,
    TABLE_CONFLICT,
    invalid,
)
from oyunhane.kernel.routes.paths import TABLE, TABLE_ERRORS
from oyunhane.kernel.tables import bots
from oyunhane.kernel.tables.rules import Catalog
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.terms import TableRequest, terms_of
from oyunhane.kernel.voice import attendance, lobby
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.actions import ACT, Actions
from oyunhane.kernel.voice.connections import NOT_IN_VOICE
from oyunhane.kernel.voice.objects import (
    VENUE,
    ConnectionId,
    Slot,
    TableView,
    Version,
)
from oyunhane.kernel.voice.opening import Opening
from oyunhane.kernel.voice.table_data import data_for, data_of
from oyunhane.kernel.voice.themes import SEATS_PER_TABLE
from oyunhane.kernel.wire.declarations import Bucket, never_waits, route

PLAY_ERRORS = (*TABLE_ERRORS, TABLE_CONFLICT)
SEAT_ERRORS = (*PLAY_ERRORS, NOT_IN_VOICE, NOT_ELIGIBLE)

CREATE = Bucket("table_game:create::channel_id", 5, 60)
DAILY = Bucket("table_game:daily", 2_000, 86_400)
SEAT = Bucket("table_game:seat::channel_id::slot", 10, 30)

Position = Annotated[int, Meta(ge=1, description="From 1 to 4, unless an enabled game has more.")]
PositionChange = Callable[[Step, str, int], None]


class NewTable(TableRequest, kw_only=True):
    """Anyone else who asks for a `reserved` position gets 409, with that word as the `reason`."""

    connection_id: ConnectionId
    reserved: dict[int, Snowflake] | None = None


class Seating(Struct):
    position: Position
    connection_id: ConnectionId


class NewBot(Struct):
    """`level` is one of the game's `bot_levels`."""

    level: Level = "normal"


class Act(Struct):
    """`type` decides the action's other fields. Only `tick` needs no version."""

    action: Annotated[dict[str, Any], documented_as(GameAction)]
    version: Version | None = None


class PlayRoutes:
    def __init__(
        self, access: Access, actions: Actions, catalog: Catalog, opening: Opening
    ) -> None:
        self._access = access
        self._tables = access.tables
        self._catalog = catalog
        self._opening = opening
        self._actions = actions
        seats = [max(rules.all_positions) for rules in catalog.current.values()]
        self._last_position = max([SEATS_PER_TABLE, *seats])

    @route("POST", TABLE, CREATE, status=201, errors=SEAT_ERRORS, quota=DAILY)
    def open_table(
        self, user: User, channel_id: Snowflake, slot: Slot, body: NewTable
    ) -> TableView:
        """Open a lobby, and sit at its first position."""
        positions = self._opening.plan(body).positions
        lobby.check_reservations(body.reserved or {}, positions, user.id)
        caller = self._access.in_voice(user.id, channel_id, body.connection_id)
        self._opening.check_seat(user, channel_id, body.game, body.ranked)
        self._opening.check_slot(caller.channel, slot)
        sit = partial(lobby.open_lobby, user_id=user.id)
        data = data_for(terms_of(body, body.reserved), caller.channel)
        opened = self._opening.open(caller.location(slot), body, body.reserved, data, sit)
        return self._access.view(caller, opened)

    @route("PUT", TABLE + "/players/@me", SEAT, errors=SEAT_ERRORS)
    def join_table(self, user: User, channel_id: Snowflake, slot: Slot, body: Seating) -> TableView:
        """Sit at a free position of a lobby. Taking the last one starts the game.

        In a casual game, your own position is taken back from a stand-in.
        """
        self._check_position(body.position)
        caller = self._access.in_voice(user.id, channel_id, body.connection_id)
        self._opening.check_slot(caller.channel, slot)
        seen = self._access.table(caller, slot).table
        self._opening.check_seat(user, channel_id, seen.kind, seen.ranked, seen)

        def sit(step: Step) -> None:
            if step.table.id != seen.id:
                raise TABLE_CONFLICT("Another table has just been opened here.")
            attendance.sit(step, body.position, user.id)

        return self._access.view(caller, self._tables.change(VENUE, seen.location, sit))

    @route("DELETE", TABLE + "/players/@me", SEAT, errors=PLAY_ERRORS)
    def leave_table(self, user: User, channel_id: Snowflake, slot: Slot) -> None:
        """Give up a position in a lobby, or forfeit a running game."""
        location = self._access.in_channel(user.id, channel_id).location(slot)
        self._tables.change(VENUE, location, partial(attendance.leave, user_id=user.id))

    @route("DELETE", TABLE + "/players/{position}", SEAT, errors=PLAY_ERRORS)
    def remove_player(
        self, user: User, channel_id: Snowflake, slot: Slot, position: Position
    ) -> None:
        """As the host of a casual lobby, remove a player. They cannot sit there again."""
        self._change_position(user, channel_id, slot, position, lobby.remove_player)

    @route("DELETE", TABLE + "/reservations/{position}", SEAT, errors=PLAY_ERRORS)
    def lift_reservation(
        self, user: User, channel_id: Snowflake, slot: Slot, position: Position
    ) -> None:
        """As the host of a lobby, open a reserved position to anyone."""
        self._change_position(user, channel_id, slot, position, lobby.lift_reservation)

    @route("PUT", TABLE + "/bots/{position}", SEAT, errors=PLAY_ERRORS)
    def seat_bot(
        self, user: User, channel_id: Snowflake, slot: Slot, position: Position, body: NewBot
    ) -> TableView:
        """Seat a bot in the caller's unranked lobby.

        A bot has an ID but no account. Bots wait while no person at the table is connected, unless
        one is out and awaits the result, and they never keep a lobby open.
        """
        self._check_position(position)
        caller = self._access.in_channel(user.id, channel_id)
        self._opening.check_slot(caller.channel, slot)

        def seat(step: Step) -> None:
            _check_bots_allowed(step, user.id)
            if step.rules:
                engine = self._catalog.engines.get(step.table.kind, ())
                bots.check_offered(step.rules, body.level, engine)
            lobby.join(step, position, None, body.level)

        return self._access.view(caller, self._tables.change(VENUE, caller.location(slot), seat))

    @route("DELETE", TABLE + "/bots/{position}", SEAT, errors=PLAY_ERRORS)
    def remove_bot(self, user: User, channel_id: Snowflake, slot: Slot, position: Position) -> None:
        """Remove a bot from the caller's lobby."""
        self._change_position(user, channel_id, slot, position, _remove_bot)

    @never_waits
    @route("POST", TABLE + "/actions", ACT, errors=[*PLAY_ERRORS, RULE_VIOLATION])
    def act(self, user: User, channel_id: Snowflake, slot: Slot, body: Act) -> TableView:
        """Settle whatever is due, then play an action against the given version."""
        return self._actions.act_over_http(user.id, channel_id, slot, body.version, body.action)

    def _change_position(
        self, user: User, channel_id: str, slot: str, position: int, change: PositionChange
    ) -> None:
        self._check_position(position)
        location = self._access.in_channel(user.id, channel_id).location(slot)
        self._tables.change(VENUE, location, lambda step: change(step, user.id, position))

    def _check_position(self, position: int) -> None:
        if position > self._last_position:
            raise invalid("position", f"Expected `int` <= {self._last_position}")


def _check_bots_allowed(step: Step, user_id: str) -> None:
    attendance.player_of(step, user_id)
    if step.table.status != "lobby" or step.table.ranked:
        raise TABLE_CONFLICT("Bots come and go only in an unranked lobby.")
    if data_of(step.table).may_stand_empty:
        raise TABLE_CONFLICT("The site set this table's line-up, and no player can change it.")


def _remove_bot(step: Step, user_id: str, position: int) -> None:
    _check_bots_allowed(step, user_id)
    seated = step.table.at(position)
    if seated is None or not seated.bot:
        raise TABLE_CONFLICT("There is no bot at that position.")
    step.unseat(position)
