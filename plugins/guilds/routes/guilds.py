"""Guilds, their members and their bans."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from oyunhane.kernel import (
    UNKNOWN_USER,
    Bucket,
    ErrorCode,
    Host,
    PartialUser,
    Snowflake,
    User,
    given,
    route,
    timestamp,
)
from oyunhane.kernel.guilds import (
    BAN_MEMBERS,
    KICK_MEMBERS,
    LIMIT_REACHED,
    MANAGE_GUILD,
    MISSING_PERMISSIONS,
    UNKNOWN_MEMBER,
    VOICE,
    Channel,
    Guild,
    GuildObject,
    Member,
    MemberObject,
)
from oyunhane.plugins.guilds.invites import Invites
from oyunhane.plugins.guilds.limits import (
    MAX_BANS_PER_GUILD,
    check_joining,
    check_limit,
)
from oyunhane.plugins.guilds.wire import (
    EDIT,
    GUILD,
    GUILD_ERRORS,
    READ,
    REWRITES,
    Name,
    NamedBody,
)

OWNER_CANNOT_LEAVE = ErrorCode(
    400, "OWNER_CANNOT_LEAVE", "Hand the guild over first, or delete it."
)

CREATE = Bucket("guild:create", 10, 60)
LIST = Bucket("guild:list", 40, 10)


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
    def __init__(self, host: Host, invites: Invites) -> None:
        self._host = host
        self._guilds, self._accounts = host.guilds, host.accounts
        self._invites = invites

    @route("POST", "/v1/guilds", CREATE, errors=[LIMIT_REACHED])
    def create_guild(self, user: User, body: NewGuild) -> GuildObject:
        """Create a guild with one voice channel."""
        new_id = self._host.node.new_id
        guild = Guild.blank(new_id(), body.name, user.id).with_channel(
            Channel(new_id(), "General", VOICE)
        )
        self._guilds.insert(guild, lambda: check_joining(self._host, guild, user.id))
        return GuildObject.of(guild)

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
        if self._guilds.guild(guild_id, user.id)[0].owner_id != user.id:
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
            self._invites.withdraw_with(guild, user.id, put_out=False)

        self._guilds.edit_member(guild_id, user.id, user.id, leave)

    @route("GET", GUILD + "/members", LIST, errors=GUILD_ERRORS)
    def list_members(self, user: User, guild_id: Snowflake, query: Page) -> list[MemberObject]:
        """A page of members. In a guild that the site owns, this needs KICK_MEMBERS."""
        guild, member = self._guilds.guild(guild_id, user.id)
        guild.checked(member, KICK_MEMBERS if guild.site_owned else 0)
        return self._guilds.list_members(guild, query.after, query.limit)

    @route("DELETE", GUILD + "/members/{user_id}", EDIT, errors=[*GUILD_ERRORS, UNKNOWN_MEMBER])
    def kick_member(self, user: User, guild_id: Snowflake, user_id: Snowflake) -> None:
        """Remove a member. Needs KICK_MEMBERS and a higher top role."""

        def kick(guild: Guild, actor: Member, member: Member | None) -> None:
            guild.checked(actor, KICK_MEMBERS).require_over(actor, member)
            if member is None:
                raise UNKNOWN_MEMBER()
            self._invites.withdraw_with(guild, user_id, put_out=True)

        self._guilds.edit_member(guild_id, user.id, user_id, kick)
        self._report(user, guild_id, user_id, "kicked")

    @route("GET", GUILD + "/bans", LIST, errors=GUILD_ERRORS)
    def list_bans(self, user: User, guild_id: Snowflake, query: Page) -> list[BanObject]:
        """A page of bans. Needs BAN_MEMBERS."""
        self._guilds.guild(guild_id, user.id, BAN_MEMBERS)
        since = self._guilds.bans(guild_id, query.after, query.limit)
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
            is_new = self._guilds.set_ban(guild_id, user_id, True)
            if is_new and not guild.site_owned:
                bans = self._guilds.bans(guild_id, "", MAX_BANS_PER_GUILD + 1)
                check_limit(len(bans), MAX_BANS_PER_GUILD, "bans in a guild")
            if is_new:
                self._invites.withdraw_with(guild, user_id, put_out=True)

        self._guilds.edit_member(guild_id, user.id, user_id, ban)
        if is_new:
            self._report(user, guild_id, user_id, "banned")

    @route("DELETE", GUILD + "/bans/{user_id}", EDIT, errors=GUILD_ERRORS)
    def unban(self, user: User, guild_id: Snowflake, user_id: Snowflake) -> None:
        """Lift a ban. Needs BAN_MEMBERS."""
        self._guilds.guild(guild_id, user.id, BAN_MEMBERS)
        if self._guilds.set_ban(guild_id, user_id, False):
            self._report(user, guild_id, user_id, "unbanned")

    def _report(self, actor: User, guild_id: str, user_id: str, action: str) -> None:
        about = {"actor_id": actor.id, "guild_id": guild_id, "user_id": user_id}
        self._host.gather("member_moderated", **about, action=action)
