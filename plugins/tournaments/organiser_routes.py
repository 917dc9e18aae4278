"""The routes with which an organiser makes a tournament, and mends it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from oyunhane.kernel import (
    ApiError,
    Bucket,
    Host,
    Snowflake,
    TablePlan,
    User,
    given,
    invalid,
    route,
)
from oyunhane.kernel.guilds import LIMIT_REACHED, MISSING_PERMISSIONS, UNKNOWN_GUILD
from oyunhane.plugins.tournaments import entries, results, rounds
from oyunhane.plugins.tournaments.access import Access
from oyunhane.plugins.tournaments.director import Director
from oyunhane.plugins.tournaments.reading_routes import ONE, READ, encoded
from oyunhane.plugins.tournaments.rules import Rules, check, sides_of
from oyunhane.plugins.tournaments.store import UNFINISHED, Store, TournamentRow
from oyunhane.plugins.tournaments.tournament import (
    CONFLICT,
    UNKNOWN_ENTRANT,
    UNKNOWN_PAIRING,
    UNKNOWN_TOURNAMENT,
    Head,
    Tournament,
)
from oyunhane.plugins.tournaments.views import Views
from oyunhane.plugins.tournaments.wire import (
    Changes,
    NewTournament,
    ResultByHand,
    Rights,
    Substitute,
    TournamentObject,
)

MOST_UNFINISHED = 20
LATEST_START_MS = 5 * 365 * 86_400_000
CHANGEABLE_WHILE_RUNNING = {"name", "rounds", "call_seconds", "break_seconds", "public"}

PAIRING = f"{ONE}/pairings/{{pairing_id}}"
ENTRANT = f"{ONE}/entrants/{{user_id}}"
MAKE = Bucket("tournaments:make", 30, 60)
MAKE_A_DAY = Bucket("tournaments:make:daily", 100, 86_400)
RUN = Bucket("tournaments:run", 120, 60)
REFUSALS = [UNKNOWN_TOURNAMENT, MISSING_PERMISSIONS, CONFLICT]


class OrganiserRoutes:
    def __init__(
        self, host: Host, store: Store, access: Access, views: Views, director: Director
    ) -> None:
        self._host = host
        self._store = store
        self._access = access
        self._views = views
        self._director = director

    @route("GET", "/v1/users/@me/tournament-rights", READ)
    def get_tournament_rights(self, user: User) -> Rights:
        """Where the caller may make tournaments, and run those of others."""
        guilds = [each for each in self._host.guilds.of_user(user.id) if not each.temporary]
        guild_ids = [guild.id for guild in guilds if self._access.may_make(user.id, guild.id)]
        return Rights(self._access.is_staff(user.id), guild_ids)

    @route(
        "POST",
        "/v1/tournaments",
        MAKE,
        status=201,
        quota=MAKE_A_DAY,
        errors=[MISSING_PERMISSIONS, UNKNOWN_GUILD, LIMIT_REACHED],
    )
    def make_tournament(self, user: User, body: NewTournament) -> TournamentObject:
        """Staff make one for the site, and someone with MANAGE_GUILD for a guild's members.

        By default a rotation has 4 rounds, a Swiss one more than it needs to find a winner, and an
        arena 60 minutes. It is canceled if fewer than two have entered at the start.
        """
        self._access.check_may_make(user.id, body.guild_id)
        rules = Rules(**{key: value for key, value in asdict(body).items() if key != "guild_id"})
        plan = self._plan(rules)
        self._check_start(rules)
        own = TournamentRow.organiser_id == user.id, UNFINISHED
        if len(self._store.rows(*own, limit=MOST_UNFINISHED)) >= MOST_UNFINISHED:
            raise LIMIT_REACHED(f"An account organises {MOST_UNFINISHED} at a time at most.")
        head = Head(
            id=self._host.node.new_id(),
            organiser_id=user.id,
            guild_id=body.guild_id,
            rules=rules,
            sides=sides_of(plan),
            allows_first=plan.allows_first,
        )
        self._store.create(head)
        return encoded(self._views.body(self._store.get(head.id)))

    @route("PATCH", ONE, RUN, errors=REFUSALS)
    def edit_tournament(
        self, user: User, tournament_id: Snowflake, body: Changes
    ) -> TournamentObject:
        """Once it runs, only `name`, `rounds`, the two times in seconds and `public` can change."""
        return self._run(user, tournament_id, partial(self._edit, body=body))

    @route("DELETE", ONE, RUN, errors=REFUSALS)
    def cancel_tournament(self, user: User, tournament_id: Snowflake) -> None:
        """End it with no winner. Canceling one that has not started also ends its repeats."""

        def cancel(draft: Tournament) -> None:
            draft.require("open", "running")
            now = self._host.clock.now()
            rounds.end(draft, now, status="canceled", cancel_reason="organiser")

        self._run(user, tournament_id, cancel)

    @route("POST", f"{ONE}/start", RUN, errors=REFUSALS)
    def start_tournament(self, user: User, tournament_id: Snowflake) -> TournamentObject:
        """Start it now."""
        return self._run(user, tournament_id, self._director.start)

    @route("PUT", f"{PAIRING}/result", RUN, errors=[*REFUSALS, UNKNOWN_PAIRING])
    def set_pairing_result(
        self, user: User, tournament_id: Snowflake, pairing_id: Snowflake, body: ResultByHand
    ) -> TournamentObject:
        """Set or correct a result. A game that is still being played is ended.

        A knockout refuses once its next round is paired.
        """
        change = partial(results.set_by_hand, pairing_id=pairing_id, **asdict(body))
        return self._run(user, tournament_id, change)

    @route("POST", f"{PAIRING}/replay", RUN, errors=[*REFUSALS, UNKNOWN_PAIRING])
    def replay_pairing(
        self, user: User, tournament_id: Snowflake, pairing_id: Snowflake
    ) -> TournamentObject:
        """Call a table of this round afresh, whether it is stuck, being played or finished.

        A canceled game is called again once by itself, and is then stuck.
        """
        return self._run(user, tournament_id, partial(results.replay, pairing_id=pairing_id))

    @route("DELETE", ENTRANT, RUN, errors=REFUSALS)
    def remove_entrant(self, user: User, tournament_id: Snowflake, user_id: Snowflake) -> None:
        """Withdraw someone. Their results stay."""
        self._run(user, tournament_id, partial(entries.withdraw, user_id=user_id))

    @route("PUT", f"{ENTRANT}/substitute", RUN, errors=[*REFUSALS, UNKNOWN_ENTRANT])
    def substitute_entrant(
        self, user: User, tournament_id: Snowflake, user_id: Snowflake, body: Substitute
    ) -> TournamentObject:
        """Give someone's place and points to a reserve."""
        change = partial(entries.substitute, user_id=user_id, reserve_id=body.reserve_id)
        return self._run(user, tournament_id, change)

    def _run(
        self, user: User, id_: str, change: Callable[[Tournament], object]
    ) -> TournamentObject:
        self._access.run_by(user.id, id_)
        return encoded(self._views.body(self._director.edit(id_, change)))

    def _edit(self, draft: Tournament, body: Changes) -> None:
        old, head = draft.rules, draft.head
        changes = {key: value for key, value in given(body).items() if value != getattr(old, key)}
        rules = replace(old, **changes)
        if changes.keys() - {"name", "public"}:
            draft.require("open", "running")
        if rules.public and not old.public and draft.entries:
            raise invalid("public", "This cannot be turned on after the first entry")
        plan = self._plan(rules)
        if head.status == "open":
            draft.set(sides=sides_of(plan), allows_first=plan.allows_first)
            if len(draft.entries) > rules.capacity * draft.side_size:
                raise invalid("max_entrants", "More than this have entered already")
        elif fixed := changes.keys() - CHANGEABLE_WHILE_RUNNING:
            raise invalid(min(fixed), "This cannot change once the tournament has started")
        elif "rounds" in changes:
            if (rules.rounds or 0) < max(head.round, 1):
                raise invalid("rounds", "Expected at least the rounds that have been paired")
            draft.set(rounds=rules.rounds)
        if "starts_at" in changes:
            self._check_start(rules)
            draft.set(reminded=False, series_from=None)
        draft.set(rules=rules)

    def _plan(self, rules: Rules) -> TablePlan:
        try:
            plan = self._host.voice.plan(rules.table)
        except ApiError as refusal:
            fault = refusal.extras["errors"][0]
            raise invalid(f"table.{fault['path']}".rstrip("."), fault["message"]) from None
        check(rules, plan)
        return plan

    def _check_start(self, rules: Rules) -> None:
        start = rules.start_ms
        if start is not None and not 0 < start - self._host.clock.now() <= LATEST_START_MS:
            raise invalid("starts_at", "Expected a time in the next five years")
