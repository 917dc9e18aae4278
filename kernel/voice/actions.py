"""A player's action at a voice table, whether it came by HTTP or over the gateway."""

from collections.abc import Mapping
from typing import Any

from msgspec import UNSET

from oyunhane.kernel.contract.results import RuleViolation
from oyunhane.kernel.errors import TABLE_CONFLICT, ApiError, invalid
from oyunhane.kernel.sessions import Session, event
from oyunhane.kernel.tables.rules import TICK
from oyunhane.kernel.tables.service import Outcome
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.voice.access import Access, Caller
from oyunhane.kernel.voice.objects import VENUE, Nonce, TableUpdate, TableView
from oyunhane.kernel.voice.venue import UPDATE, Echo
from oyunhane.kernel.wire.declarations import Bucket
from oyunhane.kernel.wire.limits import ACCOUNT, Limits

ACT = Bucket("table_game:action::channel_id::slot", 30, 10)


class Actions:
    """A player's admission to a channel is kept until a guild, a member or a switch changes."""

    def __init__(self, access: Access, limits: Limits) -> None:
        self._access = access
        self._tables = access.tables
        self._limits = limits
        sources = access.guilds.memberships.cache, access.switches.cache
        self._admitted = access.guilds.cache.derive(lambda key: access.in_channel(*key), *sources)

    def act_over_http(
        self,
        user_id: str,
        channel_id: str,
        slot: str,
        version: int | None,
        action: Mapping[str, Any],
    ) -> TableView:
        caller, outcome = self._act(Echo(user_id), channel_id, slot, version, action)
        return outcome.reply or self._access.view(caller, outcome.snapshot)

    def act_over_socket(
        self,
        session: Session,
        channel_id: str,
        slot: str,
        version: int | None,
        action: Mapping[str, Any],
        nonce: Nonce | None,
    ) -> None:
        """The same checks and bucket as the actions route, answered by a dispatch."""
        user_id = session.user_id
        self._limits.spend((ACCOUNT, user_id), (ACT, f"{user_id} {channel_id} {slot}"))
        echo = Echo(user_id, session, UNSET if nonce is None else nonce)
        caller, outcome = self._act(echo, channel_id, slot, version, action)
        if outcome.reply:
            return
        # Nothing changed, or a newer version from another node was dispatched first.
        with self._tables.relay.newest((VENUE, caller.location(slot)), echo) as (snapshot, reply):
            if not reply:
                view = self._access.view(caller, snapshot)
                session.send(
                    event(UPDATE, TableUpdate(channel_id, caller.guild.id, slot, view, echo.nonce))
                )

    def _act(
        self, echo: Echo, channel_id: str, slot: str, version: int | None, action: Mapping[str, Any]
    ) -> tuple[Caller, Outcome]:
        kind, user_id = action.get("type"), echo.user_id
        if not isinstance(kind, str) or not 1 <= len(kind) <= 32:
            raise invalid("action.type", "Expected a string of 1 to 32 characters")
        if kind != TICK and (version is None or not 0 <= version <= 2**53):
            raise invalid("version", "Expected the table version that the action was made against")
        caller = self._admitted.get((user_id, channel_id))
        assert caller
        location = caller.location(slot)
        try:
            return caller, self._tables.act((VENUE, location), user_id, version, action, echo)
        except (RuleViolation, ApiError) as refusal:
            if isinstance(refusal, RuleViolation) or refusal.code == TABLE_CONFLICT.code:
                self._end_stand_in(location, user_id)
            raise

    def _end_stand_in(self, location: str, user_id: str) -> None:
        """A stand-in moves quickly, so its player's action is often late. They are still back."""

        def come_back(step: Step) -> None:
            if player := step.table.player(user_id):
                step.venue.on_return(step, player)

        snapshot = self._tables.get(VENUE, location)
        if snapshot and (player := snapshot.table.player(user_id)) and player.automatic:
            self._tables.change(VENUE, location, come_back)
