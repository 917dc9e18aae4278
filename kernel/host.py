"""The services that a plugin is given. docs/reference.md is generated from this file."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Protocol

from oyunhane.kernel.accounts.credentials import Token
from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.config import Config
from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.contract.game import Export, Game, Transcript
from oyunhane.kernel.contract.options import Terms
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.store.protocols import Fanout, Schema, Scratch
from oyunhane.kernel.tables.records import Frame, GameRecord
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Status, Table
from oyunhane.kernel.wire.declarations import Bucket, Request, Served
from oyunhane.kernel.wire.signing_in import Registration, SignedIn

if TYPE_CHECKING:
    from peewee import Database

    from oyunhane.kernel.guilds import (
        Channel,
        Guild,
        GuildObject,
        InviteObject,
        Member,
        MemberObject,
    )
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


class Accounts(Protocol):
    def get(self, user_id: str) -> User | None: ...

    def get_many(self, user_ids: Iterable[str]) -> dict[str, User]: ...

    def by_email(self, email: str) -> User | None: ...

    def by_emails(self, emails: Iterable[str]) -> dict[str | None, User]: ...

    def insert(self, users: Iterable[User]) -> None:
        """Store accounts that staff make. They have no password, and are never pruned.

        No rule of registration applies, and no hook is called, so this can join a transaction.
        Raises peewee's `IntegrityError` if an email is taken.
        """

    def absorb(self, user_id: str, other_id: str, change: Callable[[User], User]) -> User:
        """Give an account another's tokens, and its password if it has none. Delete the other next.

        `change` runs in that transaction, and may take the other's email.
        """

    def search(
        self, text: str, before: str | None, limit: int, *, emails: bool = False
    ) -> list[User]:
        """By ID or part of a name, whatever its case and accents. Newest first, below `before`."""

    def count(self, since: int, until: int) -> int:
        """How many of today's accounts were made in a span."""

    def tokens(self, user_id: str) -> list[Token]:
        """The account's live tokens, oldest first."""

    def revoke(self, user_id: str, token_id: str) -> bool:
        """End a token of this account, and its sockets on every node. False if it has no such."""

    def has_password(self, user_id: str) -> bool: ...

    def remove_password(self, user_id: str) -> None: ...

    def confirm(self, user: User, password: str) -> None:
        """Raises 400 for `current_password`, if the account has a password and this is not it."""

    def confirmed(self, user: User, password: str) -> AbstractContextManager[None]:
        """`confirm`, and then a transaction that no reset overtakes. Add a way in inside it."""

    def token_id(self, credential: str) -> str:
        """A name for the token in an `Authorization` header, which is safe to store."""

    def token_owner(self, token_id: str) -> str | None:
        """The account that a token signs in, until it is revoked."""

    def disconnect(self, user_id: str) -> None:
        """End the account's gateway sessions on every node. Its tokens stay."""

    def verify(self, user_id: str, email: str) -> bool:
        """Mark the account verified, if it still has this email."""

    def reset_password(
        self, user_id: str, password: str, credentials_version: int | None = None
    ) -> bool:
        """Set a password, revoke all of the account's tokens, and remove its other ways in.

        If a `credentials_version` is given and the account has another, do nothing and say False.
        """


class Entrance(Protocol):
    """For a way in of your own. Answer your route with what these return."""

    def register(
        self, body: Registration, request: Request, also: Callable[[User], object] = ...
    ) -> SignedIn:
        """Make an account, under the site's rules of registration. Raises what those refuse.

        `also` joins its transaction, to store your way in.
        """

    def sign_in(self, user: User, request: Request) -> SignedIn:
        """Issue a token to someone whose proof you have checked. Raises if they are shut out."""


class Guests(Protocol):
    """When each guest was last seen, to within `period_ms`. Downtime does not count."""

    period_ms: int

    def longest_unseen(self) -> str | None:
        """The ID of a guest who has not been seen for `[server] guest_days`."""

    def count_as_seen(self, *user_ids: str) -> None: ...


class Presence(Protocol):
    """Who has a socket to any node. Accounts on the gateway are noted by the kernel."""

    def is_online(self, id_: str) -> bool: ...

    def online(self, ids: Iterable[str]) -> set[str]:
        """Those of these IDs that are online."""

    def note(self, id_: str, connected: bool) -> None:
        """Say whether an ID of your own, which no account has, has a socket to this node."""

    def newest_node(self, id_: str) -> str | None:
        """The node on which it was last noted as connected, among those that still have it."""


