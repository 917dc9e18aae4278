"""Who has blocked whom, and who is muted. Other plugins find this as `host.service("talk")`."""

from collections.abc import Collection

from oyunhane.kernel import Host, invalid, timestamp
from oyunhane.plugins.chat.models import BlockRow, MuteRow
from oyunhane.plugins.chat.wire import (
    MUTED,
    TOO_MANY_BLOCKS,
    UNKNOWN_USER,
    BlockedAccounts,
    ChatMute,
)

MAX_BLOCKS_PER_ACCOUNT = 1_000


class Restrictions:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database

    def blocked_by(self, user_id: str) -> list[str]:
        """The accounts that this one has blocked."""
        rows = BlockRow.select(BlockRow.blocked_id).where(BlockRow.user_id == user_id)
        return list(rows.scalars(self._database))

    def without_blockers(self, user_ids: Collection[str], author_id: str) -> set[str]:
        """Those of these accounts that have not blocked the author."""
        rows = BlockRow.select(BlockRow.user_id).where(BlockRow.blocked_id == author_id)
        return set(user_ids).difference(rows.scalars(self._database))

    def list_blocks(self, user_id: str) -> BlockedAccounts:
        users = self._host.accounts.get_many(self.blocked_by(user_id))
        return BlockedAccounts([user.partial() for user in users.values()])

    def block(self, user_id: str, blocked_id: str) -> None:
        if blocked_id == user_id:
            raise invalid("user_id", "You cannot block yourself")
        if self._host.accounts.get(blocked_id) is None:
            raise UNKNOWN_USER()
        if len({*self.blocked_by(user_id), blocked_id}) > MAX_BLOCKS_PER_ACCOUNT:
            raise TOO_MANY_BLOCKS(f"The limit is {MAX_BLOCKS_PER_ACCOUNT} blocked accounts.")
        row = BlockRow.insert(user_id=user_id, blocked_id=blocked_id)
        row.on_conflict_ignore().execute(self._database)
        self._announce_blocks(user_id)

    def unblock(self, user_id: str, blocked_id: str) -> None:
        pair = BlockRow.user_id == user_id, BlockRow.blocked_id == blocked_id
        BlockRow.delete().where(*pair).execute(self._database)
        self._announce_blocks(user_id)

    def _muted_until(self, guild_id: str, user_id: str) -> int | None:
        until: int | None = (
            MuteRow.select(MuteRow.until)
            .where(MuteRow.guild_id == guild_id, MuteRow.user_id == user_id)
            .where(MuteRow.until > self._host.clock.now())
            .scalar(self._database)
        )
        return until

    def check_can_talk(self, guild_id: str, user_id: str) -> None:
        """Raises for a mute in this guild, or on the whole site."""
        if moderation := self._host.service("moderation"):
            moderation.check_can_talk(user_id)
        if until := self._muted_until(guild_id, user_id):
            raise MUTED(until=timestamp(until))

    def mutes_of(self, user_id: str) -> list[ChatMute]:
        return self._mutes(MuteRow.user_id == user_id)

    def mutes_in(self, guild_id: str) -> list[ChatMute]:
        return self._mutes(MuteRow.guild_id == guild_id)

    def mute(self, actor_id: str, guild_id: str, user_id: str, seconds: int) -> ChatMute:
        if self._host.accounts.get(user_id) is None:
            raise UNKNOWN_USER()
        until = self._host.clock.now() + seconds * 1000
        row = MuteRow.insert(guild_id=guild_id, user_id=user_id, until=until)
        key = [MuteRow.guild_id, MuteRow.user_id]
        row.on_conflict(conflict_target=key, update={"until": until}).execute(self._database)
        self._announce_mute(mute := ChatMute(guild_id, user_id, timestamp(until)))
        self.report(actor_id, guild_id, user_id, "muted_in_guild")
        return mute

    def unmute(self, actor_id: str, guild_id: str, user_id: str) -> None:
        member = MuteRow.guild_id == guild_id, MuteRow.user_id == user_id
        if MuteRow.delete().where(*member).execute(self._database):
            self._announce_mute(ChatMute(guild_id, user_id, None))
            self.report(actor_id, guild_id, user_id, "unmuted_in_guild")

    def report(self, actor_id: str, guild_id: str, user_id: str, action: str) -> None:
        """Tell other plugins what a moderator did, so that it reaches an audit log."""
        self._host.gather(
            "member_moderated", actor_id=actor_id, guild_id=guild_id, user_id=user_id, action=action
        )

    def forget(self, user_id: str) -> None:
        either = (BlockRow.user_id == user_id) | (BlockRow.blocked_id == user_id)
        BlockRow.delete().where(either).execute(self._database)
        MuteRow.delete().where(MuteRow.user_id == user_id).execute(self._database)

    def prune(self) -> None:
        MuteRow.delete().where(MuteRow.until <= self._host.clock.now()).execute(self._database)

    def _mutes(self, condition: object) -> list[ChatMute]:
        rows = MuteRow.select().where(condition, MuteRow.until > self._host.clock.now())
        found = rows.order_by(MuteRow.until).execute(self._database)
        return [ChatMute(row.guild_id, row.user_id, timestamp(row.until)) for row in found]

    def _announce_blocks(self, user_id: str) -> None:
        self._host.dispatch([user_id], "CHAT_BLOCKS_UPDATE", self.list_blocks(user_id))
        self._host.gather("talk_restricted", user_id=user_id)

    def _announce_mute(self, mute: ChatMute) -> None:
        self._host.dispatch([mute.user_id], "CHAT_MUTE_UPDATE", mute)
        self._host.gather("talk_restricted", user_id=mute.user_id)
