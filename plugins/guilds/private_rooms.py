"""Private rooms: temporary guilds of one table, which go when nobody uses them."""

from contextlib import suppress

from msgspec.structs import replace

from oyunhane.kernel import ApiError, Host
from oyunhane.kernel.guilds import VOICE, Channel, Guild
from oyunhane.plugins.guilds.models import PrivateRoomRow

THEME = "gece-lounge"  # It has one table.
UNUSED_MS = 86_400_000
NOTED_EVERY_MS = 3_600_000
MAX_PER_ACCOUNT = 20


class PrivateRooms:
    """This is the service `private_rooms`."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def open(self, owner_id: str, name: str) -> tuple[str, str]:
        """The IDs of the new guild and of its channel."""
        host = self._host
        guild = replace(Guild.blank(host.node.new_id(), name, owner_id), temporary=True)
        channel = Channel(host.node.new_id(), name, VOICE, THEME)
        row = PrivateRoomRow.insert(guild_id=guild.id, used_at=host.node.uptime())
        host.guilds.insert(guild.with_channel(channel), lambda: host.database.execute(row))
        self.make_room(owner_id, guild.id)
        return guild.id, channel.id

    def make_room(self, user_id: str, joined_id: str) -> None:
        """An account that is in too many leaves the oldest in which it neither plays nor talks."""
        host = self._host
        others = [g for g in host.guilds.of_user(user_id) if g.temporary and g.id != joined_id]
        if (excess := len(others) + 1 - MAX_PER_ACCOUNT) > 0:
            table = host.voice.table_of(user_id)
            idle = [
                guild
                for guild in others
                if not (table and table.location.startswith(f"{guild.id}/"))
                and not any(user_id in host.voice.connected(id_) for id_ in guild.channels)
            ]
            for guild in idle[:excess]:
                with suppress(ApiError):  # It has just been deleted.
                    host.guilds.leave_to_others(guild.id, user_id)

    def note_use(self, channel_id: str) -> None:
        guild, row = self._host.guilds.of_channel(channel_id), PrivateRoomRow
        if guild and guild.temporary:
            now = self._host.node.uptime()
            stale = row.guild_id == guild.id, row.used_at < now - NOTED_EVERY_MS
            row.update(used_at=now).where(*stale).execute(self._host.database)

    def prune(self) -> None:
        host, row = self._host, PrivateRoomRow
        unused = row.used_at < host.node.uptime() - UNUSED_MS - NOTED_EVERY_MS
        for guild_id in list(row.select(row.guild_id).where(unused).scalars(host.database)):
            guild = host.guilds.find(guild_id)
            if not (guild and any(map(self._is_in_use, guild.channels))):
                with suppress(ApiError):  # Its owner has deleted it.
                    host.guilds.delete(guild_id, None)
                row.delete().where(row.guild_id == guild_id).execute(host.database)
            host.clock.pause()

    def _is_in_use(self, channel_id: str) -> bool:
        voice = self._host.voice
        return bool(voice.connected(channel_id)) or "open" in voice.slots(channel_id).values()
