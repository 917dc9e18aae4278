"""Every hook. docs/reference.md is generated from this file, by bin/reference.

A plugin implements them on its entry point's module, or on the object that its `setup` returns. The
hooks up to `setup` are called before that object exists.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from contextlib import AbstractContextManager as Opened

    from click import Command
    from msgspec import Struct

    from oyunhane.kernel import (
        Addresses,
        Clock,
        Consumer,
        Game,
        GameRecord,
        Host,
        Job,
        Relay,
        Schema,
        Snapshot,
        Storage,
        StoredTables,
        Table,
        Theme,
        User,
        Venue,
        WayIn,
    )
    from oyunhane.kernel.guilds import InviteObject

hookspec = pluggy.HookspecMarker("oyunhane")
hookimpl = pluggy.HookimplMarker("oyunhane")


class Questions:
    """Hooks whose answers, or refusals, the kernel acts on.

    Those up to `setup` go on the plugin's module. The others go there or on the object that `setup`
    returns. To refuse in a `check_` hook, raise an `ApiError`: every plugin's refusal counts.
    """

    @hookspec
    def hook_specs(self) -> type | None:
        """A class of `hookspec` methods: hooks of this plugin's own, for others to implement.

        Call them with `host.gather`. Others mark theirs `hookimpl(optionalhook=True)`, so that they
        also load without your plugin.
        """

    @hookspec
    def games(self) -> Iterable[type[Game[Any, Any]]] | None:
        """The Game classes that this plugin provides. A game plugin's name is its kind."""

    @hookspec
    def settings_type(self) -> type[Struct] | None:
        """The struct for `[plugins.NAME]`. By default it is the game's `settings_type`.

        In its `__post_init__`, `check_secret` refuses a secret that could be guessed.
        """

    @hookspec
    def user_settings_type(self) -> type[Struct] | None:
        """A struct of fields to add to each account's settings, all with defaults."""

    @hookspec
    def schema(self) -> Schema | None:
        """This plugin's database tables, and their migrations."""

    @hookspec
    def storage(self, settings: Any, clock: Clock) -> Storage | None:
        """A database, fan-out and scratch, in place of the embedded ones.

        They raise `Unavailable` for a 503. If the fan-out extends `AddressedFanout`, a node gets
        only the tables and channels that concern it.
        """

    @hookspec
    def storage_notes(self, storage: Storage, settings: Any) -> Iterable[str] | None:
        """What is unsafe about the storage in use, as lines for `check` and for the log."""

    @hookspec(firstresult=True)
    def copy_store(self, storage: Storage, stem: Path) -> Path | None:
        """Your storage is about to be migrated. Copy its database to `stem` with your suffix.

        Return the file that you wrote.
        """

    @hookspec
    def room_themes(self, settings: Any) -> Mapping[str, Theme] | None:
        """Room themes by name. One of the same name in the config replaces it."""

    @hookspec
    def commands(self, host: Opened[Host], settings: Any) -> Iterable[Command] | None:
        """Commands for `oyunhane`, made with click.

        `with host as opened:` gives a `Host` on the store, and starts no server.
        """

    @hookspec
    def bot_engines(self, host: Host) -> Mapping[str, Sequence[str]] | None:
        """An engine's command for each kind of game that should offer the levels that need one."""

    @hookspec
    def setup(self, host: Host, settings: Any) -> object:
        """Build the object that holds this plugin's state and has its other hooks.

        This also runs for `oyunhane check`, so start no work here: use `jobs` or `started`. Raise
        `StartError` to stop the start with one line for the operator.
        """

    @hookspec
    def routes(self) -> Iterable[object] | None:
        """Objects whose methods are declared with `route`, `socket` or `op`."""

    @hookspec
    def dispatches(self) -> Mapping[str, Any] | None:
        """The names of the dispatches that this plugin sends, each with the type of its data."""

    @hookspec
    def venues(self) -> Iterable[Venue] | None:
        """Venues in which this plugin opens tables."""

    @hookspec
    def jobs(self) -> Iterable[Job] | None:
        """Work to repeat."""

    @hookspec
    def consumers(self) -> Iterable[Consumer] | None:
        """What must act once on each finished game."""

    @hookspec(firstresult=True)
    def relay(
        self, stored: StoredTables, venues: Mapping[str, Venue], addresses: Addresses
    ) -> Relay | None:
        """How tables reach the other nodes. This is asked only if the storage is shared."""

    @hookspec(firstresult=True)
    def bot_move(
        self, snapshot: Snapshot, wake: Callable[[], object]
    ) -> Mapping[str, Any] | int | None:
        """A bot is on turn. Return its action as JSON data, or None to leave it to the kernel.

        While you search, return the time until which to wait. `wake` has this asked again sooner.
        """

    @hookspec
    def services(self) -> Mapping[str, object] | None:
        """Objects that other plugins find with `host.service`, each under the name of its API.

        Name each for that API, and not for your plugin.
        """

    @hookspec
    def export_account(self, user: User) -> Any:
        """All that this plugin holds of an account, with no secret and nothing of anyone else's.

        Return JSON data. In place of a long list, as the answer or within its dicts, give a
        generator that reads a page at a time.
        """

    @hookspec
    def ways_in(self, user: User) -> Iterable[WayIn] | None:
        """The lasting proofs that this plugin holds, with which the account can sign in.

        The account page lists and removes them, a reset of the password removes them all, and a
        guest who has one is kept. This can run inside a transaction.
        """

    @hookspec
    def keeps_guest(self, user: User) -> bool | None:
        """True if this guest has something to lose, so that `guest_days` must not delete them."""

    @hookspec
    def check_registration(self, address: str, invite: InviteObject | None) -> None:
        """Raise to refuse a new account."""

    @hookspec
    def registering(self, user: User, invite: InviteObject | None) -> None:
        """A newcomer's account is being stored. This is in its transaction, so only use the
        database. Raise to refuse it.
        """

    @hookspec
    def check_date_of_birth(self, date_of_birth: date) -> None:
        """Raise to refuse it for a new account, or as a change by its owner or an admin."""

    @hookspec
    def check_access(self, user: User, action: str) -> None:
        """Raise to refuse a sign-in, a request with a token, or a gateway op other than 1 and 3.

        `action` is like `sign-in`, `GET /v1/users/{user_id}/profile` or `op 40`. It is `invite`
        when this account's invite is about to bring a new one to a site that is not open. A 403 at
        Identify or Resume closes the socket with 4004. This is on the move's path, so answer from
        memory.
        """

    @hookspec
    def check_seat(
        self, user: User, channel_id: str, kind: str, ranked: bool, table: Table | None
    ) -> None:
        """Raise to refuse a position at a voice table. There is no `table` while it is opened."""

    @hookspec
    def vouch(self, user: User, role: str, action: str, path: Mapping[str, str]) -> bool | None:
        """True lets this account use an admin route that asks for `role`. Raise to refuse it.

        `path` has the path's parameters.
        """

    @hookspec
    def vouch_key(self, key: str, action: str) -> bool | None:
        """True lets a key of your own, after `Admin` or `Bearer`, use this admin route."""

    @hookspec
    def profile(self, user: User) -> dict[str, Any] | None:
        """Fields to add to an account's public profile."""

    @hookspec
    def check_ranked_seat(self, user: User) -> bool | None:
        """Raise to refuse a ranked seat. Unless some plugin returns True, ranked tables are off.

        Refuse with `NOT_ELIGIBLE(reason=...)`. Every plugin is asked.
        """

    @hookspec
    def check_slot_removal(self, actor_id: str, tables: Sequence[Table]) -> None:
        """Raise to refuse a change or deletion of a channel that would take these tables' slots."""


