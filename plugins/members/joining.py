"""Making one account of a guest and the member whom they turn out to be."""

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel import (
    ADMIN,
    UNKNOWN_USER,
    ErrorCode,
    Host,
    PartialUser,
    Snowflake,
    User,
    route,
)
from oyunhane.plugins.members.audit import audit
from oyunhane.plugins.members.models import ImportedRow
from oyunhane.plugins.members.part import Part

ACCOUNT_JOINED = "ACCOUNT_JOINED"
CANNOT_JOIN = ErrorCode(409, "CANNOT_JOIN_ACCOUNTS", "These two accounts cannot be joined.")
REASONS = {
    "join_not_guest": "That account is no guest: it has an email or a password, or was imported.",
    "join_not_member": "This account is a guest too.",
    "join_both_played": "Both accounts have games.",
    "join_at_table": "One of them is at a table. Try again when the game is over.",
    "join_staff": "One of them is on the staff, or is suspended or muted. End that first.",
    "join_would_lose": "The account that would go has its own way to sign in, such as a passkey.",
}


class Joining(Struct):
    guest_id: Snowflake


class Joins(Part):
    """A game's record names its players' IDs for good, so the account that has games stays."""

    def __init__(self, host: Host) -> None:
        self._host = host

    @route(
        "POST",
        "/v1/admin/users/{user_id}/join",
        ADMIN,
        credential="admin",
        role="admin",
        errors=[UNKNOWN_USER, CANNOT_JOIN],
    )
    def join_guest(self, user: User | None, user_id: Snowflake, body: Joining) -> PartialUser:
        """Make one account of this member and a guest, and return it. Only one may have games."""
        host = self._host
        member, guest = host.accounts.get(user_id), host.accounts.get(body.guest_id)
        if member is None or guest is None:
            raise UNKNOWN_USER()
        kept, gone = (guest, member) if self._has_games(guest) else (member, guest)
        if reason := self._objection(member, guest, gone):
            raise CANNOT_JOIN(REASONS[reason], reason=reason)
        self._pass_rooms(gone, kept)
        host.gather("accounts_joining", kept_id=kept.id, gone_id=gone.id)

        def as_member(stored: User) -> User:
            """This is in the transaction that moves the tokens."""
            listed = ImportedRow.update(user_id=kept.id).where(ImportedRow.user_id == member.id)
            host.database.execute(listed)
            audit(host, user, "guest_joined", kept.id, member_id=member.id, guest_id=guest.id)
            return replace(
                member,
                id=stored.id,
                created_at=stored.created_at,
                date_of_birth=member.date_of_birth or guest.date_of_birth,
                account_limited=member.account_limited or guest.account_limited,
                settings=guest.settings | member.settings,
                credentials_version=stored.credentials_version,
                engine=stored.engine,
            )

        joined = host.accounts.absorb(kept.id, gone.id, as_member).partial()
        host.dispatch([kept.id, gone.id], ACCOUNT_JOINED, joined)
        host.accounts.disconnect(gone.id)
        host.delete_account(gone.id)
        return joined

    def _objection(self, member: User, guest: User, gone: User) -> str | None:
        host, both = self._host, (member, guest)
        if not self._is_guest(guest):
            return "join_not_guest"
        if self._is_guest(member):
            return "join_not_member"
        if self._has_games(gone):
            return "join_both_played"
        if any(host.voice.table_of(each.id) for each in both):
            return "join_at_table"
        # A member who stays keeps their own role and sanctions. No other may be lost or passed on.
        if self._has_standing(guest) or self._has_standing(gone):
            return "join_staff"
        if any(list(ways) for ways in host.gather("ways_in", user=gone).values()):
            return "join_would_lose"
        return None

    def _is_guest(self, user: User) -> bool:
        listed = ImportedRow.select().where(ImportedRow.user_id == user.id)
        has_password = self._host.accounts.has_password(user.id)
        return not (user.email or has_password or listed.exists(self._host.database))

    def _has_games(self, user: User) -> bool:
        return bool(self._host.archive.of_player(user.id, None, 1))

    def _has_standing(self, user: User) -> bool:
        moderation = self._host.service("moderation")
        if moderation is None:
            return False
        standing = moderation.standing(user.id)
        return bool(standing.role or standing.mute or moderation.suspension(user.id))

    def _pass_rooms(self, gone: User, kept: User) -> None:
        """Or those that it owns would be deleted with it. Its bans pass on too."""
        guilds = self._host.guilds
        for guild_id in guilds.bans_of(gone.id):
            guilds.set_ban(guild_id, kept.id, True)
        banned = guilds.bans_of(kept.id)
        for guild in guilds.of_user(gone.id):
            if guild.id in banned:
                guilds.leave_to_others(guild.id, gone.id)
            else:
                guilds.add_member(guild.id, kept.id)
                if guild.owner_id == gone.id:
                    guilds.hand_over(guild.id, kept.id)
