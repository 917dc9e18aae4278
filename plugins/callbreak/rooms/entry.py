"""The four ways to enter a room: `quick`, `create`, `join` and `founders`."""

import re
from collections.abc import Callable
from hashlib import sha256
from hmac import compare_digest
from unicodedata import normalize

from oyunhane.kernel import ApiError, Bucket, Host, Snapshot, Step, Table, Unavailable
from oyunhane.plugins.callbreak.game import CallBreak
from oyunhane.plugins.callbreak.rooms import room, seating
from oyunhane.plugins.callbreak.rooms.lockout import Lockout
from oyunhane.plugins.callbreak.rooms.room import (
    FOUNDERS,
    NO_ROOM,
    NO_SPACE,
    REFUSED,
    VENUE,
    Member,
)
from oyunhane.plugins.callbreak.rooms.venue import RoomVenue

NEW_ROOMS = Bucket("callbreak:rooms", 60, 600)
WRONG_CODES = Bucket("callbreak:codes", 20, 600)
NEXT_PUBLIC_CODE = "callbreak:public"
MAX_ATTEMPTS = 50
CODE_IN_LINK = re.compile(r"/lobby/callbreak/(\w+)", re.IGNORECASE)


class RoomEntry:
    """One request to enter. The player leaves `previous` only once the new room has space."""

    def __init__(
        self, host: Host, venue: RoomVenue, member: Member, address: str, previous: Table | None
    ) -> None:
        self._host = host
        self._tables = host.tables
        self._venue = venue
        self._member = member
        self._address = address
        self._previous = previous

    def quick(self) -> Snapshot:
        def attempt() -> Snapshot:
            code = self._next_public_code()
            codes = self._tables.locations(VENUE, ["lobby"], room.PUBLIC)
            lobbies = [found.table for each in codes if (found := self._tables.get(VENUE, each))]
            fullest = max(lobbies, key=lambda table: len(table.players), default=None)
            return self._enter(fullest) if fullest else self._open(code)

        return _with_retries(attempt)

    def create(self) -> Snapshot:
        return _with_retries(lambda: self._open(room.new_code(self._host.rng, public=False)))

    def join(self, typed: str) -> Snapshot:
        linked = CODE_IN_LINK.search(typed)
        code, charge = (
            (linked[1] if linked else typed).strip().upper(),
            (WRONG_CODES, self._address),
        )
        self._host.limits.spend(charge)
        found = None if code == FOUNDERS else self._tables.get(VENUE, code)
        if found is None:
            raise NO_ROOM("No room has that code")
        self._host.limits.refund(charge)
        return self._enter(found.table)

    def founders(self, typed: str, password: str) -> Snapshot:
        if not password:
            raise REFUSED("This server has no Founders lobby")
        lockout = Lockout(self._host)
        lockout.spend(self._address, self._member.id)
        if not compare_digest(_digest(typed), _digest(password)):
            raise REFUSED("That is not the Founders password")
        lockout.refund(self._address, self._member.id)

        def attempt() -> Snapshot:
            found = self._tables.get(VENUE, FOUNDERS)
            return self._enter(found.table) if found else self._open(FOUNDERS)

        return _with_retries(attempt, final=(REFUSED.code, NO_SPACE.code))

    def _next_public_code(self) -> str:
        """The code for the next public lobby, which all nodes share.

        Players who find no lobby at the same moment all try to open this one. One of them
        succeeds, and the others retry and join it.
        """

        def unused(used: str | None) -> str:
            fresh = room.new_code(self._host.rng, public=True)
            _, code = self._host.scratch.update(
                NEXT_PUBLIC_CODE, str, lambda code: fresh if code in (None, used) else code
            )
            return code or fresh

        code = unused(None)
        found = self._tables.get(VENUE, code)
        return unused(code) if found and found.table.status != "lobby" else code

    def _enter(self, table: Table) -> Snapshot:
        returning = room.has_offer(table, self._member.id)
        if not returning:
            seating.require_space(table, self._member.id)
            self._leave_previous()
        entered = self._tables.change(
            VENUE, table.location, self._rejoin if returning else self._sit
        )
        assert entered
        return entered

    def _open(self, code: str) -> Snapshot:
        charge = (NEW_ROOMS, self._address)
        self._host.limits.spend(charge)
        try:
            self._leave_previous()
            return self._tables.open(
                VENUE, code, CallBreak.kind, "normal", self._sit, venue_data=room.Roster()
            )
        except ApiError:
            self._host.limits.refund(charge)
            raise

    def _leave_previous(self) -> None:
        def remove(step: Step) -> None:
            if room.is_bound_to(step.table, self._member.id):
                self._venue.leave(step, self._member.id)
            seating.remove(step, self._member.id)
            self._venue.on_presence(step)

        if previous := self._previous:
            self._previous = None
            self._tables.change(VENUE, previous.location, remove)

    def _sit(self, step: Step) -> None:
        seating.enter(step, self._member)
        self._venue.on_presence(step)

    def _rejoin(self, step: Step) -> None:
        self._venue.rejoin(step, self._member.id)
        self._venue.on_presence(step)


def _digest(password: str) -> bytes:
    """Comparing digests hides even the length. Composed and decomposed Unicode are the same."""
    return sha256(normalize("NFC", password).encode()).digest()


def _with_retries(
    attempt: Callable[[], Snapshot], final: tuple[str, ...] = (REFUSED.code,)
) -> Snapshot:
    """Try again if the room has just filled, closed, or been opened by somebody else."""
    for _ in range(MAX_ATTEMPTS):
        try:
            return attempt()
        except ApiError as error:
            if error.status not in (404, 409) or error.code in final:
                raise
    raise Unavailable("rooms are changing too fast to enter one")
