"""Guilds in the store. A change is a pure function, of the guild or of one member."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from threading import RLock
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.guilds.guild import (
    BANNED,
    MISSING_PERMISSIONS,
    SITE,
    UNKNOWN_CHANNEL,
    UNKNOWN_GUILD,
    UNKNOWN_MEMBER,
    VIEW_CHANNEL,
    Channel,
    Guild,
    Member,
)
from oyunhane.kernel.guilds.members import Members
from oyunhane.kernel.guilds.objects import GuildObject, MemberObject
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.names import folded
from oyunhane.kernel.signals import Signal
from oyunhane.kernel.store.cache import Cache
from oyunhane.kernel.store.fixed_sql import all_rows, first_value
from oyunhane.kernel.store.models import BanRow, ChannelRow, GuildRow
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.store.search import contains, search_ids


class GuildChange(msgspec.Struct, frozen=True):
    """A deleted guild has no channels `after`, and its members are the `former`."""

    before: Guild
    after: Guild
    actor_id: str
    former: Mapping[str, Member] | None = None

    def channels_affected(self) -> list[str]:
        """Those that came, went or changed. A change of permissions affects them all."""
        before, after = self.before, self.after
        regranted = (before.owner_id, before.grants()) != (after.owner_id, after.grants())
        return [
            id_
            for id_ in before.channels | after.channels
            if regranted or before.channels.get(id_) != after.channels.get(id_)
        ]


class MemberChange(msgspec.Struct, frozen=True):
    """Someone who joined was None `before`, and someone who left is None `after`."""

    guild: Guild
    user_id: str
    before: Member | None
    after: Member | None
    actor_id: str


class Guilds:
    """A receiver of `checking` raises to refuse a change. Those of the other signals may pause."""

    def __init__(self, storage: Storage, members: Members, hooks: Hooks, clock: Clock) -> None:
        self.memberships = members
        self.checking: Signal[[GuildChange]] = Signal()
        self.changed: Signal[[GuildChange]] = Signal()
        self.member_changed: Signal[[MemberChange]] = Signal()
        self._hook = hooks.hook
        self._database = storage.database
        self._clock = clock
        self.cache = Cache("guild", self._load, storage, clock)
        self._channel_guilds = Cache("channel", self._load_guild_id, storage, clock, constant=True)
        self._locks: WeakValueDictionary[str, RLock] = WeakValueDictionary()

    def find(self, guild_id: str) -> Guild | None:
        return self.cache.get(guild_id)

    def get(self, guild_id: str) -> Guild:
        guild = self.cache.get(guild_id)
        if guild is None:
            raise UNKNOWN_GUILD()
        return guild

    def of_channel(self, channel_id: str) -> Guild | None:
        guild_id = self._channel_guilds.get(channel_id)
        guild = self.cache.get(guild_id) if guild_id else None
        return guild if guild and channel_id in guild.channels else None

    def of_user(self, user_id: str) -> list[Guild]:
        return list(filter(None, map(self.cache.get, self.memberships.of_user(user_id))))

    def members(self, guild_id: str) -> frozenset[str]:
        return frozenset(self.memberships.ids(guild_id, after=SITE))

    def members_among(self, guild_id: str, user_ids: Collection[str]) -> set[str]:
        return {id_ for id_, own in self.memberships.of_users(user_ids).items() if guild_id in own}

    def search(self, text: str, before: str | None, limit: int) -> list[GuildObject]:
        wanted, row = folded(text.strip()), GuildRow
        matches = contains(row.folded_name, wanted) | (row.id == wanted) | (row.owner_id == wanted)
        ids = search_ids(self._database, self._clock, row, matches, before, limit)
        found = row.select(row.data).where(row.id.in_(ids)).order_by(row.id.desc())
        decoder = msgspec.json.Decoder(GuildObject)
        return [decoder.decode(data) for data in found.scalars(self._database)]

    def bans_of(self, user_id: str) -> dict[str, int]:
        """When the account was banned, by guild."""
        sql = "SELECT guild_id, banned_at FROM bans WHERE user_id = ?"
        return dict(all_rows(self._database, sql, user_id))

    def bans(self, guild_id: str, after: str, limit: int) -> dict[str, int]:
        rows = BanRow.select(BanRow.user_id, BanRow.banned_at).order_by(BanRow.user_id).limit(limit)
        return dict(
            self._database.execute(rows.where(BanRow.guild_id == guild_id, BanRow.user_id > after))
        )

    def set_ban(self, guild_id: str, user_id: str, banned: bool) -> bool:
        row = BanRow.insert(guild_id=guild_id, user_id=user_id, banned_at=self._clock.now())
        lifted = BanRow.delete().where(BanRow.guild_id == guild_id, BanRow.user_id == user_id)
        return bool(self._database.execute(row.on_conflict_ignore() if banned else lifted).rowcount)

    def member(self, guild_id: str, user_id: str) -> Member | None:
        return self.memberships.get(guild_id, user_id)

    def count_members(self, guild_id: str) -> int:
        return self.memberships.count(guild_id)

    def list_members(self, guild: Guild, after: str, limit: int) -> list[MemberObject]:
        page = self.memberships.ids(guild.id, after, limit)
        return list(self.memberships.objects(guild, page).values())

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

    def insert(self, guild: Guild, first: Callable[[], object] = lambda: None) -> None:
        with self._database.atomic():
            row = GuildRow.insert(id=guild.id, data="").on_conflict_ignore()
            if not self._database.execute(row).rowcount:
                return
            first()
            self._write(replace(guild, channels={}), guild)
            owner = self._insert_member(guild, guild.owner_id)
        self._announce(MemberChange(guild, guild.owner_id, None, owner, guild.owner_id))

    def edit(self, guild_id: str, actor_id: str, change: Callable[[Guild, Member], Guild]) -> Guild:
        """`change` is given the actor and checks their rights. It runs twice."""
        with self._one_at_a_time(guild_id):
            before, actor = self.guild(guild_id, actor_id)
            proposed = GuildChange(before, change(before, actor), actor_id)
            self.checking(proposed)
            with self._database.atomic():
                before, actor = self.lock(guild_id, actor_id)
                after = change(before, actor)
                if after == before:
                    return after
                self._write(before, after)
            self.cache.forget(guild_id)
            self.changed(GuildChange(before, after, actor_id))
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
        if guild.id not in self.memberships.stored(user_id):
            raise UNKNOWN_MEMBER()
        return replace(guild, owner_id=user_id)

    def delete(self, guild_id: str, actor_id: str | None) -> None:
        database = self._database
        with self._one_at_a_time(guild_id):
            with database.atomic():
                before = self._lock_row(guild_id)
                self._write(before, after := replace(before, channels={}))
                former = self.memberships.delete(guild_id)
                BanRow.delete().where(BanRow.guild_id == guild_id).execute(database)
                GuildRow.delete().where(GuildRow.id == guild_id).execute(database)
            self.cache.forget(guild_id)
            self.memberships.forget(*former)
            self.changed(GuildChange(before, after, actor_id or before.owner_id, former))
        self._hook.channels_deleted(
            actor_id=actor_id, guild_id=guild_id, channel_ids=[*before.channels], with_guild=True
        )

    def add_member(
        self, guild_id: str, user_id: str, first: Callable[[], object] = lambda: None
    ) -> None:
        """For a member this changes nothing. `first` joins the transaction, and can refuse."""
        with self._database.atomic():
            guild = self._lock_row(guild_id)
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
        """
        with self._one_at_a_time(guild_id):
            with self._database.atomic():
                guild, actor = self.lock(guild_id, actor_id)
                before = self.memberships.stored(user_id).get(guild_id)
                after = change(guild, actor, before)
                if before == after:
                    return
                self.memberships.write(guild_id, user_id, after)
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
        self.member_changed(change)
        if not (change.before and change.after):
            self._hook.membership_changed(guild_id=change.guild.id, user_id=change.user_id)

    def _insert_member(self, guild: Guild, user_id: str) -> Member:
        self.memberships.write(guild.id, user_id, member := Member(user_id, self._clock.now()))
        return member

    def _write(self, before: Guild, after: Guild) -> None:
        database, guild_id = self._database, after.id
        for channel_id in after.channels.keys() - before.channels.keys():
            ChannelRow.insert(id=channel_id, guild_id=guild_id).execute(database)
        if gone := list(before.channels.keys() - after.channels.keys()):
            ChannelRow.delete().where(ChannelRow.id.in_(gone)).execute(database)
        data = msgspec.json.encode(after).decode()
        searched = {"folded_name": folded(after.name), "owner_id": after.owner_id}
        GuildRow.update(data=data, **searched).where(GuildRow.id == guild_id).execute(database)

    def lock(self, guild_id: str, user_id: str) -> tuple[Guild, Member]:
        return self._lock_row(guild_id), _acting(self.memberships.stored(user_id).get(guild_id))

    def _lock_row(self, guild_id: str) -> Guild:
        guild = self._load(guild_id, lock=True)
        if guild is None:
            raise UNKNOWN_GUILD()
        return guild

    def _load(self, guild_id: str, *, lock: bool = False) -> Guild | None:
        locking = " FOR UPDATE" if lock and self._database.for_update else ""
        sql = f"SELECT data FROM guilds WHERE id = ?{locking}"
        data = first_value(self._database, sql, guild_id)
        return msgspec.json.decode(data, type=Guild) if data else None

    def _load_guild_id(self, channel_id: str) -> str | None:
        row = ChannelRow.select(ChannelRow.guild_id).where(ChannelRow.id == channel_id)
        guild_id: str | None = row.scalar(self._database)
        return guild_id


def _acting(member: Member | None) -> Member:
    if member is None:
        raise MISSING_PERMISSIONS()
    return member