class Guilds(Protocol):
    """The permission bits and the errors are in `oyunhane.kernel.guilds`."""

    def members(self, guild_id: str) -> Collection[str]:
        """Their account IDs. None at all if there is no such guild."""

    def members_among(self, guild_id: str, user_ids: Collection[str]) -> Collection[str]:
        """Those of these accounts that are members. The size of the guild makes no difference."""

    def can_view(self, user_id: str, channel_id: str) -> bool:
        """Whether an account sees a channel."""

    def require(self, user_id: str, guild_id: str, needed: int, *, over: str = "") -> None:
        """Raises unless the account has these permission bits, and a higher role than `over`."""

    def require_in(
        self, user_id: str, channel_id: str, needed: int = 0, *, implied: int = 0
    ) -> str:
        """The ID of a channel's guild. Raises unless the account sees it and has these bits there.

        `implied` bits are everyone's unless an overwrite denies them.
        """

    def bans_of(self, user_id: str) -> Mapping[str, int]:
        """When the account was banned, by guild ID."""

    def search(self, text: str, before: str | None, limit: int) -> list[GuildObject]:
        """By ID, its owner's ID or part of its name. Newest first, below `before`."""

    def find(self, guild_id: str) -> Guild | None:
        """It has `id`, `name`, `owner_id`, `site_owned`, `temporary`, and `channels` by ID."""

    def of_channel(self, channel_id: str) -> Guild | None:
        """The guild that has this channel."""

    def joined_at(self, guild_id: str, user_id: str) -> int | None:
        """When a member last joined."""

    def hand_over(self, guild_id: str, user_id: str) -> object:
        """Make a member the owner. Raises 404 for anyone else."""

    def guild(self, guild_id: str, user_id: str, needed: int = 0) -> tuple[Guild, Member]:
        """Raises unless the account is a member with these permission bits."""

    def channel(self, channel_id: str, user_id: str) -> tuple[Guild, Channel, Member]:
        """Raises unless the account can see the channel."""

    def of_user(self, user_id: str) -> list[Guild]:
        """An account's guilds, oldest first."""

    def member(self, guild_id: str, user_id: str) -> Member | None: ...

    def count_members(self, guild_id: str) -> int: ...

    def list_members(self, guild: Guild, after: str, limit: int) -> list[MemberObject]:
        """In order of ID, from above `after`."""

    def bans(self, guild_id: str, after: str, limit: int) -> dict[str, int]:
        """When each account was banned, in order of ID from above `after`."""

    def set_ban(self, guild_id: str, user_id: str, banned: bool) -> bool:
        """Keep an account from joining, or stop that. It removes nobody. True for a change."""

    def insert(self, guild: Guild, first: Callable[[], object] = ...) -> None:
        """Store a new guild, with its owner as a member. `first` joins the transaction."""

    def edit(self, guild_id: str, actor_id: str, change: Callable[[Guild, Member], Guild]) -> Guild:
        """Commit and announce a change. `change` checks the actor, and runs twice."""

    def with_owner(self, guild: Guild, user_id: str) -> Guild:
        """For a `change`: the guild with a member as its owner."""

    def delete(self, guild_id: str, actor_id: str | None) -> None: ...

    def add_member(self, guild_id: str, user_id: str, first: Callable[[], object] = ...) -> None:
        """Raises 403 if the account is banned. `first` joins the transaction of a new member."""

    def edit_member(
        self,
        guild_id: str,
        actor_id: str,
        user_id: str,
        change: Callable[[Guild, Member, Member | None], Member | None],
    ) -> None:
        """`change` is given the actor and the member, inside the transaction. None removes them."""

    def leave_to_others(self, guild_id: str, user_id: str) -> None:
        """Leave a guild. An owner's passes to the oldest account in it, or else goes."""

    def lock(self, guild_id: str, user_id: str) -> tuple[Guild, Member]:
        """In a transaction: a guild and a member as they are stored, and stay until it ends."""


class SiteGuilds(Protocol):
    """Guilds that no person owns, deletes or is handed. Their `owner_id` is `"0"`.

    Such a guild has no limit on members, and does not count toward an account's limit. Every
    session hears of it with `scope: "channel"`, and listing its members needs KICK_MEMBERS.
    Channels and roles are found by name, so each call can be repeated at every start, and by two
    nodes at once.
    """

    def put(self, guild_id: str, name: str) -> None:
        """Make or rename one. Take the ID from `node.new_id`, and store it first."""

    def delete(self, guild_id: str) -> None:
        """Remove one with its channels and members, if it is there."""

    def channels(self, guild_id: str) -> dict[str, str]:
        """Their IDs by name, oldest first."""

    def put_channel(
        self,
        guild_id: str,
        name: str,
        room_theme: str | None = None,
        *,
        lobby_ms: int | None = None,
        pause_ms: int | None = None,
    ) -> str:
        """Make or change the voice channel of this name, and return its ID.

        No table that is opened there waits in its lobby, or stays paused, for longer than these.
        """

    def delete_channel(self, guild_id: str, channel_id: str) -> None: ...

    def put_role(self, guild_id: str, name: str, permissions: int, position: int) -> str:
        """Make or change the role of this name, and return its ID."""

    def add_member(self, guild_id: str, user_id: str) -> None:
        """Raises 403 for an account that is banned."""

    def set_roles(self, guild_id: str, user_id: str, role_ids: Collection[str]) -> None:
        """Replace a member's roles. For anyone else this does nothing."""


