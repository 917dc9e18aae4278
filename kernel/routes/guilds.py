"""Guilds, their members and their bans."""

from typing import Annotated

import peewee
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from oyunhane.kernel.accounts.service import UNKNOWN_USER, Accounts
from oyunhane.kernel.accounts.user import PartialUser, User
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.decoding import Snowflake, given
from oyunhane.kernel.errors import ErrorCode
from oyunhane.kernel.guilds.guild import (
    BAN_MEMBERS,
    KICK_MEMBERS,
    MANAGE_GUILD,
    MISSING_PERMISSIONS,
    UNKNOWN_MEMBER,
    Guild,
    Member,
    existing,
)
from oyunhane.kernel.guilds.limits import LIMIT_REACHED, MAX_BANS_PER_GUILD, check_limit
from oyunhane.kernel.guilds.objects import (
    GuildObject,
    MemberObject,
    Name,
    NamedBody,
)
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.routes.paths import GUILD, GUILD_ERRORS
from oyunhane.kernel.store.models import BanRow
from oyunhane.kernel.timestamps import timestamp
from oyunhane.kernel.wire.declarations import Bucket, route

OWNER_CANNOT_LEAVE = ErrorCode(
    400, "OWNER_CANNOT_LEAVE", "Hand the guild over first, or delete it."
)

CREATE = Bucket("guild:create", 10, 60)
LIST = Bucket("guild:list", 40, 10)
READ = Bucket("guild:read::guild_id", 100, 10)
EDIT = Bucket("guild:update::guild_id", 60, 10)
# Each of these rewrites a guild, and goes to all of its members.
REWRITES = Bucket("guild:rewrites", 1_000, 1_000)


class NewGuild(NamedBody):
    name: Name


class GuildEdit(NamedBody):
    name: Name | UnsetType = UNSET
    owner_id: Snowflake | UnsetType = UNSET


class Page(Struct):
    """In order of account ID."""

    after: Snowflake = "0"
    limit: Annotated[int, Meta(ge=1, le=1000)] = 1000

    def __post_init__(self) -> None:
        # IDs are compared as text, and those of accounts have 19 digits.
        self.after = f"{min(int(self.after), 10**19 - 1):019}"


class BanObject(Struct):
    user: PartialUser
    banned_at: str


