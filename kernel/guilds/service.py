"""Guilds in the store. Every change is one pure function from a guild to the next."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import ErrorCode
from oyunhane.kernel.guilds.guild import (
    CONNECT,
    CREATE_INSTANT_INVITE,
    UNKNOWN_CHANNEL,
    UNKNOWN_GUILD,
    VIEW_CHANNEL,
    VOICE,
    Channel,
    Guild,
    Member,
    Role,
)
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.store.cache import Cache
from oyunhane.kernel.store.models import BanRow, ChannelRow, GuildRow, InviteRow, MemberRow
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.store.protocols import Storage

LIMIT_REACHED = ErrorCode(400, "LIMIT_REACHED", "There are as many of these as there may be.")
MAX_GUILDS_PER_ACCOUNT = 100
MAX_MEMBERS_PER_GUILD = 5_000
MAX_CHANNELS_PER_GUILD = 500
MAX_ROLES_PER_GUILD = 250
MAX_OVERWRITES_PER_CHANNEL = 100


class GuildChange(msgspec.Struct, frozen=True):
    """A new guild was empty `before`, and a deleted one is empty `after`."""

    before: Guild
    after: Guild
    actor_id: str


def check_limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise LIMIT_REACHED(f"The limit is {most} {what}.")


def emptied(guild: Guild) -> Guild:
    return replace(guild, channels={}, members={})


class Guilds:
    def __init__(self, storage: Storage, node: Node, hooks: Hooks, clock: Clock) -> None:
        self._hook = hooks.hook
        self._database = storage.database
        self._node = node
        self._clock = clock
        self._guilds = Cache("guild", self._load, storage, clock)
        self._channel_guilds = Cache("channel", self._load_guild_id, storage, clock)

    def find(self, guild_id: str) -> Guild | None:
        return self._guilds.get(guild_id)

    def get(self, guild_id: str) -> Guild:
        guild = self._guilds.get(guild_id)
        if guild is None:
            raise UNKNOWN_GUILD()
        return guild

    def of_channel(self, channel_id: str) -> Guild | None:
        guild_id = self._channel_guilds.get(channel_id)
        guild = self._guilds.get(guild_id) if guild_id else None
        return guild if guild and channel_id in guild.channels else None

    def members(self, guild_id: str) -> frozenset[str]:
        guild = self._guilds.get(guild_id)
        return frozenset(guild.members if guild else ())

    def can_view(self, user_id: str, channel_id: str) -> bool:
        guild = self.of_channel(channel_id)
        return guild is not None and guild.allows(user_id, 0, guild.channels[channel_id])

    def channel(self, channel_id: str, user_id: str, needed: int = 0) -> tuple[Guild, Channel]:
        """A channel that this account can see, and in which it has these permissions."""
        guild = self.of_channel(channel_id)
        if guild is None:
            raise UNKNOWN_CHANNEL()
        channel = guild.channels[channel_id]
        return guild.checked(user_id, needed, channel), channel

    def of_user(self, user_id: str) -> list[Guild]:
        return list(filter(None, map(self._guilds.get, self._guild_ids(user_id))))

    def create(self, name: str, owner_id: str) -> Guild:
        guild_id = self._node.new_id()
        everyone = Role(guild_id, "@everyone", CREATE_INSTANT_INVITE | VIEW_CHANNEL | CONNECT, 0)
        blank = Guild(guild_id, name, owner_id, {guild_id: everyone}, {})
        guild = blank.with_channel(Channel(self._node.new_id(), "General", VOICE))
        guild = guild.with_member(owner_id, Member(self._clock.now()))
        with self._database.atomic():
            GuildRow.insert(id=guild_id, data="").execute(self._database)
            self._write(blank, guild)
        self._hook.guild_changed(change=GuildChange(blank, guild, owner_id))
        return guild

    def edit(
        self,
        guild_id: str,
        actor_id: str,
        change: Callable[[Guild], Guild],
        also: Callable[[], object] = lambda: None,
    ) -> Guild:
        """`change` checks the actor's rights, and runs twice. `also` joins the transaction."""
        before = self.get(guild_id)
        self._hook.check_guild_change(change=GuildChange(before, change(before), actor_id))
        with self._database.atomic():
            stored = self._load(guild_id, lock=True)
            if stored is None:
                raise UNKNOWN_GUILD()
            after = change(stored)
            also()
            self._write(stored, after)
        self._guilds.forget(guild_id)
        self._hook.guild_changed(change=GuildChange(stored, after, actor_id))
        return after

    def forget(self, user_id: str) -> None:
        """Take an account out of every guild, and delete those that it owns."""
        for guild in self.of_user(user_id):
            owns = guild.owner_id == user_id
            self.edit(guild.id, user_id, emptied if owns else lambda g: g.without_member(user_id))
        BanRow.delete().where(BanRow.user_id == user_id).execute(self._database)
        InviteRow.delete().where(InviteRow.inviter_id == user_id).execute(self._database)

    def _write(self, before: Guild, after: Guild) -> None:
        database, guild_id = self._database, after.id
        for channel_id in after.channels.keys() - before.channels.keys():
            check_limit(len(after.channels), MAX_CHANNELS_PER_GUILD, "channels in a guild")
            ChannelRow.insert(id=channel_id, guild_id=guild_id).execute(database)
        if gone := list(before.channels.keys() - after.channels.keys()):
            ChannelRow.delete().where(ChannelRow.id.in_(gone)).execute(database)
            in_gone = InviteRow.guild_id == guild_id, InviteRow.channel_id.in_(gone)
            InviteRow.delete().where(*in_gone).execute(database)
        for user_id in after.members.keys() - before.members.keys():
            check_limit(len(after.members), MAX_MEMBERS_PER_GUILD, "members in a guild")
            check_limit(
                len(self._guild_ids(user_id)) + 1, MAX_GUILDS_PER_ACCOUNT, "guilds for an account"
            )
        if stale := [id_ for id_, was in before.members.items() if after.members.get(id_) != was]:
            outdated = MemberRow.guild_id == guild_id, MemberRow.user_id.in_(stale)
            MemberRow.delete().where(*outdated).execute(database)
        if fresh := [
            {"guild_id": guild_id, "user_id": id_, "data": msgspec.json.encode(now).decode()}
            for id_, now in after.members.items()
            if before.members.get(id_) != now
        ]:
            MemberRow.insert_many(fresh).execute(database)
        if after.members:
            data = msgspec.json.encode(replace(after, members={})).decode()
            GuildRow.update(data=data).where(GuildRow.id == guild_id).execute(database)
        else:
            BanRow.delete().where(BanRow.guild_id == guild_id).execute(database)
            GuildRow.delete().where(GuildRow.id == guild_id).execute(database)

    def _load(self, guild_id: str, *, lock: bool = False) -> Guild | None:
        database = self._database
        row = GuildRow.select(GuildRow.data).where(GuildRow.id == guild_id)
        data = row.for_update(lock and database.for_update).scalar(database)
        if data is None:
            return None
        guild, decoder = msgspec.json.decode(data, type=Guild), msgspec.json.Decoder(Member)
        rows = MemberRow.select(MemberRow.user_id, MemberRow.data).order_by(MemberRow.user_id)
        members = database.execute(rows.where(MemberRow.guild_id == guild_id))
        return replace(guild, members={user_id: decoder.decode(data) for user_id, data in members})

    def _load_guild_id(self, channel_id: str) -> str | None:
        row = ChannelRow.select(ChannelRow.guild_id).where(ChannelRow.id == channel_id)
        guild_id: str | None = row.scalar(self._database)
        return guild_id

    def _guild_ids(self, user_id: str) -> list[str]:
        rows = MemberRow.select(MemberRow.guild_id).where(MemberRow.user_id == user_id)
        return list(rows.order_by(MemberRow.guild_id).scalars(self._database))