class Invites(Protocol):
    """Those of the plugin `guilds`. Without it, each call raises 403."""

    def get(self, code: str) -> InviteObject:
        """Raises 404 unless it can still be used."""

    def accept(self, code: str, user_id: str) -> InviteObject: ...

    def made_by(self, user_id: str) -> Iterator[InviteObject]: ...

    def of_guild(self, guild_id: str) -> list[InviteObject]:
        """Those that can still be used, newest first."""

    def withdraw(self, code: str) -> None:
        """Make an invite unusable."""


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


class Dispatch(Protocol):
    def __call__(self, user_ids: Collection[str], name: str, data: Any) -> None:
        """Send one of your `dispatches` to every gateway session of these accounts.

        It reaches them on any node, and is buffered for Resume.
        """


class DispatchToViewers(Protocol):
    def __call__(self, channel_id: str, name: str, data: Any, but: Collection[str] = ()) -> None:
        """As `dispatch`, to the members who see a channel, at no cost for those who are offline."""


class Limits(Protocol):
    """Buckets of your own. One whose subject is an address is larger for `shared_addresses`."""

    def spend(self, *charges: tuple[Bucket, str]) -> object:
        """Charge each bucket for its subject: all, or with a 429 `ApiError` none."""

    def refund(self, *charges: tuple[Bucket, str]) -> None:
        """Undo `spend`, for a limit on wrong tries."""

    def scaled(self, limit: int, address: str = "") -> int:
        """A limit multiplied by `[limits] scale`, and by ten for one of `shared_addresses`."""


class Node(Protocol):
    id: str

    def alive(self) -> Collection[str]:
        """The IDs of the nodes that hold a lease."""

    def new_id(self) -> str:
        """A snowflake that no node has made before. Only a serving node or a command has them."""

    def uptime(self) -> int:
        """The time, less all of the store's downtime. Use it for what expires when unused."""


class Gather(Protocol):
    def __call__(self, hook: str, **arguments: Any) -> dict[str, Any]:
        """Call a hook from your `hook_specs`, and return the answers by plugin name.

        Other plugins' objects exist only after every `setup`, so call this later than your own.
        """


@dataclass(frozen=True)
class Host:
    """`plugins` names the enabled ones, and `schemas` has the kernel's and theirs by owner."""

    clock: Clock
    rng: Random
    """The random source, which a test seeds."""
    database: Database
    """The peewee database, SQLite or PostgreSQL, to pass to each query."""
    scratch: Scratch
    fanout: Fanout
    node: Node
    accounts: Accounts
    guilds: Guilds
    invites: Invites
    tables: Tables
    archive: Archive
    limits: Limits
    games: Mapping[str, Game[Any, Any]]
    """The enabled games, by kind."""
    describe_game: Callable[[str], Any]
    """An enabled kind's entry in `GET /v1/table-games/games`, for a response of your own."""
    plugins: Sequence[str]
    schemas: Mapping[str, Schema]
    embedded_file: Path
    """Where the data folder keeps the embedded store, whether or not that is in use."""
    config_dir: Path
    """The config file's folder, to which the paths in it are relative."""
    public_url: str
    """The config's, with no slash at the end."""
    has_public_url: bool
    """Whether the config gives `public_url`. Otherwise that is only where the server listens."""
    store_id: Callable[[], str]
    """The random ID of a serving node's store. Its backups have the same one."""
    ranked_switch: Callable[[], bool]
    """Whether ranked tables are on."""
    count_sockets: Callable[[], dict[str, int]]
    """This process's open sockets, by path."""
    asyncapi: Callable[[str], dict[str, Any]]
    """The AsyncAPI document of the socket at a path."""
    gather: Gather
    voice: Voice
    dispatch: Dispatch
    dispatch_to_viewers: DispatchToViewers
    service: Callable[[str], Any]
    """What a plugin's `services` offers under a name, or None. Ask after `setup`."""
    registration: bool | Literal["invite", "approval"]
    """The config's."""
    count_online: Callable[[], int]
    """The accounts that have a gateway socket to this process."""
    has_socket: Callable[[str], bool]
    """Whether an account is one of those."""
    site_guilds: SiteGuilds
    presence: Presence
    guests: Guests
    delete_account: Callable[[str], None]
    """Delete an account for good, with all that the kernel and the plugins hold of it."""
    config: Config
    """The kernel's own sections, such as `server` and `bots`."""
    served: Callable[[], Sequence[Served]]
    """Every route and socket. Ask after the start."""
    built_in: Sequence[str]
    """Those of the `plugins` that load whatever `enabled` lists."""
    simulated: bool
    """True on a test's fake clock, where nothing should start a process."""
    missed_plugins: Callable[[], Sequence[str]]
    """Those of the group `oyunhane.left_out` that have tables in the store, and are turned off."""
    entrance: Entrance
