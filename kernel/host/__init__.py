"""The services that a plugin is given. docs/reference.md is generated from this package."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Protocol

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.config import Config
from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.host.accounts import Accounts, Entrance, Guests, Presence
from oyunhane.kernel.host.guilds import Guilds, Invites, SiteGuilds
from oyunhane.kernel.host.tables import Archive, Tables, Voice
from oyunhane.kernel.store.protocols import Fanout, Schema, Scratch
from oyunhane.kernel.wire.declarations import Bucket, Served

if TYPE_CHECKING:
    from peewee import Database


class Dispatch(Protocol):
    def __call__(self, user_ids: Collection[str], name: str, data: Any) -> None:
        """Send one of your `dispatches` to every gateway session of these accounts.

        It reaches them on any node, and is buffered for Resume.
        """


class DispatchToViewers(Protocol):
    def __call__(self, channel_id: str, name: str, data: Any, but: Collection[str] = ()) -> None:
        """Send one of your `dispatches` to all who see a channel. Those offline cost nothing."""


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
