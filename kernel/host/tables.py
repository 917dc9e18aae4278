"""Tables, finished games and voice, as the host offers them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, Protocol

from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.contract.game import Export, Game, Transcript
from oyunhane.kernel.contract.options import Terms
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.tables.records import Frame, GameRecord
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Status, Table

if TYPE_CHECKING:
    from oyunhane.kernel.tables.terms import TablePlan, TableRequest
    from oyunhane.kernel.voice.objects import Summary
    from oyunhane.kernel.voice.table_data import Unfilled


class Tables(Protocol):
    """Every call first settles what is due. Make none of them inside a transaction."""

    def get(self, venue: str, location: str) -> Snapshot | None:
        """The table at a location, if there is one."""

    def open(
        self,
        venue: str,
        location: str,
        kind: str,
        speed: Speed,
        handler: Callable[[Step], object],
        *,
        venue_data: Any = None,
        ranked: bool = False,
        terms: Terms = ...,
        labels: Mapping[str, str] | None = None,
    ) -> Snapshot:
        """Commit a new lobby as `handler` leaves it. Raises 409 if the location is in use.

        Raises 400 for `terms` that the game refuses. Their `casual` and `reserved` are the venue's.
        """

    def change(
        self, venue: str, location: str, handler: Callable[[Step], object]
    ) -> Snapshot | None:
        """Commit and publish what `handler` does, unless it raises. None if it closed the table.

        Raises 404 if there is no table, and 409 if a new member is at another one of the venue.
        """

    def end(self, table: Table, result: Result) -> None:
        """End this table, unless it has ended or been replaced."""

    def follow(self, venue: str, area: str) -> None:
        """Have this node deliver an area of a venue, until as many calls of `unfollow`.

        In a cluster it can deliver the area's tables as they stand, before it returns.
        """

    def unfollow(self, venue: str, area: str) -> None:
        """Undo one call of `follow`."""

    def location_of(self, venue: str, player_id: str) -> str | None:
        """The location of the table that has this member."""

    def locations(self, venue: str, statuses: Collection[Status], prefix: str = "") -> list[str]:
        """Those of a venue's tables that have one of these statuses, and begin with `prefix`."""

    def count(self) -> dict[tuple[str, str, Status], int]:
        """Tables by venue, kind and status, on all nodes."""


class Archive(Protocol):
    """Finished games. They are kept for good, unless `[tables] history_days` is set."""

    def get(self, game_id: str) -> GameRecord | None: ...

    def of_player(self, player_id: str, before: str | None, limit: int) -> list[GameRecord]:
        """Latest start first, from below the game ID `before`."""

    def all_of_player(self, player_id: str) -> Iterator[GameRecord]:
        """Latest start first, with a pause after each page."""

    def ended_after(self, ended_at: int, game_id: str, limit: int) -> list[GameRecord]:
        """Games in order of end and ID, from after this pair. Ranked ones are never pruned.

        A record can be committed a few seconds after its end, so to act on each, use a `Consumer`.
        """

    def ended_before(self, record: GameRecord | None, limit: int) -> list[GameRecord]:
        """Games that have their history, latest end first, from after `record` in that order."""

    def frames(self, game_id: str, offset: int, limit: int) -> list[Frame]:
        """What a spectator saw: each has `number`, `at`, `position`, `view` and `events`."""

    def game(self, record: GameRecord) -> Game[Any, Any] | None:
        """The plugin's game, with that table's settings and options. None if it is not enabled."""

    def transcript(self, record: GameRecord, names: Mapping[int, str]) -> Transcript[Any] | None:
        """All of a game, as its `export` is given it. None if its plugin or its history is gone."""

    def export(self, record: GameRecord, names: Mapping[int, str]) -> Export | None:
        """What the game's own `export` makes of it."""


class Voice(Protocol):
    """Voice channels and their tables."""

    @property
    def themes(self) -> Collection[str]:
        """The names of the room themes."""

    def table(self, user_id: str, channel_id: str, slot: str) -> Table:
        """A table of a voice channel that the account can see. Refuses as the table routes do."""

    def table_at(self, channel_id: str, slot: str) -> Table | None:
        """Any voice table, with no check."""

    def table_of(self, user_id: str) -> Table | None:
        """The open voice table at which the account has a position."""

    def watching(self, user_id: str, channel_id: str) -> Table | None:
        """The open table of a channel at which the account is a spectator."""

    def summary(self, channel_id: str, slot: str) -> Summary | None:
        """What everyone may know of any voice table, as clients get it."""

    def slots(self, channel_id: str) -> Mapping[str, Literal["empty", "open", "ended"]]:
        """What each slot of a channel holds, in order."""

    def free_slots(self, channel_id: str) -> list[str]:
        """Those of ended tables come last, since their players may still be reading the result."""

    def plan(self, request: TableRequest) -> TablePlan:
        """Check a request, and say what it comes to. Raises 400 if it could open no table."""

    def check_seat(self, user: User, channel_id: str, kind: str, ranked: bool) -> None:
        """Raises what the switches or a plugin would, if this account sat down."""

    def open_table(
        self,
        channel_id: str,
        slot: str | None,
        request: TableRequest,
        reserved: Mapping[int, str],
        lobby_ms: int,
        bots: Collection[int] = (),
        *,
        labels: Mapping[str, str] | None = None,
        unfilled: Unfilled = "cancel",
        first: int | None = None,
        hosted: bool = False,
    ) -> Table:
        """Open a lobby that has no host, and may stand empty until `lobby_ms` have passed.

        `reserved` has an account for each position, and `bots` are positions. The people join voice
        and sit as usual, and no player can change the line-up. Each `reserved` account is checked
        as if it sat down, and a refusal has their `user_id` in its body. With no `slot`, a free one
        is taken. Raises 409 if there is none.

        `labels` reach the table, its summary and its record, and so a `Consumer` of that label. If
        the time runs out, `unfilled` says what follows: `cancel`, a `forfeit` by those who are
        missing, with the reason `no_show`, or a `bot` for each of them in a game that is unranked.
        `first` is that term, which you may choose even for a ranked table.

        A `hosted` lobby is the players' own once one of them sits: they may change its line-up, the
        first to sit is its host, and it ends when the last gets up.
        """

    def unseat(self, user_id: str, actor_id: str | None) -> None:
        """Take an account from its table as if it had left. `actor_id` is who removes it."""

    def audience(self, table: Table) -> Collection[str]:
        """The accounts that play at a voice table or watch it, on any node."""

    def connected(self, channel_id: str) -> Collection[str]:
        """The accounts that are in a voice channel, on any node."""
