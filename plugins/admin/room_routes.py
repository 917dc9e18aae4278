"""Rooms, their invites and their tables."""

from typing import Annotated

from msgspec import Struct

from oyunhane.kernel import (
    ADMIN,
    ErrorCode,
    Host,
    PartialUser,
    Result,
    Snowflake,
    User,
    matching,
    route,
)
from oyunhane.kernel.guilds import UNKNOWN_GUILD, UNKNOWN_INVITE, UNKNOWN_MEMBER
from oyunhane.plugins.admin.audit import Audit
from oyunhane.plugins.admin.staff import STAFF_ERRORS, Staff
from oyunhane.plugins.admin.wire import SearchQuery, partial_users

NO_OPEN_TABLE = ErrorCode(404, "UNKNOWN_TABLE_GAME", "There is no open table there.")

GUILD = "/v1/admin/guilds/{guild_id}"
MEMBERS_SHOWN = 500
TABLES_SHOWN = 200

Slot = Annotated[str, matching("T[0-9]{2}")]


class FoundGuild(Struct):
    id: str
    name: str
    owner_id: str


class FoundGuilds(Struct):
    """`users` has the owners, by ID."""

    guilds: list[FoundGuild]
    users: dict[str, PartialUser]


class OpenInvite(Struct):
    code: str
    uses: int
    max_uses: int
    expires_at: str | None


class GuildDetails(FoundGuild):
    """`members` has the 500 oldest accounts."""

    member_count: int
    members: list[PartialUser]
    invites: list[OpenInvite]


class TablesQuery(Struct):
    guild_id: Snowflake | None = None


class OpenTable(Struct):
    guild_id: str
    channel_id: str
    slot: str
    game: str
    status: str
    ranked: bool
    user_ids: list[str]


class OpenTables(Struct):
    """`guilds` has the rooms' names and `users` the players, both by ID."""

    tables: list[OpenTable]
    guilds: dict[str, str]
    users: dict[str, PartialUser]


class NewOwner(Struct):
    owner_id: Snowflake


class RoomRoutes:
    def __init__(self, host: Host, staff: Staff, audit: Audit) -> None:
        self._host = host
        self._staff = staff
        self._audit = audit

    @route("GET", "/v1/admin/guilds", ADMIN, credential="admin", role="admin")
    def search_guilds(self, query: SearchQuery) -> FoundGuilds:
        """Find rooms by ID, by their owner's ID, or by part of a name."""
        found = self._host.guilds.search(query.query, query.before, query.limit)
        guilds = [FoundGuild(guild.id, guild.name, guild.owner_id) for guild in found]
        return FoundGuilds(guilds, partial_users(self._host, *(g.owner_id for g in guilds)))

    @route("GET", GUILD, ADMIN, credential="admin", role="admin", errors=[UNKNOWN_GUILD])
    def inspect_guild(self, guild_id: Snowflake) -> GuildDetails:
        """A room with its members and its open invites."""
        host, guild = self._host, self._guild(guild_id)
        members = sorted(host.guilds.members(guild_id))
        return GuildDetails(
            guild.id,
            guild.name,
            guild.owner_id,
            len(members),
            list(partial_users(host, *members[:MEMBERS_SHOWN]).values()),
            [
                OpenInvite(invite.code, invite.uses, invite.max_uses, invite.expires_at)
                for invite in host.invites.of_guild(guild_id)
            ],
        )

    @route(
        "PUT",
        GUILD + "/owner",
        ADMIN,
        credential="admin",
        role="admin",
        errors=[UNKNOWN_GUILD, UNKNOWN_MEMBER, *STAFF_ERRORS],
    )
    def hand_over(self, user: User | None, guild_id: Snowflake, body: NewOwner) -> None:
        """Hand a room to one of its members."""
        self._check_owner(user, guild_id)
        if self._guild(guild_id).owner_id == body.owner_id:
            return
        self._host.guilds.hand_over(guild_id, body.owner_id)
        self._audit.record(user, "guild_handed_over", body.owner_id, guild_id=guild_id)

    @route(
        "DELETE",
        GUILD + "/invites/{code}",
        ADMIN,
        credential="admin",
        role="admin",
        errors=[UNKNOWN_GUILD, UNKNOWN_INVITE, *STAFF_ERRORS],
    )
    def withdraw_invite(self, user: User | None, guild_id: Snowflake, code: str) -> None:
        """Withdraw an invite to a room."""
        invites = self._host.invites
        if self._guild(guild_id).id != invites.get(code).guild.id:
            raise UNKNOWN_INVITE()
        invites.withdraw(code)
        self._audit.record(user, "invite_withdrawn", guild_id=guild_id)

    @route("GET", "/v1/admin/open-tables", ADMIN, credential="admin", role="admin")
    def list_open_tables(self, query: TablesQuery) -> OpenTables:
        """Up to 200 lobbies and running games, with names: of all rooms, or of one."""
        host, tables, names = self._host, [], {}
        prefix = f"{query.guild_id}/" if query.guild_id else ""
        for location in host.tables.locations("voice", ("lobby", "playing"), prefix)[:TABLES_SHOWN]:
            guild_id, channel_id, slot = location.split("/")
            table, guild = host.voice.table_at(channel_id, slot), host.guilds.find(guild_id)
            if table and guild and table.status != "ended":
                terms = table.kind, table.status, table.ranked
                user_ids = [player.id for player in table.humans]
                tables.append(OpenTable(guild_id, channel_id, slot, *terms, user_ids))
                names[guild_id] = guild.name
            host.clock.pause()
        players = (user_id for table in tables for user_id in table.user_ids)
        return OpenTables(tables, names, partial_users(host, *players))

    @route(
        "DELETE",
        "/v1/admin/tables/{channel_id}/{slot}",
        ADMIN,
        credential="admin",
        role="admin",
        errors=[NO_OPEN_TABLE, *STAFF_ERRORS],
    )
    def end_table(self, user: User | None, channel_id: Snowflake, slot: Slot) -> None:
        """End a lobby or a game as `abandoned`, with no winner."""
        table = self._host.voice.table_at(channel_id, slot)
        if table is None or table.status == "ended":
            raise NO_OPEN_TABLE()
        self._host.tables.end(table, Result.canceled("abandoned", "staff"))
        where = {"channel_id": channel_id, "slot": slot}
        self._audit.record(user, "table_ended", game=table.kind, ranked=table.ranked, **where)

    def _guild(self, guild_id: str) -> FoundGuild:
        guild = self._host.guilds.find(guild_id)
        if guild is None:
            raise UNKNOWN_GUILD()
        return FoundGuild(guild.id, guild.name, guild.owner_id)

    def _check_owner(self, actor: User | None, guild_id: str) -> None:
        """Taking a room from its owner is acting on them."""
        owner_id = self._guild(guild_id).owner_id
        if actor and actor.id != owner_id:
            self._staff.check_outranks(actor, owner_id)
