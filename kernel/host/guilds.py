"""Guilds and invites, as the host offers them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from oyunhane.kernel.guilds import (
        Channel,
        Guild,
        GuildObject,
        InviteObject,
        Member,
        MemberObject,
    )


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
