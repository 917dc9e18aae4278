"""Opening a voice table, and the checks before anyone takes a position at one."""

from collections.abc import Callable, Mapping

from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.errors import FEATURE_DISABLED, NOT_ELIGIBLE, UNKNOWN_TABLE, invalid
from oyunhane.kernel.guilds.guild import Channel
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.tables.rules import Catalog
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.tables.terms import TablePlan, TableRequest, allows_first, rules_for, terms_of
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.objects import VENUE
from oyunhane.kernel.voice.table_data import TableData


class Opening:
    def __init__(self, access: Access, catalog: Catalog, hooks: Hooks) -> None:
        self._access = access
        self._catalog = catalog
        self._hook = hooks.hook

    def plan(self, request: TableRequest) -> TablePlan:
        games = self._catalog.current
        if request.game not in games:
            raise invalid("game", f"Expected an enabled game: {', '.join(games)}")
        if request.ranked and not games[request.game].declared.rankable:
            raise invalid("ranked", "This game has no ranked tables")
        if request.ranked and request.first is not None:
            raise invalid("first", "Nobody chooses who is first at a ranked table")
        rules = rules_for(self._catalog, request.game, terms_of(request), request.ranked)
        return TablePlan(rules.game.positions, rules.options, rules.sides, allows_first(rules))

    def check_slot(self, channel: Channel, slot: str) -> None:
        if slot not in self._access.rooms.layout(channel).slots:
            raise UNKNOWN_TABLE("This room's theme has no such slot.")

    def check_seat(
        self, user: User, channel_id: str, kind: str, ranked: bool, table: Table | None = None
    ) -> None:
        """The one check of who may sit, for players and for the tables of plugins."""
        self._access.check_games_on(user.id)
        self._hook.check_seat(
            user=user, channel_id=channel_id, kind=kind, ranked=ranked, table=table
        )
        if ranked:
            if not self._access.switches.current.ranked:
                raise FEATURE_DISABLED("Ranked tables are switched off.")
            if user.engine:
                raise NOT_ELIGIBLE("An engine account has no ranked seat.", reason="engine_account")
            answers = self._hook.check_ranked_seat(user=user)
            if not (answers and all(answers)):
                raise FEATURE_DISABLED("This server has no ranked tables.")

    def open(
        self,
        location: str,
        request: TableRequest,
        reserved: dict[int, str] | None,
        data: TableData | None,
        handler: Callable[[Step], object],
        labels: Mapping[str, str] | None = None,
    ) -> Snapshot:
        return self._access.tables.open(
            VENUE,
            location,
            request.game,
            request.speed,
            handler,
            venue_data=data,
            ranked=request.ranked,
            terms=terms_of(request, reserved),
            labels=labels,
        )
