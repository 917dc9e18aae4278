"""Opening a table, sitting down, leaving and acting."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct

from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.decoding import Snowflake
from oyunhane.kernel.errors import (
    FEATURE_DISABLED,
    NOT_ELIGIBLE,
    RULE_VIOLATION,
    TABLE_CONFLICT,
    UNKNOWN_TABLE,
    invalid,
)
from oyunhane.kernel.gateway.sessions import Session
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.tables.rules import TICK, Catalog
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.voice import attendance
from oyunhane.kernel.voice.access import TABLE, TABLE_ERRORS, Access, Visit
from oyunhane.kernel.voice.connections import NOT_IN_VOICE
from oyunhane.kernel.voice.objects import (
    VENUE,
    ConnectionId,
    Nonce,
    Slot,
    TableUpdate,
    TableView,
    Version,
)
from oyunhane.kernel.voice.themes import CHAIRS_A_TABLE
from oyunhane.kernel.voice.venue import Echo
from oyunhane.kernel.wire.declarations import Bucket, route
from oyunhane.kernel.wire.limits import ACCOUNT, Limits

PLAY_ERRORS = (*TABLE_ERRORS, TABLE_CONFLICT)
SEAT_ERRORS = (*PLAY_ERRORS, NOT_IN_VOICE, NOT_ELIGIBLE)

CREATE = Bucket("table_game:create::channel_id", 5, 60)
SEAT = Bucket("table_game:seat::channel_id::slot", 10, 30)
ACT = Bucket("table_game:action::channel_id::slot", 30, 10)

Position = Annotated[int, Meta(ge=1, description="From 1 to 4, unless an enabled game has more.")]


class NewTable(Struct):
    game: str
    speed: Speed
    connection_id: ConnectionId
    ranked: bool = False


class Seating(Struct):
    position: Position
    connection_id: ConnectionId


class Act(Struct):
    """`type` decides the action's other fields. Only `tick` needs no version."""

    action: dict[str, Any]
    version: Version | None = None


