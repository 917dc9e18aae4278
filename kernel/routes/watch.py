"""Listing, reading and watching tables."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.contract.bots import Level
from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.contract.documented import GameAction, GameView, documented_as
from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.decoding import Snowflake
from oyunhane.kernel.errors import TABLE_CONFLICT, UNKNOWN_TABLE
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.routes.paths import ACCESS_ERRORS, TABLE, TABLE_ERRORS, TABLES
from oyunhane.kernel.store.protocols import Scratch
from oyunhane.kernel.tables import bots, terms
from oyunhane.kernel.tables.archive import Archive
from oyunhane.kernel.tables.rules import Catalog, Rules
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.timestamps import timestamp
from oyunhane.kernel.voice.access import Access, Caller
from oyunhane.kernel.voice.connections import NOT_IN_VOICE
from oyunhane.kernel.voice.objects import VENUE, ConnectionId, Location, Slot, Summary, TableView
from oyunhane.kernel.wire.declarations import (
    Bucket,
    Request,
    compressed,
    origin_replaces_vary,
    route,
)
from oyunhane.kernel.wire.limits import ADMIN

TICKET_MS = 60_000
READ = Bucket("table_game:read::channel_id", 60, 10)
SPECTATE = Bucket("table_game:spectate::channel_id", 10, 60)
READ_ERRORS = (*TABLE_ERRORS, NOT_IN_VOICE)


class Reading(Struct):
    connection_id: ConnectionId | None = None


class LogQuery(Reading):
    """`after` is the last `number` that the caller has."""

    after: Annotated[int, Meta(ge=0, le=1_000_000_000)] = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 200
    views: bool = True


class LogFrame(Struct):
    """What a spectator saw, and was told, at one change."""

    number: int
    at: str
    position: int | None
    game_view: Annotated[Any, documented_as(GameView | None)]
    events: Annotated[Any, documented_as(list[Event])]


class Log(Struct):
    """Its last page ends with the change that made this `version` of the table."""

    game_id: str | None
    frames: list[LogFrame]
    next_offset: int | None
    version: int


class Watching(Struct):
    connection_id: ConnectionId


class TableList(Struct):
    tables: list[Summary]


class Watch(Struct):
    subscribed: bool
    view: TableView


class LegalActions(Struct):
    version: int
    actions: Annotated[list[Any], documented_as(list[GameAction])]


class GameObject(Struct):
    """`speeds` are seconds: for each turn under a `turn` clock, and in all under a `bank`.

    `options` is a JSON Schema. A table of one of the counts in `players` uses that many of the
    `positions`, from the first.
    """

    game: str
    positions: tuple[int, ...]
    clock: Literal["turn", "bank"]
    speeds: dict[Speed, float]
    rankable: bool
    resignable: bool
    options: dict[str, Any]
    ranked_options: list[str]
    players: list[int]
    draw_offers: bool
    takebacks: bool
    first: bool
    bot_levels: list[Level]


class GameList(Struct):
    """`ranked` says whether ranked tables can be opened now."""

    games: list[GameObject]
    ranked: bool


class PlacedSummary(Summary, frozen=True, kw_only=True):
    guild_id: str
    channel_id: str


class AdminTableList(Struct):
    tables: list[PlacedSummary]


class WatchRoutes:
    def __init__(
        self, access: Access, archive: Archive, scratch: Scratch, catalog: Catalog, plugins: Plugins
    ) -> None:
        self._access = access
        self._tables = access.tables
        self._rooms = access.rooms
        self._scratch = scratch
        self._archive = archive
        self._games = [describe_game(rules, catalog) for rules in catalog.current.values()]
        self._plugins = plugins

    @compressed
    @route("GET", "/v1/table-games/games", Bucket("table_game:games", 30, 10))
    def list_games(self) -> GameList:
        """The enabled games."""
        rated = bool(self._plugins.hook.check_ranked_seat.get_hookimpls())
        return GameList(self._games, rated and self._access.switches.current.ranked)

    @origin_replaces_vary
    @route("GET", TABLES, READ, etag=True, errors=[*ACCESS_ERRORS, NOT_IN_VOICE])
    def list_tables(self, user: User, channel_id: Snowflake, query: Reading) -> TableList:
        """The tables of a room, in its theme's order."""
        caller = self._access.in_voice(user.id, channel_id, query.connection_id)
        slots = self._rooms.layout(caller.channel).slots
        found = filter(None, (self._tables.get(VENUE, caller.location(slot)) for slot in slots))
        return TableList([self._summary(snapshot, channel_id) for snapshot in found])

    @origin_replaces_vary
    @route("GET", TABLE, READ, etag=True, errors=READ_ERRORS)
    def get_table(
        self, user: User, channel_id: Snowflake, slot: Slot, query: Reading, request: Request
    ) -> TableView:
        """A table as the caller may see it. All but its players need a ticket or a connection.

        Its ETag changes with the version and the caller's position, but not with `spectator_count`.
        """
        caller, snapshot, position = self._read(user, channel_id, slot, query)
        request.revalidate(f"{snapshot.table.id}.{snapshot.table.version}.{position or 0}")
        return self._access.view(caller, snapshot)

    @route("GET", TABLE + "/actions", READ, errors=READ_ERRORS)
    def list_actions(
        self, user: User, channel_id: Snowflake, slot: Slot, query: Reading
    ) -> LegalActions:
        """The caller's legal actions, or in a game with very many a useful selection.

        Each can be sent back as it is. The list is empty off turn, and leaves out `tick`, `resign`,
        and offers and their answers.
        """
        _, snapshot, position = self._read(user, channel_id, slot, query)
        return LegalActions(snapshot.table.version, snapshot.actions(position))

    @route("GET", TABLE + "/log", READ, errors=READ_ERRORS)
    def read_log(self, user: User, channel_id: Snowflake, slot: Slot, query: LogQuery) -> Log:
        """The public views and events of the running or just ended game, in order.

        Send `next_offset` as the next `after`, until it is null. With `views=false` each
        `game_view` is null, which makes a long match far smaller.
        """
        table = self._read(user, channel_id, slot, query)[1].table
        if (play := table.play) is None:
            return Log(None, [], None, table.version)
        stored = self._archive.frames(play.id, query.after, query.limit + 1)
        frames = [frame for frame in stored if frame.number <= play.entries]
        page = [
            LogFrame(
                f.number, timestamp(f.at), f.position, f.view if query.views else None, f.events
            )
            for f in frames[: query.limit]
        ]
        next_offset = page[-1].number if len(frames) > len(page) else None
        return Log(play.id, page, next_offset, table.version)

    @route("PUT", TABLE + "/spectators/@me", SPECTATE, errors=[*READ_ERRORS, TABLE_CONFLICT])
    def watch_table(self, user: User, channel_id: Snowflake, slot: Slot, body: Watching) -> Watch:
        """Get a ticket, and the table's dispatches if it has room for another spectator."""
        caller = self._access.in_voice(user.id, channel_id, body.connection_id)
        snapshot = self._access.table(caller, slot)
        if snapshot.table.player(user.id):
            raise TABLE_CONFLICT("You play at this table.")
        for other in set(self._access.connections.channels_of(user.id).values()) - {channel_id}:
            self._rooms.update(other, lambda room: room.without_watchers([user.id]))
        self._rooms.update(channel_id, lambda room: room.with_watcher(user.id, snapshot.table.id))
        self._scratch.put(_ticket(caller, slot), True, TICKET_MS)
        # Read again, so that no version falls between this view and the first dispatch.
        view = self._access.view(caller, self._access.table(caller, slot))
        return Watch(view.spectating, view)

    @route("DELETE", TABLE + "/spectators/@me", SPECTATE, errors=ACCESS_ERRORS)
    def stop_watching(self, user: User, channel_id: Snowflake, slot: Slot) -> None:
        """Stop getting the table's dispatches."""
        caller = self._access.in_channel(user.id, channel_id)
        if snapshot := self._tables.get(VENUE, caller.location(slot)):
            table_id = snapshot.table.id
            self._rooms.update(channel_id, lambda room: room.without_watchers([user.id], table_id))

    @route("GET", "/v1/admin/tables", ADMIN, credential="admin", role="admin")
    def list_all_tables(self) -> AdminTableList:
        """The summary of every table in a voice channel."""
        summaries = []
        for location in self._tables.locations(VENUE, ("lobby", "playing", "ended")):
            guild_id, channel_id, _ = Location.parse(location)
            if snapshot := self._tables.rows.read((VENUE, location)):
                fields = asdict(self._summary(snapshot, channel_id))
                summaries.append(PlacedSummary(**fields, guild_id=guild_id, channel_id=channel_id))
        return AdminTableList(summaries)

    def _read(
        self, user: User, channel_id: str, slot: str, query: Reading
    ) -> tuple[Caller, Snapshot, int | None]:
        caller = self._access.in_channel(user.id, channel_id)
        snapshot = self._tables.get(VENUE, caller.location(slot))
        if snapshot and (player := snapshot.table.player(user.id)):
            return caller, snapshot, player.position
        caller.check_connect()
        ticket = _ticket(caller, slot)
        if self._access.connections.holds(user.id, channel_id, query.connection_id):
            self._scratch.put(ticket, snapshot is not None or None, TICKET_MS)
        elif not self._scratch.get(ticket, bool):
            raise NOT_IN_VOICE()
        if snapshot is None:
            raise UNKNOWN_TABLE()
        return caller, snapshot, None

    def _summary(self, snapshot: Snapshot, channel_id: str) -> Summary:
        watchers = self._rooms.get(channel_id).spectators(snapshot.table)
        return Summary.of(snapshot, len(watchers))


def describe_game(rules: Rules, catalog: Catalog) -> GameObject:
    return GameObject(
        game=rules.game.kind,
        positions=rules.all_positions,
        clock="bank" if rules.banked else "turn",
        speeds={speed: _seconds(ms) for speed, ms in rules.milliseconds.items()},
        rankable=rules.declared.rankable,
        resignable=rules.game.resignable,
        options=terms.options_schema(rules),
        ranked_options=terms.ranked_options(rules),
        players=rules.player_counts,
        draw_offers=terms.allows_draw_offers(rules),
        takebacks=terms.allows_takebacks(rules),
        first=terms.allows_first(rules),
        bot_levels=bots.offered(rules, catalog.engines.get(rules.game.kind, ())),
    )


def _ticket(caller: Caller, slot: str) -> str:
    return f"ticket:{caller.user_id}:{caller.channel.id}:{slot}"


def _seconds(milliseconds: int) -> float:
    return milliseconds / 1000 if milliseconds % 1000 else milliseconds // 1000
