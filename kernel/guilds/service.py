"""Guilds in the store. A change is a pure function, of the guild or of one member."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from threading import RLock
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import ErrorCode
from oyunhane.kernel.guilds.guild import (
    MISSING_PERMISSIONS,
    SITE,
    UNKNOWN_CHANNEL,
    UNKNOWN_GUILD,
    VIEW_CHANNEL,
    VOICE,
    Channel,
    Guild,
    Member,
    existing,
)
from oyunhane.kernel.guilds.limits import (
    MAX_GUILDS_PER_ACCOUNT,
    MAX_MEMBERS_PER_GUILD,
    check_growth,
    check_limit,
)
from oyunhane.kernel.guilds.members import Members
from oyunhane.kernel.guilds.objects import GuildObject
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.names import folded
from oyunhane.kernel.store.cache import Cache
from oyunhane.kernel.store.models import BanRow, ChannelRow, GuildRow, InviteRow, PrivateRoomRow
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.store.protocols import Storage

BANNED = ErrorCode(403, "USER_BANNED_FROM_GUILD", "You are banned from this guild.")
PRIVATE_ROOM_THEME = "gece-lounge"  # It has one table.


class GuildChange(msgspec.Struct, frozen=True):
    """A deleted guild has no channels `after`, and its members are the `former`."""

    before: Guild
    after: Guild
    actor_id: str
    former: Mapping[str, Member] | None = None


class MemberChange(msgspec.Struct, frozen=True):
    """Someone who joined was None `before`, and someone who left is None `after`."""

    guild: Guild
    user_id: str
    before: Member | None
    after: Member | None
    actor_id: str


class Guilds:
    def __init__(
        self, storage: Storage, members: Members, node: Node, hooks: Hooks, clock: Clock
    ) -> None:
        self.memberships = members
        self._hook = hooks.hook
        self._database = storage.database
        self._node = node
        self._clock = clock
        self._guilds = Cache("guild", self._load, storage, clock)
        self._channel_guilds = Cache("channel", self._load_guild_id, storage, clock, constant=True)
        self._locks: WeakValueDictionary[str, RLock] = WeakValueDictionary()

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

    def of_user(self, user_id: str) -> list[Guild]:
        return list(filter(None, map(self._guilds.get, self.memberships.of_user(user_id))))

    def members(self, guild_id: str) -> frozenset[str]:
        return frozenset(self.memberships.ids(guild_id, after=SITE))

    def members_among(self, guild_id: str, user_ids: Collection[str]) -> set[str]:
        return {id_ for id_, own in self.memberships.of_users(user_ids).items() if guild_id in own}

    def search(self, text: str, before: str | None, limit: int) -> list[GuildObject]:
        found: list[GuildObject] = []
        wanted, decoder = folded(text.strip()), msgspec.json.Decoder(GuildObject)
        while len(found) < limit:
            rows = GuildRow.select(GuildRow.data).order_by(GuildRow.id.desc()).limit(200)
            rows = rows.where(GuildRow.id < before) if before else rows
            guilds = [decoder.decode(data) for data in rows.scalars(self._database)]
            if not guilds:
                break
            found += [g for g in guilds if wanted in (g.id, g.owner_id) or wanted in folded(g.name)]
            before = guilds[-1].id
            self._clock.pause()
        return found[:limit]

    def bans_of(self, user_id: str) -> dict[str, int]:
        """When the account was banned, by guild."""
        rows = BanRow.select(BanRow.guild_id, BanRow.banned_at).where(BanRow.user_id == user_id)
        return dict(self._database.execute(rows))

    def joined_at(self, guild_id: str, user_id: str) -> int | None:
        member = self.memberships.get(guild_id, user_id)
        return member.joined_at if member else None

    def allows(
        self, guild: Guild, user_id: str, needed: int, channel: Channel | None = None
    ) -> bool:
        return guild.allows(self.memberships.get(guild.id, user_id), needed, channel)

    def can_view(self, user_id: str, channel_id: str) -> bool:
        guild = self.of_channel(channel_id)
        return guild is not None and self.allows(guild, user_id, 0, guild.channels[channel_id])

    def require(self, user_id: str, guild_id: str, needed: int, *, over: str = "") -> None:
        guild, member = self.guild(guild_id, user_id, needed)
        if over:
            guild.require_over(member, self.memberships.get(guild_id, over))

    def require_in(
        self, user_id: str, channel_id: str, needed: int = 0, *, implied: int = 0
    ) -> str:
        guild, channel, member = self.channel(channel_id, user_id)
        if guild.permissions(member, channel, implied) & needed != needed:
            raise MISSING_PERMISSIONS()
        return guild.id

    def guild(self, guild_id: str, user_id: str, needed: int = 0) -> tuple[Guild, Member]:
        """A guild in which this account is a member, and has these permissions."""
        guild, member = self.get(guild_id), _acting(self.memberships.get(guild_id, user_id))
        return guild.checked(member, needed), member

    def channel(self, channel_id: str, user_id: str) -> tuple[Guild, Channel, Member]:
        """A channel that this account can see."""
        guild = self.of_channel(channel_id)
        if guild is None:
            raise UNKNOWN_CHANNEL()
        channel, member = guild.channels[channel_id], self.memberships.get(guild.id, user_id)
        if member is None or not guild.permissions(member, channel) & VIEW_CHANNEL:
            raise MISSING_PERMISSIONS()
        return guild, channel, member

    def create(self, name: str, owner_id: str) -> Guild:
        guild = Guild.blank(self._node.new_id(), name, owner_id)
        self.insert(guild := guild.with_channel(Channel(self._node.new_id(), "General", VOICE)))
        return guild

    def open_private_room(self, owner_id: str, name: str) -> tuple[str, str]:
        guild = replace(Guild.blank(self._node.new_id(), name, owner_id), temporary=True)
        channel = Channel(self._node.new_id(), name, VOICE, PRIVATE_ROOM_THEME)
        self.insert(guild.with_channel(channel))
        return guild.id, channel.id

    def insert(self, guild: Guild) -> None:
        """With its owner as the first member. If the ID is taken, this changes nothing."""
        now = self._node.uptime()
        with self._database.atomic():
            row = GuildRow.insert(id=guild.id, data="").on_conflict_ignore()
            if not self._database.execute(row).rowcount:
                return
            self._write(replace(guild, channels={}), guild)
            if guild.temporary:
                self._database.execute(PrivateRoomRow.insert(guild_id=guild.id, used_at=now))
            owner = self._insert_member(guild, guild.owner_id)
        self._announce(MemberChange(guild, guild.owner_id, None, owner, guild.owner_id))

    def edit(self, guild_id: str, actor_id: str, change: Callable[[Guild, Member], Guild]) -> Guild:
        """`change` is given the actor and checks their rights. It runs twice."""
        with self._one_at_a_time(guild_id):
            before, actor = self.guild(guild_id, actor_id)
            proposed = GuildChange(before, change(before, actor), actor_id)
            self._hook.check_guild_change(change=proposed)
            with self._database.atomic():
                before = self.lock_row(guild_id)
                after = change(before, _acting(self.memberships.stored(actor_id).get(guild_id)))
                if after == before:
                    return after
                check_growth(before, after)
                self._write(before, after)
            self._guilds.forget(guild_id)
            self._hook.guild_changed(change=GuildChange(before, after, actor_id))
        if gone := [id_ for id_ in before.channels if id_ not in after.channels]:
            person = None if actor_id == SITE else actor_id
            self._hook.channels_deleted(
                actor_id=person, guild_id=guild_id, channel_ids=gone, with_guild=False
            )
        return after

    def hand_over(self, guild_id: str, user_id: str) -> Guild:
        owner_id = self.get(guild_id).owner_id
        return self.edit(guild_id, owner_id, lambda guild, _: self.with_owner(guild, user_id))

    def with_owner(self, guild: Guild, user_id: str) -> Guild:
        if guild.site_owned:
            raise MISSING_PERMISSIONS("The site's own guild cannot be handed over.")
        existing(self.memberships.stored(user_id).get(guild.id))
        return replace(guild, owner_id=user_id)

    def delete(self, guild_id: str, actor_id: str | None) -> None:
        database = self._database
        with self._one_at_a_time(guild_id):
            with database.atomic():
                before = self.lock_row(guild_id)
                self._write(before, after := replace(before, channels={}))
                former = self.memberships.delete(guild_id)
                BanRow.delete().where(BanRow.guild_id == guild_id).execute(database)
                database.execute(PrivateRoomRow.delete().where(PrivateRoomRow.guild_id == guild_id))
                GuildRow.delete().where(GuildRow.id == guild_id).execute(database)
            self._guilds.forget(guild_id)
            change = GuildChange(before, after, actor_id or before.owner_id, former)
            self._hook.guild_changed(change=change)
        self._hook.channels_deleted(
            actor_id=actor_id, guild_id=guild_id, channel_ids=[*before.channels], with_guild=True
        )

    def add_member(
        self, guild_id: str, user_id: str, first: Callable[[], object] = lambda: None
    ) -> None:
        """For a member this changes nothing. `first` joins the transaction, and can refuse."""
        with self._database.atomic():
            guild = self.lock_row(guild_id)
            if guild_id in self.memberships.stored(user_id):
                return
            if guild_id in self.bans_of(user_id):
                raise BANNED()
            first()
            member = self._insert_member(guild, user_id)
        self._announce(MemberChange(guild, user_id, None, member, user_id))

    def edit_member(
        self,
        guild_id: str,
        actor_id: str,
        user_id: str,
        change: Callable[[Guild, Member, Member | None], Member | None],
    ) -> None:
        """`change` is given the actor and the member, and runs inside the transaction.

        It returns None to remove them. Their overwrites stay, so coming back lifts no denial.
        Their invites go. So do all of a private room's, if they are put out: they know its link.
        """
        with self._one_at_a_time(guild_id):
            with self._database.atomic():
                guild, stored = self.lock_row(guild_id), self.memberships.stored
                before = stored(user_id).get(guild_id)
                after = change(guild, _acting(stored(actor_id).get(guild_id)), before)
                if before == after:
                    return
                self.memberships.write(guild_id, user_id, after)
                if after is None:
                    invites = InviteRow.delete().where(InviteRow.guild_id == guild_id)
                    if actor_id == user_id or not guild.temporary:
                        invites = invites.where(InviteRow.inviter_id == user_id)
                    invites.execute(self._database)
            self._announce(MemberChange(guild, user_id, before, after, actor_id))

    def leave_to_others(self, guild_id: str, user_id: str) -> None:
        """Leave a guild. An owner's passes to the oldest account in it, or else goes."""
        if self.get(guild_id).owner_id == user_id:
            heirs = [id_ for id_ in self.memberships.ids(guild_id, limit=2) if id_ != user_id]
            if not heirs:
                self.delete(guild_id, None)
                return
            self.hand_over(guild_id, heirs[0])
        self.edit_member(guild_id, user_id, user_id, lambda *_: None)

    def forget(self, user_id: str) -> None:
        """Take an account out of every guild, and delete the lasting ones that it owns."""
        for guild in self.of_user(user_id):
            if guild.owner_id == user_id and not guild.temporary:
                self.delete(guild.id, None)
            else:
                self.leave_to_others(guild.id, user_id)
        BanRow.delete().where(BanRow.user_id == user_id).execute(self._database)

    @contextmanager
    def _one_at_a_time(self, guild_id: str) -> Iterator[None]:
        """A change is announced in slices, and this node's next one must not overtake it."""
        with self._locks.setdefault(guild_id, RLock()):
            self._clock.pause()
            yield

    def _announce(self, change: MemberChange) -> None:
        self.memberships.forget(change.user_id)
        self._hook.member_changed(change=change)

    def _insert_member(self, guild: Guild, user_id: str) -> Member:
        members, member = self.memberships, Member(user_id, self._clock.now())
        if not guild.site_owned:
            check_limit(members.count(guild.id) + 1, MAX_MEMBERS_PER_GUILD, "members in a guild")
        if not (guild.site_owned or guild.temporary):
            held = members.stored(user_id).keys() - members.stored(SITE).keys()
            private = PrivateRoomRow.select().where(PrivateRoomRow.guild_id.in_(held))
            check_limit(
                len(held) - private.count(self._database) + 1,
                MAX_GUILDS_PER_ACCOUNT,
                "guilds for an account",
            )
        members.write(guild.id, user_id, member)
        return member

    def _write(self, before: Guild, after: Guild) -> None:
        database, guild_id = self._database, after.id
        for channel_id in after.channels.keys() - before.channels.keys():
            ChannelRow.insert(id=channel_id, guild_id=guild_id).execute(database)
        if gone := list(before.channels.keys() - after.channels.keys()):
            ChannelRow.delete().where(ChannelRow.id.in_(gone)).execute(database)
            in_gone = InviteRow.guild_id == guild_id, InviteRow.channel_id.in_(gone)
            InviteRow.delete().where(*in_gone).execute(database)
        data = msgspec.json.encode(after).decode()
        GuildRow.update(data=data).where(GuildRow.id == guild_id).execute(database)

    def lock_row(self, guild_id: str) -> Guild:
        """In a transaction: the stored guild. It and its members stay so until that ends."""
        guild = self._load(guild_id, lock=True)
        if guild is None:
            raise UNKNOWN_GUILD()
        return guild

    def _load(self, guild_id: str, *, lock: bool = False) -> Guild | None:
        row = GuildRow.select(GuildRow.data).where(GuildRow.id == guild_id)
        data = row.for_update(lock and self._database.for_update).scalar(self._database)
        return msgspec.json.decode(data, type=Guild) if data else None

    def _load_guild_id(self, channel_id: str) -> str | None:
        row = ChannelRow.select(ChannelRow.guild_id).where(ChannelRow.id == channel_id)
        guild_id: str | None = row.scalar(self._database)
        return guild_id


def _acting(member: Member | None) -> Member:
    if member is None:
        raise MISSING_PERMISSIONS()
    return member