class Listeners:
    """Hooks that report what has happened. If one raises, that is logged and nothing else fails."""

    @hookspec
    def ready_fields(self, user: User) -> dict[str, Any] | None:
        """A gateway session is starting. Return fields for its READY, under a key of your own."""

    @hookspec
    def started(self) -> None:
        """This node is about to serve, and can make IDs."""

    @hookspec
    def socket_changed(self, user_id: str) -> None:
        """An account's first gateway socket to this node has just come, or its last has gone.

        This runs just after the change, so ask `host.has_socket` how things stand.
        """

    @hookspec
    def presence_changed(self, id_: str, online: bool) -> None:
        """An ID's first socket to any node came, or its last went. A lost node reports none."""

    @hookspec
    def presence_repaired(self, ids: Sequence[str]) -> None:
        """Scratch may have been wrong about these IDs, and this node has written them again."""

    @hookspec
    def voice_changed(self, user_id: str, channel_id: str, connected: bool) -> None:
        """An account joined a voice channel, or its last connection left.

        This is called once, on one node.
        """

    @hookspec
    def table_changed(self, guild_id: str, channel_id: str, slot: str, table: Table) -> None:
        """A voice table opened, or its players or status changed. An ordinary move is no change.

        This is called once, on one node, and before clients hear. Leave anything slow, and any
        change of a table, to `clock.call_at`.
        """

    @hookspec
    def start_notes(self) -> Iterable[str] | None:
        """This node has started to serve. Return lines for its log."""

    @hookspec
    def registered(self, user: User) -> None:
        """A newcomer has registered, by any way in."""

    @hookspec
    def signed_in(self, user: User, address: str) -> None:
        """An account registered, logged in or started a gateway session."""

    @hookspec
    def admin_route_used(
        self, plugin: str, user: User | None, action: str, path: Mapping[str, str], body: Any
    ) -> None:
        """An admin route of this plugin, or of `kernel`, succeeded. No `user` means the key."""

    @hookspec
    def slots_removed(self, actor_id: str, tables: Sequence[Table]) -> None:
        """These open tables lost their slot, channel or guild. The kernel has yet to end them."""

    @hookspec
    def player_removed(self, actor_id: str, user_id: str, table: Table) -> None:
        """A moderator is putting a player of an open table out of its channel."""

    @hookspec
    def membership_changed(self, guild_id: str, user_id: str) -> None:
        """An account joined a guild, or is no longer in it. Deleting a guild does not call this."""

    @hookspec
    def member_moderated(self, actor_id: str, guild_id: str, user_id: str, action: str) -> None:
        """An account was `kicked`, `banned`, `unbanned`, `moved` or `disconnected` in a guild.

        A plugin reports its own moderation through `host.gather`, with an `action` of its own.
        """

    @hookspec
    def channels_deleted(
        self, actor_id: str | None, guild_id: str, channel_ids: Sequence[str], with_guild: bool
    ) -> None:
        """These channels are gone.

        There is no `actor_id` if the site deleted them, or their guild went with its owner's
        account.
        """

    @hookspec
    def move_played(self, table: Table, seconds: float) -> None:
        """A move was committed and dispatched, in this many seconds. This is on the move's path."""

    @hookspec
    def turn_began(self, table: Table) -> None:
        """It has become the turn of `table.on_turn`. Further actions of that turn do not count.

        This is called once, on one node, after clients hear. It is on the move's path.
        """

    @hookspec
    def game_finished(self, record: GameRecord) -> None:
        """A game's record was committed. A crash can skip this call, but never the record.

        To act on every game exactly once, use `consumers`.
        """

    @hookspec
    def timer_fired(self, late_seconds: float) -> None:
        """A table's timer ran, this long after it should have."""

    @hookspec
    def loop_sampled(self, lag_seconds: float) -> None:
        """The event loop took this long to get to work that was ready. Called 20 times a second."""

    @hookspec
    def plugin_failed(self, name: str) -> None:
        """This plugin's game, route, hook or job raised, and the kernel logged it."""

    @hookspec
    def account_changed(self, user: User) -> None:
        """An account or its settings changed."""

    @hookspec
    def email_changed(self, user: User) -> None:
        """An account registered with an email, or took another one."""

    @hookspec
    def account_deleted(self, user_id: str, by_owner: bool) -> None:
        """Forget this account. This is called again until it has once returned without raising.

        That holds after a crash too. A plugin that was turned off hears of it when it is next
        enabled.
        """
