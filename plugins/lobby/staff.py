"""Gives the site's staff the roles with which they moderate the halls."""

from contextlib import suppress

from oyunhane.kernel import ApiError, Host
from oyunhane.kernel.guilds import BAN_MEMBERS, KICK_MEMBERS, MOVE_MEMBERS
from oyunhane.plugins.lobby.halls import Halls
from oyunhane.plugins.lobby.models import StaffRow

MANAGE_MESSAGES = 1 << 13
PERMISSIONS = KICK_MEMBERS | BAN_MEMBERS | MANAGE_MESSAGES | MOVE_MEMBERS

# An admin's role is the higher, so that a moderator can act on no other staff.
POSITIONS = {"moderator": 1, "admin": 2}


def forget_staff(host: Host, user_id: str) -> None:
    StaffRow.delete().where(StaffRow.user_id == user_id).execute(host.database)


def sync_staff(host: Host, halls: Halls) -> None:
    """This is a job, because the command line appoints staff unannounced."""
    moderation, site, database = host.service("moderation"), host.site_guilds, host.database
    roles: dict[str, str] = moderation.roles() if moderation else {}
    known = set(StaffRow.select(StaffRow.user_id).scalars(database))
    for user_id in known - roles.keys():
        site.set_roles(halls.guild_id, user_id, [])
        forget_staff(host, user_id)
    for user_id, role in roles.items():
        if user_id not in known:
            StaffRow.insert(user_id=user_id).on_conflict_ignore().execute(database)
        role_id = site.put_role(halls.guild_id, role, PERMISSIONS, POSITIONS[role])
        with suppress(ApiError):  # They are banned from the halls, which other staff can lift.
            site.add_member(halls.guild_id, user_id)
            site.set_roles(halls.guild_id, user_id, [role_id])
