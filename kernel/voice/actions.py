"""A player's action at a voice table, whether it came by HTTP or over the gateway."""

from collections.abc import Mapping
from typing import Any

from oyunhane.kernel.contract.results import RuleViolation
from oyunhane.kernel.errors import TABLE_CONFLICT, UNKNOWN_TABLE, ApiError, invalid
from oyunhane.kernel.sessions import Session
from oyunhane.kernel.tables.rules import TICK
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.voice.access import Access, Caller
from oyunhane.kernel.voice.casual import take_back
from oyunhane.kernel.voice.objects import VENUE, Nonce, TableUpdate, TableView
from oyunhane.kernel.voice.venue import PendingReply
from oyunhane.kernel.wire.declarations import Bucket
from oyunhane.kernel.wire.limits import ACCOUNT, Limits

ACT = Bucket("table_game:action::channel_id::slot", 30, 10)


class Actions:
    def __init__(self, access: Access, limits: Limits) -> None:
        self._access = access
        self._tables = access.tables
        self._limits = limits

    def act_over_http(
        self,
        user_id: str,
        channel_id: str,
        slot: str,
        version: int | None,
        action: Mapping[str, Any],
    ) -> TableView:
        reply = PendingReply()
        caller, played = self._act(user_id, channel_id, slot, version, action, reply)
        if reply.watchers is None:
            return self._access.view(caller, played)
        return TableView.of(played, user_id, reply.watchers)

    def _act(
        self,
        user_id: str,
        channel_id: str,
        slot: str,
        version: int | None,
        action: Mapping[str, Any],
        reply: PendingReply,
    ) -> tuple[Caller, Snapshot]:
        kind = action.get("type")
        if not isinstance(kind, str) or not 1 <= len(kind) <= 32:
            raise invalid("action.type", "Expected a string of 1 to 32 characters")
        if kind != TICK and (version is None or not 0 <= version <= 2**53):
            raise invalid("version", "Expected the table version that the action was made against")
        caller = self._access.in_channel(user_id, channel_id)
        location = caller.location(slot)
        try:
            played = self._tables.act(VENUE, location, user_id, version, action, reply, take_back)
        except (RuleViolation, ApiError) as refusal:
            if isinstance(refusal, RuleViolation) or refusal.code == TABLE_CONFLICT.code:
                self._end_stand_in(location, user_id)
            raise
        return caller, played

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
        user_id, reply = session.user_id, PendingReply(session, nonce)
        self._limits.spend((ACCOUNT, user_id), (ACT, f"{user_id} {channel_id} {slot}"))
        caller, _ = self._act(user_id, channel_id, slot, version, action, reply)
        if not reply.sent:
            # Nothing changed, or a newer version from another node was dispatched first.
            with self._tables.publisher.newest((VENUE, caller.location(slot)), reply) as snapshot:
                if snapshot is None:
                    raise UNKNOWN_TABLE()
                if not reply.sent:
                    view = self._access.view(caller, snapshot)
                    reply.send(TableUpdate(channel_id, caller.guild.id, slot, view))

    def _end_stand_in(self, location: str, user_id: str) -> None:
        """A stand-in moves quickly, so its player's action is often late. They are still back."""

        def come_back(step: Step) -> None:
            if player := step.table.player(user_id):
                take_back(step, player)

        snapshot = self._tables.get(VENUE, location)
        if snapshot and (player := snapshot.table.player(user_id)) and player.automatic:
            self._tables.change(VENUE, location, come_back)
