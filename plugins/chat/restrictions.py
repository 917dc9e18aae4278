"""Who has blocked whom, and who is muted. Other plugins find this as `host.service("talk")`."""

from oyunhane.kernel import UNKNOWN_USER, Host, Table, in_slices, invalid, run_sql, timestamp
from oyunhane.kernel.guilds import (
    LIMIT_REACHED,
)
from oyunhane.plugins.chat.models import BlockRow, MuteRow
from oyunhane.plugins.chat.wire import CONFLICT, MUTED, BlockedAccounts, ChatMute

MAX_BLOCKS_PER_ACCOUNT = 1_000
MAX_MUTES_PER_GUILD = 1_000


class Restrictions:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database

    def blocked_by(self, user_id: str) -> list[str]:
        """The accounts that this one has blocked."""
        sql = "SELECT blocked_id FROM chat_blocks WHERE user_id = ?"
        return [id_ for (id_,) in run_sql(self._database, sql, user_id)]

    def blockers_of(self, user_id: str) -> set[str]:
        sql = "SELECT user_id FROM chat_blocks WHERE blocked_id = ?"
        return {id_ for (id_,) in run_sql(self._database, sql, user_id)}

    def check_can_join(self, user_id: str, channel_id: str, table: Table) -> None:
        """At a public table, someone whom a player has blocked is told that the position is taken.

        A reservation holds, or a block could make its owner miss a match and be punished for it.
        """
        guild, reserved = self._host.guilds.of_channel(channel_id), table.terms.reserved or {}
        there = {*(player.id for player in table.humans), *reserved.values()}
        if not (guild and guild.site_owned and table.status == "lobby") or user_id in there:
            return
        if there & self.blockers_of(user_id):
            raise CONFLICT("That position is taken, or this game does not use it.")

    def list_blocks(self, user_id: str) -> BlockedAccounts:
        users = self._host.accounts.get_many(self.blocked_by(user_id))
        return BlockedAccounts([user.partial() for user in users.values()])

    def block(self, user_id: str, blocked_id: str) -> None:
        if blocked_id == user_id:
            raise invalid("user_id", "You cannot block yourself")
        if self._host.accounts.get(blocked_id) is None:
            raise UNKNOWN_USER()
        if blocked_id in (blocked := self.blocked_by(user_id)):
            return
        if len(blocked) >= MAX_BLOCKS_PER_ACCOUNT:
            raise LIMIT_REACHED(f"The limit is {MAX_BLOCKS_PER_ACCOUNT} blocked accounts.")
        row = BlockRow.insert(user_id=user_id, blocked_id=blocked_id)
        row.on_conflict_ignore().execute(self._database)
        self._announce_blocks(user_id)

    def unblock(self, user_id: str, blocked_id: str) -> None:
        pair = BlockRow.user_id == user_id, BlockRow.blocked_id == blocked_id
        if BlockRow.delete().where(*pair).execute(self._database):
            self._announce_blocks(user_id)

    def check_can_talk(self, guild_id: str, user_id: str) -> None:
        """Raises for a mute in this guild, or on the whole site."""
        if moderation := self._host.service("moderation"):
            moderation.check_can_talk(user_id)
        sql = "SELECT until FROM chat_mutes WHERE guild_id = ? AND user_id = ? AND until > ?"
        mutes = run_sql(self._database, sql, guild_id, user_id, self._host.clock.now()).fetchall()
        if mutes and user_id not in self._highest(guild_id):
            raise MUTED(until=timestamp(mutes[0][0]))

    def mutes_of(self, user_id: str) -> list[ChatMute]:
        return self._mutes(MuteRow.user_id == user_id)

    def mutes_in(self, guild_id: str) -> list[ChatMute]:
        highest = self._highest(guild_id)
        return self._mutes(MuteRow.guild_id == guild_id, MuteRow.user_id.not_in(highest))

    def mute(self, actor_id: str, guild_id: str, user_id: str, seconds: int) -> ChatMute:
        if self._host.accounts.get(user_id) is None:
            raise UNKNOWN_USER()
        now = self._host.clock.now()
        others = MuteRow.guild_id == guild_id, MuteRow.user_id != user_id, MuteRow.until > now
        if MuteRow.select().where(*others).count(self._database) >= MAX_MUTES_PER_GUILD:
            raise LIMIT_REACHED(f"The limit is {MAX_MUTES_PER_GUILD} mutes in a guild.")
        until = now + seconds * 1000
        if self._set_mute(guild_id, user_id, until, MuteRow.until != until):
            self.report(actor_id, guild_id, user_id, "muted_in_guild")
        return ChatMute(guild_id, user_id, timestamp(until))

    def unmute(self, actor_id: str, guild_id: str, user_id: str) -> None:
        member = MuteRow.guild_id == guild_id, MuteRow.user_id == user_id
        in_force = MuteRow.until > self._host.clock.now()
        if MuteRow.delete().where(*member, in_force).execute(self._database):
            self._announce_mute(ChatMute(guild_id, user_id, None))
            self.report(actor_id, guild_id, user_id, "unmuted_in_guild")

    def report(self, actor_id: str, guild_id: str, user_id: str, action: str) -> None:
        """Tell other plugins what a moderator did, so that it reaches an audit log."""
        self._host.gather(
            "member_moderated", actor_id=actor_id, guild_id=guild_id, user_id=user_id, action=action
        )

    def pass_on(self, user_id: str, heir_id: str) -> None:
        """Copy an account's mutes, and its blocks in both directions."""
        database = self._database
        pairs = [(heir_id, id_) for id_ in self.blocked_by(user_id)]
        pairs += [(id_, heir_id) for id_ in sorted(self.blockers_of(user_id))]
        pairs = [pair for pair in pairs if pair != (heir_id, heir_id)]
        for blocker_id, blocked_id in pairs:
            row = BlockRow.insert(user_id=blocker_id, blocked_id=blocked_id)
            row.on_conflict_ignore().execute(database)
            self._host.clock.pause()
        for blocker_id in dict(pairs):
            self._announce_blocks(blocker_id)
            self._host.clock.pause()
        mutes = MuteRow.user_id == user_id, MuteRow.until > self._host.clock.now()
        for mute in list(MuteRow.select().where(*mutes).execute(database)):
            self._set_mute(mute.guild_id, heir_id, mute.until, MuteRow.until < mute.until)

    def forget(self, user_id: str) -> None:
        in_slices(self._host, BlockRow.delete(), BlockRow.user_id == user_id)
        in_slices(self._host, BlockRow.delete(), BlockRow.blocked_id == user_id)
        in_slices(self._host, MuteRow.delete(), MuteRow.user_id == user_id)

    def forget_guild(self, guild_id: str) -> None:
        in_slices(self._host, MuteRow.delete(), MuteRow.guild_id == guild_id)

    def prune(self) -> None:
        in_slices(self._host, MuteRow.delete(), MuteRow.until <= self._host.clock.now())

    def _highest(self, guild_id: str) -> list[str]:
        """Those whom no mute binds, since nobody could lift it: the owner, or a site's admins."""
        guild, moderation = self._host.guilds.find(guild_id), self._host.service("moderation")
        if guild and guild.site_owned and moderation:
            return [user_id for user_id, role in moderation.roles().items() if role == "admin"]
        return [guild.owner_id] if guild else []

    def _mutes(self, *conditions: object) -> list[ChatMute]:
        rows = MuteRow.select().where(*conditions, MuteRow.until > self._host.clock.now())
        found = rows.order_by(MuteRow.until).execute(self._database)
        return [ChatMute(row.guild_id, row.user_id, timestamp(row.until)) for row in found]

    def _set_mute(self, guild_id: str, user_id: str, until: int, replaces: object) -> bool:
        """False if there is an earlier mute, and it does not meet the condition `replaces`."""
        row = MuteRow.insert(guild_id=guild_id, user_id=user_id, until=until).on_conflict(
            conflict_target=[MuteRow.guild_id, MuteRow.user_id],
            update={"until": until},
            where=replaces,
        )
        if is_set := bool(self._database.execute(row).rowcount):
            self._announce_mute(ChatMute(guild_id, user_id, timestamp(until)))
        return is_set

    def _announce_blocks(self, user_id: str) -> None:
        self._host.dispatch([user_id], "CHAT_BLOCKS_UPDATE", self.list_blocks(user_id))
        self._host.gather("talk_restricted", user_id=user_id)

    def _announce_mute(self, mute: ChatMute) -> None:
        self._host.dispatch([mute.user_id], "CHAT_MUTE_UPDATE", mute)
        self._host.gather("talk_restricted", user_id=mute.user_id)