class PlayRoutes:
    def __init__(self, access: Access, catalog: Catalog, plugins: Plugins, limits: Limits) -> None:
        self._access = access
        self._tables = access.tables
        self._catalog = catalog
        self._plugins = plugins
        self._limits = limits
        seats = [max(rules.game.positions) for rules in catalog.current.values()]
        self._last_position = max([CHAIRS_A_TABLE, *seats])

    @route("POST", TABLE, CREATE, status=201, errors=SEAT_ERRORS)
    def open_table(
        self, user: User, channel_id: Snowflake, slot: Slot, body: NewTable
    ) -> TableView:
        """Open a lobby, and sit at its first position."""
        rules = self._catalog.current.get(body.game)
        if rules is None:
            raise invalid("game", f"Expected an enabled game: {', '.join(self._catalog.current)}")
        if body.ranked and not rules.game.rankable:
            raise invalid("ranked", "This game has no ranked tables")
        visit = self._access.in_voice(user.id, channel_id, body.connection_id)
        if body.ranked:
            self._check_ranked_seat(user)
        self._check_slot(visit, slot)
        sit = partial(attendance.open_lobby, user_id=user.id)
        place = visit.place(slot)
        opened = self._tables.open(VENUE, place, body.game, body.speed, sit, ranked=body.ranked)
        return self._access.view(visit, opened)

    @route("PUT", TABLE + "/players/@me", SEAT, errors=SEAT_ERRORS)
    def join_table(self, user: User, channel_id: Snowflake, slot: Slot, body: Seating) -> TableView:
        """Sit at a free position of a lobby. Taking the last one starts the game."""
        self._check_position(body.position)
        visit = self._access.in_voice(user.id, channel_id, body.connection_id)
        self._check_slot(visit, slot)
        seen = self._access.table(visit, slot).table
        if seen.ranked:
            self._check_ranked_seat(user)

        def sit(step: Step) -> None:
            if step.table.id != seen.id:
                raise TABLE_CONFLICT("Another table has just been opened here.")
            attendance.join(step, body.position, user.id)

        return self._access.view(visit, self._tables.change(VENUE, seen.place, sit))

    @route("DELETE", TABLE + "/players/@me", SEAT, errors=PLAY_ERRORS)
    def leave_table(self, user: User, channel_id: Snowflake, slot: Slot) -> None:
        """Give up a position in a lobby, or forfeit a running game."""
        place = self._access.visit(user.id, channel_id).place(slot)
        self._tables.change(VENUE, place, partial(attendance.leave, user_id=user.id))

    @route("PUT", TABLE + "/bots/{position}", SEAT, errors=PLAY_ERRORS)
    def seat_bot(
        self, user: User, channel_id: Snowflake, slot: Slot, position: Position
    ) -> TableView:
        """Seat a bot in the caller's unranked lobby."""
        self._check_position(position)
        visit = self._access.visit(user.id, channel_id)
        self._check_slot(visit, slot)

        def seat(step: Step) -> None:
            _check_bots_allowed(step, user.id)
            attendance.join(step, position, None)

        return self._access.view(visit, self._tables.change(VENUE, visit.place(slot), seat))

    @route("DELETE", TABLE + "/bots/{position}", SEAT, errors=PLAY_ERRORS)
    def remove_bot(self, user: User, channel_id: Snowflake, slot: Slot, position: Position) -> None:
        """Remove a bot from the caller's lobby."""
        self._check_position(position)

        def remove(step: Step) -> None:
            _check_bots_allowed(step, user.id)
            seated = step.table.at(position)
            if seated is None or not seated.bot:
                raise TABLE_CONFLICT("There is no bot at that position.")
            step.unseat(position)

        self._tables.change(VENUE, self._access.visit(user.id, channel_id).place(slot), remove)

    @route("POST", TABLE + "/actions", ACT, errors=[*PLAY_ERRORS, RULE_VIOLATION])
    def act(self, user: User, channel_id: Snowflake, slot: Slot, body: Act) -> TableView:
        """Settle whatever is due, then play an action against the given version."""
        return self._access.view(*self._act(user.id, channel_id, slot, body.version, body.action))

    def act_over_socket(
        self,
        session: Session,
        channel_id: str,
        slot: str,
        version: int | None,
        action: Mapping[str, Any],
        nonce: Nonce | None,
    ) -> None:
        """The same checks and bucket as `act`, answered by a dispatch."""
        user_id, echo = session.user_id, Echo(session, nonce)
        self._limits.spend((ACCOUNT, user_id), (ACT, f"{user_id}:{channel_id}:{slot}"))
        visit, _ = self._act(user_id, channel_id, slot, version, action, echo)
        if not echo.sent:
            # Nothing changed, or a newer version from another node was dispatched first.
            with self._tables.publisher.newest((VENUE, visit.place(slot)), echo) as snapshot:
                if snapshot is None:
                    raise UNKNOWN_TABLE()
                if not echo.sent:
                    view = self._access.view(visit, snapshot)
                    echo.send(TableUpdate(channel_id, visit.guild.id, slot, view))

    def _act(
        self,
        user_id: str,
        channel_id: str,
        slot: str,
        version: int | None,
        action: Mapping[str, Any],
        echo: Echo | None = None,
    ) -> tuple[Visit, Snapshot]:
        kind = action.get("type")
        if not isinstance(kind, str) or not 1 <= len(kind) <= 32:
            raise invalid("action.type", "Expected a string of 1 to 32 characters")
        if kind != TICK and (version is None or not 0 <= version <= 2**53):
            raise invalid("version", "Expected the table version that the action was made against")
        visit = self._access.visit(user_id, channel_id)
        return visit, self._tables.act(VENUE, visit.place(slot), user_id, version, action, echo)

    def _check_slot(self, visit: Visit, slot: str) -> None:
        if slot not in self._access.rooms.layout(visit.channel).slots:
            raise UNKNOWN_TABLE("This room's theme has no such slot.")

    def _check_position(self, position: int) -> None:
        if position > self._last_position:
            raise invalid("position", f"Expected `int` <= {self._last_position}")

    def _check_ranked_seat(self, user: User) -> None:
        if not self._access.switches.current.ranked:
            raise FEATURE_DISABLED("Ranked tables are switched off.")
        answers = self._plugins.hook.check_ranked_seat(user=user)
        if not (answers and all(answers)):
            raise FEATURE_DISABLED("This server has no ranked tables.")


def _check_bots_allowed(step: Step, user_id: str) -> None:
    attendance.player_of(step, user_id)
    if step.table.status != "lobby" or step.table.ranked:
        raise TABLE_CONFLICT("Bots come and go only in an unranked lobby.")
