"""The four ways into a room. Each can lose a race to another node, and then looks again."""

from collections.abc import Callable
from hashlib import sha256
from hmac import compare_digest
from unicodedata import normalize

from oyunhane.kernel import ApiError, Bucket, Host, Snapshot, Step, Table, Unavailable
from oyunhane.plugins.callbreak.game import CallBreak
from oyunhane.plugins.callbreak.rooms import room, seating
from oyunhane.plugins.callbreak.rooms.lockout import Lockout
from oyunhane.plugins.callbreak.rooms.room import FOUNDERS, NO_ROOM, NO_SPACE, REFUSED, VENUE, Guest
from oyunhane.plugins.callbreak.rooms.venue import RoomVenue

NEW_ROOMS = Bucket("callbreak:rooms", 60, 600)
WRONG_CODES = Bucket("callbreak:codes", 20, 600)
NEXT_PUBLIC_CODE = "callbreak:public"
MOST_RACES = 50


class Door:
    """One guest's request. `held` is a room that they give up, once another has space for them."""

    def __init__(
        self, host: Host, venue: RoomVenue, guest: Guest, address: str, held: Table | None
    ) -> None:
        self._host = host
        self._tables = host.tables
        self._venue = venue
        self._guest = guest
        self._address = address
        self._held = held

    def quick(self) -> Snapshot:
        def attempt() -> Snapshot:
            code = self._next_public_code()
            places = self._tables.places(VENUE, ["lobby"], room.PUBLIC)
            lobbies = [found.table for place in places if (found := self._tables.get(VENUE, place))]
            fullest = max(lobbies, key=lambda table: len(table.players), default=None)
            return self._enter(fullest) if fullest else self._open(code)

        return _racing(attempt)

    def create(self) -> Snapshot:
        return _racing(lambda: self._open(room.new_code(self._host.rng, public=False)))

    def join(self, written: str) -> Snapshot:
        code, guess = written.strip().upper(), (WRONG_CODES, self._address)
        self._host.limits.spend(guess)
        found = None if code == FOUNDERS else self._tables.get(VENUE, code)
        if found is None:
            raise NO_ROOM("No room has that code")
        self._host.limits.refund(guess)
        return self._enter(found.table)

    def founders(self, given: str, password: str) -> Snapshot:
        if not password:
            raise REFUSED("This server has no Founders lobby")
        lockout = Lockout(self._host)
        lockout.spend(self._address, self._guest.id)
        if not compare_digest(_digest(given), _digest(password)):
            raise REFUSED("That is not the Founders password")
        lockout.refund(self._address, self._guest.id)

        def attempt() -> Snapshot:
            found = self._tables.get(VENUE, FOUNDERS)
            return self._enter(found.table) if found else self._open(FOUNDERS)

        return _racing(attempt, final=(REFUSED.code, NO_SPACE.code))

    def _next_public_code(self) -> str:
        """All who find no lobby open the same one, so that all but the first then join it."""

        def unused(spent: str | None) -> str:
            fresh = room.new_code(self._host.rng, public=True)
            _, code = self._host.scratch.update(
                NEXT_PUBLIC_CODE, str, lambda code: fresh if code in (None, spent) else code
            )
            return code or fresh

        code = unused(None)
        found = self._tables.get(VENUE, code)
        return unused(code) if found and found.table.status != "lobby" else code

    def _enter(self, table: Table) -> Snapshot:
        returning = room.has_offer(table, self._guest.id)
        if not returning:
            seating.require_space(table, self._guest.id)
            self._give_up_held()
        entered = self._tables.change(VENUE, table.place, self._return if returning else self._sit)
        assert entered
        return entered

    def _open(self, code: str) -> Snapshot:
        charge = (NEW_ROOMS, self._address)
        self._host.limits.spend(charge)
        try:
            self._give_up_held()
            return self._tables.open(
                VENUE, code, CallBreak.kind, "normal", self._sit, room=room.Roster()
            )
        except ApiError:
            self._host.limits.refund(charge)
            raise

    def _give_up_held(self) -> None:
        def remove(step: Step) -> None:
            seating.remove(step, self._guest.id)
            self._venue.on_presence(step)

        if held := self._held:
            self._held = None
            self._tables.change(VENUE, held.place, remove)

    def _sit(self, step: Step) -> None:
        seating.enter(step, self._guest)
        self._venue.on_presence(step)

    def _return(self, step: Step) -> None:
        self._venue.rejoin(step, self._guest.id)
        self._venue.on_presence(step)


def _digest(password: str) -> bytes:
    """Comparing digests hides even the length. Composed and decomposed Unicode are the same."""
    return sha256(normalize("NFC", password).encode()).digest()


def _racing(attempt: Callable[[], Snapshot], final: tuple[str, ...] = (REFUSED.code,)) -> Snapshot:
    """Try again if the room has just filled, closed, or been opened by somebody else."""
    for _ in range(MOST_RACES):
        try:
            return attempt()
        except ApiError as error:
            if error.status not in (404, 409) or error.code in final:
                raise
    raise Unavailable("rooms are changing too fast to enter one")