class GuildRoutes:
    def __init__(
        self,
        guilds: Guilds,
        accounts: Accounts,
        database: peewee.Database,
        hooks: Hooks,
        clock: Clock,
    ) -> None:
        self._moderated = hooks.hook.member_moderated
        self._guilds = guilds
        self._accounts = accounts
        self._database = database
        self._clock = clock

    @route("POST", "/v1/guilds", CREATE, errors=[LIMIT_REACHED])
    def create_guild(self, user: User, body: NewGuild) -> GuildObject:
        """Create a guild with one voice channel."""
        return GuildObject.of(self._guilds.create(body.name, user.id))

    @route("GET", GUILD, READ, errors=GUILD_ERRORS)
    def get_guild(self, user: User, guild_id: Snowflake) -> GuildObject:
        """A guild of which the caller is a member."""
        return GuildObject.of(self._guilds.guild(guild_id, user.id)[0])

    @route("PATCH", GUILD, EDIT, errors=[*GUILD_ERRORS, UNKNOWN_MEMBER], quota=REWRITES)
    def edit_guild(self, user: User, guild_id: Snowflake, body: GuildEdit) -> GuildObject:
        """Rename a guild, which needs MANAGE_GUILD. Its owner can also hand it to a member."""

        def change(guild: Guild, actor: Member) -> Guild:
            guild.checked(actor, MANAGE_GUILD)
            if body.owner_id and body.owner_id != guild.owner_id:
                if guild.owner_id != user.id:
                    raise MISSING_PERMISSIONS("Only the owner can hand a guild over.")
                guild = self._guilds.with_owner(guild, body.owner_id)
            return replace(guild, **given(body))

        return GuildObject.of(self._guilds.edit(guild_id, user.id, change))

    @route("POST", GUILD + "/delete", EDIT, errors=GUILD_ERRORS)
    def delete_guild(self, user: User, guild_id: Snowflake) -> None:
        """Delete a guild. Only its owner can."""
        if self._guilds.get(guild_id).owner_id != user.id:
            raise MISSING_PERMISSIONS("Only the owner can delete a guild.")
        self._guilds.delete(guild_id, user.id)

    @route("GET", "/v1/users/@me/guilds", LIST)
    def list_guilds(self, user: User) -> list[GuildObject]:
        """The caller's guilds."""
        return [GuildObject.of(guild) for guild in self._guilds.of_user(user.id)]

    @route(
        "DELETE",
        "/v1/users/@me/guilds/{guild_id}",
        EDIT,
        errors=[*GUILD_ERRORS, OWNER_CANNOT_LEAVE],
    )
    def leave_guild(self, user: User, guild_id: Snowflake) -> None:
        """Leave a guild."""

        def leave(guild: Guild, *_: object) -> None:
            if guild.owner_id == user.id:
                raise OWNER_CANNOT_LEAVE()

        self._guilds.edit_member(guild_id, user.id, user.id, leave)

    @route("GET", GUILD + "/members", LIST, errors=GUILD_ERRORS)
    def list_members(self, user: User, guild_id: Snowflake, query: Page) -> list[MemberObject]:
        """A page of members. In a guild that the site owns, this needs KICK_MEMBERS."""
        needed = KICK_MEMBERS if self._guilds.get(guild_id).site_owned else 0
        guild, _ = self._guilds.guild(guild_id, user.id, needed)
        page = self._guilds.memberships.ids(guild_id, query.after, query.limit)
        return list(self._guilds.memberships.objects(guild, page).values())

    @route("DELETE", GUILD + "/members/{user_id}", EDIT, errors=[*GUILD_ERRORS, UNKNOWN_MEMBER])
    def kick_member(self, user: User, guild_id: Snowflake, user_id: Snowflake) -> None:
        """Remove a member. Needs KICK_MEMBERS and a higher top role."""

        def kick(guild: Guild, actor: Member, member: Member | None) -> None:
            guild.checked(actor, KICK_MEMBERS).require_over(actor, existing(member))

        self._guilds.edit_member(guild_id, user.id, user_id, kick)
        self._moderated(actor_id=user.id, guild_id=guild_id, user_id=user_id, action="kicked")

    @route("GET", GUILD + "/bans", LIST, errors=GUILD_ERRORS)
    def list_bans(self, user: User, guild_id: Snowflake, query: Page) -> list[BanObject]:
        """A page of bans. Needs BAN_MEMBERS."""
        self._guilds.guild(guild_id, user.id, BAN_MEMBERS)
        rows = BanRow.select(BanRow.user_id, BanRow.banned_at).order_by(BanRow.user_id)
        rows = rows.where(BanRow.guild_id == guild_id, BanRow.user_id > query.after)
        since = dict(rows.limit(query.limit).tuples().execute(self._database))
        banned = self._accounts.get_many(since).values()
        return [BanObject(each.partial(), timestamp(since[each.id])) for each in banned]

    @route(
        "PUT", GUILD + "/bans/{user_id}", EDIT, errors=[*GUILD_ERRORS, UNKNOWN_USER, LIMIT_REACHED]
    )
    def ban(self, user: User, guild_id: Snowflake, user_id: Snowflake) -> None:
        """Remove an account and keep it out. Needs BAN_MEMBERS and a higher top role."""
        is_new = False

        def ban(guild: Guild, actor: Member, member: Member | None) -> None:
            nonlocal is_new
            guild.checked(actor, BAN_MEMBERS).require_over(actor, member)
            if self._accounts.get(user_id) is None:
                raise UNKNOWN_USER()
            row = BanRow.insert(guild_id=guild_id, user_id=user_id, banned_at=self._clock.now())
            is_new = self._database.execute(row.on_conflict_ignore()).rowcount > 0
            if is_new and not guild.site_owned:
                count = BanRow.select().where(BanRow.guild_id == guild_id).count(self._database)
                check_limit(count, MAX_BANS_PER_GUILD, "bans in a guild")

        self._guilds.edit_member(guild_id, user.id, user_id, ban)
        if is_new:
            self._moderated(actor_id=user.id, guild_id=guild_id, user_id=user_id, action="banned")

    @route("DELETE", GUILD + "/bans/{user_id}", EDIT, errors=GUILD_ERRORS)
    def unban(self, user: User, guild_id: Snowflake, user_id: Snowflake) -> None:
        """Lift a ban. Needs BAN_MEMBERS."""
        self._guilds.guild(guild_id, user.id, BAN_MEMBERS)
        ban = BanRow.guild_id == guild_id, BanRow.user_id == user_id
        if BanRow.delete().where(*ban).execute(self._database):
            self._moderated(actor_id=user.id, guild_id=guild_id, user_id=user_id, action="unbanned")
