"""The routes that read tournaments."""

from typing import cast

from msgspec import Raw

from oyunhane.kernel import Bucket, Content, Host, Request, Snowflake, User, route
from oyunhane.plugins.kits.people import name_of
from oyunhane.plugins.kits.rows import stored_id
from oyunhane.plugins.tournaments import exports
from oyunhane.plugins.tournaments.access import Access
from oyunhane.plugins.tournaments.store import Store, TournamentRow
from oyunhane.plugins.tournaments.tournament import UNKNOWN_PAIRING, UNKNOWN_TOURNAMENT, Tournament
from oyunhane.plugins.tournaments.views import Body, Views
from oyunhane.plugins.tournaments.wire import ListQuery, LiveTable, TournamentList, TournamentObject

ONE = "/v1/tournaments/{tournament_id}"
READ = Bucket("tournaments:read", 60, 10)
# A whole hall can follow the public link from one address.
PUBLIC = Bucket("tournaments:public", 2_000, 10)
EXPORT = Bucket("tournaments:export", 10, 60)
NO_FILE = [UNKNOWN_TOURNAMENT, exports.NO_EXPORT]


class ReadingRoutes:
    def __init__(self, host: Host, store: Store, access: Access, views: Views) -> None:
        self._host = host
        self._store = store
        self._access = access
        self._views = views

    @route("GET", "/v1/tournaments", READ)
    def list_tournaments(self, user: User, query: ListQuery) -> TournamentList:
        """Those of the site and of the caller's guilds, newest first."""
        row = TournamentRow
        guild_ids = [guild.id for guild in self._host.guilds.of_user(user.id)]
        conditions = []
        if query.status:
            conditions.append(row.status == query.status)
        if query.before:
            conditions.append(row.id < stored_id(query.before))
        # One query for both would sort every tournament that they have ever held.
        found = [
            each
            for whose in (row.guild_id.is_null(), row.guild_id.in_(guild_ids))
            for each in self._store.rows(whose, *conditions, limit=query.limit + 1)
        ]
        found.sort(key=lambda each: int(each[0].id), reverse=True)
        page = found[: query.limit]
        users = self._views.users({user_id for head, _ in page for user_id in head.winners})
        headings = [
            self._views.heading(
                head, count, {w: name_of(users[w]) for w in head.winners if w in users}
            )
            for head, count in page
        ]
        return TournamentList(headings, page[-1][0].id if found != page else None)

    @route("GET", ONE, READ, etag=True, errors=[UNKNOWN_TOURNAMENT])
    def get_tournament(
        self, user: User, tournament_id: Snowflake, request: Request
    ) -> TournamentObject:
        """A tournament, with its standings and pairings."""
        tournament = self._access.seen_by(user.id, tournament_id)
        request.revalidate(str(tournament.revision))
        return encoded(self._views.body(tournament))

    @route(
        "GET", f"{ONE}/public", PUBLIC, credential="none", etag=True, errors=[UNKNOWN_TOURNAMENT]
    )
    def get_public_tournament(self, tournament_id: Snowflake, request: Request) -> TournamentObject:
        """A public one, for anyone. Numbers stand for account IDs, and a large one is cut short."""
        body = self._views.body(self._public(tournament_id), public=True)
        request.revalidate(str(body.revision))
        return encoded(body)

    @route(
        "GET",
        f"{ONE}/public/pairings/{{pairing_id}}",
        PUBLIC,
        credential="none",
        etag=True,
        errors=[UNKNOWN_TOURNAMENT, UNKNOWN_PAIRING],
    )
    def get_public_table(self, tournament_id: Snowflake, pairing_id: Snowflake) -> LiveTable:
        """A game of a public one, as a spectator sees it, for anyone."""
        return self._views.live_table(self._public(tournament_id), pairing_id)

    @route(
        "GET",
        "/tournaments/{tournament_id}",
        PUBLIC,
        credential="none",
        errors=[UNKNOWN_TOURNAMENT],
    )
    def get_tournament_card(self, tournament_id: Snowflake, request: Request) -> Content:
        """The public link. It has a preview card, and leads a browser on to the page."""
        site = self._host.public_url if self._host.has_public_url else request.base_url
        return exports.card(self._public(tournament_id), site)

    @route("GET", f"{ONE}/standings.csv", EXPORT, errors=[UNKNOWN_TOURNAMENT])
    def export_tournament_standings(self, user: User, tournament_id: Snowflake) -> Content:
        """The standings, for a spreadsheet."""
        return exports.standings_csv(*self._named(user, tournament_id))

    @route("GET", f"{ONE}/report.trf", EXPORT, errors=NO_FILE)
    def export_tournament_report(self, user: User, tournament_id: Snowflake) -> Content:
        """A Swiss as a FIDE TRF report, with no ratings."""
        return exports.report_trf(*self._named(user, tournament_id))

    @route("GET", f"{ONE}/games", EXPORT, errors=NO_FILE)
    def export_tournament_games(self, user: User, tournament_id: Snowflake) -> Content:
        """All finished games in one file, in the game's own notation."""
        return exports.games(self._host, *self._named(user, tournament_id))

    def _named(self, user: User, id_: str) -> tuple[Tournament, dict[str, str]]:
        tournament = self._access.seen_by(user.id, id_)
        users = self._views.users(tournament.entries)
        return tournament, {user_id: name_of(each) for user_id, each in users.items()}

    def _public(self, id_: str) -> Tournament:
        tournament = self._store.get(id_)
        if not tournament.rules.public:
            raise UNKNOWN_TOURNAMENT()
        return tournament


def encoded(body: Body) -> TournamentObject:
    return cast(TournamentObject, Raw(body.data))
