"""Roles. All need MANAGE_ROLES and a higher top role, and nobody grants what they lack."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from oyunhane.kernel import (
    Host,
    Snowflake,
    User,
    given,
    invalid,
    route,
)
from oyunhane.kernel.guilds import (
    LIMIT_REACHED,
    MANAGE_ROLES,
    UNKNOWN_MEMBER,
    UNKNOWN_ROLE,
    Guild,
    Member,
    Role,
    RoleObject,
)
from oyunhane.plugins.guilds.limits import (
    edit_within_limits,
)
from oyunhane.plugins.guilds.wire import (
    EDIT,
    GUILD,
    GUILD_ERRORS,
    READ,
    REWRITES,
    Mask,
    Name,
    NamedBody,
)

ROLE = GUILD + "/roles/{role_id}"
MEMBER_ROLE = GUILD + "/members/{user_id}/roles/{role_id}"
ROLE_ERRORS = (*GUILD_ERRORS, UNKNOWN_ROLE)

Position = Annotated[int, Meta(ge=1, le=10_000)]


class NewRole(NamedBody):
    name: Name = "new role"
    permissions: Mask = "0"
    position: Position = 1


class RoleEdit(NamedBody):
    name: Name | UnsetType = UNSET
    permissions: Mask | UnsetType = UNSET
    position: Position | UnsetType = UNSET


class RoleRoutes:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._guilds, self._node = host.guilds, host.node

    @route("GET", GUILD + "/roles", READ, errors=GUILD_ERRORS)
    def list_roles(self, user: User, guild_id: Snowflake) -> list[RoleObject]:
        """The roles, lowest first. Of two at one position, the older is higher."""
        return RoleObject.all_of(self._guilds.guild(guild_id, user.id)[0])

    @route("POST", GUILD + "/roles", EDIT, errors=[*GUILD_ERRORS, LIMIT_REACHED], quota=REWRITES)
    def create_role(self, user: User, guild_id: Snowflake, body: NewRole) -> RoleObject:
        """Add a role, by default just above everyone."""
        role = Role(self._node.new_id(), body.name, int(body.permissions), body.position)

        def change(guild: Guild, actor: Member) -> Guild:
            guild.checked(actor, MANAGE_ROLES | role.permissions).require_above(actor, role)
            return guild.with_role(role)

        edit_within_limits(self._host, guild_id, user.id, change)
        return RoleObject.of(role)

    @route("PATCH", ROLE, EDIT, errors=ROLE_ERRORS, quota=REWRITES)
    def edit_role(
        self, user: User, guild_id: Snowflake, role_id: Snowflake, body: RoleEdit
    ) -> RoleObject:
        """Change a role. Of the everyone role, only the permissions can change."""
        changes = given(body)
        if role_id == guild_id:
            changes = {name: value for name, value in changes.items() if name == "permissions"}
        if "permissions" in changes:
            changes["permissions"] = int(changes["permissions"])

        def change(guild: Guild, actor: Member) -> Guild:
            old = _managed(guild, actor, role_id)
            new = replace(old, **changes)
            guild.checked(actor, new.permissions & ~old.permissions).require_above(actor, new)
            return guild.with_role(new)

        return RoleObject.of(self._guilds.edit(guild_id, user.id, change).roles[role_id])

    @route("DELETE", ROLE, EDIT, errors=ROLE_ERRORS, quota=REWRITES)
    def delete_role(self, user: User, guild_id: Snowflake, role_id: Snowflake) -> None:
        """Delete a role."""
        _refuse_everyone(guild_id, role_id)
        self._guilds.edit(
            guild_id, user.id, lambda g, actor: g.without_role(_managed(g, actor, role_id).id)
        )

    @route("PUT", MEMBER_ROLE, EDIT, errors=[*ROLE_ERRORS, UNKNOWN_MEMBER])
    def give_role(
        self, user: User, guild_id: Snowflake, user_id: Snowflake, role_id: Snowflake
    ) -> None:
        """Give a member a role."""
        self._assign(user, guild_id, user_id, role_id, held=True)

    @route("DELETE", MEMBER_ROLE, EDIT, errors=[*ROLE_ERRORS, UNKNOWN_MEMBER])
    def take_role(
        self, user: User, guild_id: Snowflake, user_id: Snowflake, role_id: Snowflake
    ) -> None:
        """Take a role from a member."""
        self._assign(user, guild_id, user_id, role_id, held=False)

    def _assign(self, user: User, guild_id: str, user_id: str, role_id: str, *, held: bool) -> None:
        _refuse_everyone(guild_id, role_id)

        def change(guild: Guild, actor: Member, member: Member | None) -> Member:
            role = _managed(guild, actor, role_id)
            guild.checked(actor, role.permissions if held else 0)
            if member is None:
                raise UNKNOWN_MEMBER()
            had = set(guild.roles_of(member))
            roles = had | {role_id} if held else had - {role_id}
            return member if roles == had else replace(member, roles=tuple(sorted(roles)))

        self._guilds.edit_member(guild_id, user.id, user_id, change)


def _managed(guild: Guild, actor: Member, role_id: str) -> Role:
    role = guild.checked(actor, MANAGE_ROLES).role(role_id)
    guild.require_above(actor, role)
    return role


def _refuse_everyone(guild_id: str, role_id: str) -> None:
    if role_id == guild_id:
        raise invalid("role_id", "Every member always has the everyone role")
