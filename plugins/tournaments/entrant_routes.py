"""The routes with which people enter a tournament, and come to watch it."""

from functools import partial

from oyunhane.kernel import (
    FEATURE_DISABLED,
    NOT_ELIGIBLE,
    UNKNOWN_USER,
    Bucket,
    Host,
    Snowflake,
    User,
    invalid,
    route,
)
from oyunhane.kernel.guilds import BANNED, MISSING_PERMISSIONS
from oyunhane.plugins.tournaments import entries, results
from oyunhane.plugins.tournaments.access import Access
from oyunhane.plugins.tournaments.director import Director
from oyunhane.plugins.tournaments.organiser_routes import ENTRANT, PAIRING, REFUSALS, RUN
from oyunhane.plugins.tournaments.reading_routes import ONE
from oyunhane.plugins.tournaments.rooms import Rooms
from oyunhane.plugins.tournaments.tournament import (
    CONFLICT,
    UNKNOWN_PAIRING,
    UNKNOWN_TOURNAMENT,
    Tournament,
)
from oyunhane.plugins.tournaments.wire import NewEntry

ENTER = Bucket("tournaments:enter", 30, 60)
NO_ENTRY = [*REFUSALS, BANNED, FEATURE_DISABLED, NOT_ELIGIBLE]
NO_GAME = [UNKNOWN_TOURNAMENT, UNKNOWN_PAIRING, CONFLICT]


class EntrantRoutes:
    def __init__(self, host: Host, access: Access, rooms: Rooms, director: Director) -> None:
        self._host = host
        self._access = access
        self._rooms = rooms
        self._director = director

    @route("PUT", f"{ONE}/entrants/@me", ENTER, errors=NO_ENTRY)
    def enter_tournament(self, user: User, tournament_id: Snowflake, body: NewEntry) -> None:
        """Enter. After the start this asks to play, as a reserve, except in an arena.

        Partners name each other. The rest are paired by lot, and an odd one out is a reserve. An
        account that is suspended or deleted is withdrawn.
        """
        self._prepare(self._access.seen_by(user.id, tournament_id), user, body)
        self._director.edit(tournament_id, partial(self._enter, user=user, body=body))

    @route("DELETE", f"{ONE}/entrants/@me", ENTER, errors=[UNKNOWN_TOURNAMENT])
    def leave_tournament(self, user: User, tournament_id: Snowflake) -> None:
        """Withdraw. A game that has begun goes on."""
        self._access.seen_by(user.id, tournament_id)
        self._director.edit(tournament_id, partial(entries.withdraw, user_id=user.id))

    @route("PUT", ENTRANT, RUN, errors=[*NO_ENTRY, UNKNOWN_USER])
    def admit_entrant(
        self, user: User, tournament_id: Snowflake, user_id: Snowflake, body: NewEntry
    ) -> None:
        """The organiser admits a reserve, or someone who withdrew. Only staff enter anyone else."""
        tournament = self._access.run_by(user.id, tournament_id)
        is_new = user_id not in tournament.entries or body.partner_id
        if is_new and not self._access.is_staff(user.id):
            raise MISSING_PERMISSIONS("Only staff enter someone who has not asked to play.")
        if (person := self._host.accounts.get(user_id)) is None:
            raise UNKNOWN_USER()
        self._prepare(tournament, person, body)

        def admit(draft: Tournament) -> None:
            if is_new:
                self._enter(draft, person, body)
            if draft.head.status == "running":
                entries.admit(draft, user_id)

        self._director.edit(tournament_id, admit)

    @route("PUT", f"{PAIRING}/ready", ENTER, errors=NO_GAME)
    def say_ready(self, user: User, tournament_id: Snowflake, pairing_id: Snowflake) -> None:
        """In a league. The table is called once both sides are ready, online and at no other."""
        self._ready(user, tournament_id, pairing_id, is_ready=True)

    @route("DELETE", f"{PAIRING}/ready", ENTER, errors=NO_GAME)
    def say_not_ready(self, user: User, tournament_id: Snowflake, pairing_id: Snowflake) -> None:
        """Stop waiting for a league game. It still counts that the caller was ready."""
        self._ready(user, tournament_id, pairing_id, is_ready=False)

    @route("PUT", f"{ONE}/spectators/@me", ENTER, errors=[UNKNOWN_TOURNAMENT, CONFLICT, BANNED])
    def watch_tournament(self, user: User, tournament_id: Snowflake) -> None:
        """Join the guild of its rooms, which has the tournament's ID, to watch tables there."""
        tournament = self._access.seen_by(user.id, tournament_id)
        tournament.require("open", "running")
        self._rooms.admit(tournament.head, user.id)

    def _prepare(self, tournament: Tournament, user: User, body: NewEntry) -> None:
        """Refuse now whoever would be refused at their first table."""
        tournament.require("open", "running")
        head = tournament.head
        if not self._access.may_enter(user.id, head):
            raise MISSING_PERMISSIONS("This tournament is for its guild's members.")
        if body.partner_id and self._host.accounts.get(body.partner_id) is None:
            raise invalid("partner_id", "There is no such account")
        table = head.rules.table
        self._host.voice.check_seat(user, head.id, table.game, table.ranked)
        self._rooms.admit(head, user.id)

    def _enter(self, draft: Tournament, user: User, body: NewEntry) -> None:
        entries.enter(draft, user.id, body.partner_id, self._host.clock.now())

    def _ready(self, user: User, id_: str, pairing_id: str, is_ready: bool) -> None:
        self._access.seen_by(user.id, id_)
        self._director.edit(id_, lambda d: results.say_ready(d, pairing_id, user.id, is_ready))
