"""The halls: the channels of a guild that the site owns, and the overflow halls beside them."""

from collections.abc import Callable
from itertools import count

from oyunhane.kernel import Host, Unavailable
from oyunhane.plugins.lobby.models import GuildRow
from oyunhane.plugins.lobby.settings import Settings

THEME = "hall"
LOBBY_MS = 600_000
PAUSE_MS = 300_000
CROWD = 300
FULL_NOTED_MS = 2_000


class Halls:
    """The guild is the only record of them. An overflow hall is named like `Kahvehane 2`."""

    def __init__(self, host: Host, settings: Settings, changed: Callable[[], object]) -> None:
        self._host = host
        self._names = settings.halls
        self._changed = changed
        self._guild_id: str | None = None
        self._full_until: dict[str, int] = {}

    @property
    def guild_id(self) -> str:
        if self._guild_id is None:
            raise Unavailable("the halls have not been made yet")
        return self._guild_id

    def make(self) -> None:
        """Once a node has done this, it does nothing more."""
        if self._guild_id:
            return
        host = self._host
        row = GuildRow.insert(number=1, guild_id=host.node.new_id())
        row.on_conflict_ignore().execute(host.database)
        guild_id = GuildRow.select(GuildRow.guild_id).scalar(host.database)
        host.site_guilds.put(guild_id, self._names[0])
        for name in self._names:
            self._put(guild_id, name)
        self._guild_id = guild_id

    def all(self) -> dict[str, str]:
        """Their names by channel ID, in the config's order, each followed by its overflow halls."""
        channels = self._host.site_guilds.channels(self.guild_id)
        order = [name for hall in self._names for name in self._family(hall, channels)]
        return {channels[name]: name for name in (*order, *channels)}

    def includes(self, channel_id: str) -> bool:
        site = self._host.site_guilds
        return self._guild_id is not None and channel_id in site.channels(self._guild_id).values()

    def with_free_table(self) -> str:
        """The channel for a new table."""
        channels, now = self._host.site_guilds.channels(self.guild_id), self._host.clock.now()
        for hall in self._names:
            for channel_id in map(channels.__getitem__, self._family(hall, channels)):
                if self._full_until.get(channel_id, 0) <= now:
                    if self._has_room(channel_id):
                        return channel_id
                    self._full_until[channel_id] = now + FULL_NOTED_MS
        channel_id = self._with_room(self._names[0])
        if self._has_room(channel_id):
            return channel_id
        raise Unavailable("no hall has a free table")

    def add_overflow_if_full(self, channel_id: str) -> None:
        if not self._has_room(channel_id):
            channels = self._host.site_guilds.channels(self.guild_id)
            for hall in self._names:
                if channel_id in map(channels.get, self._family(hall, channels)):
                    self._with_room(hall)

    def review(self) -> None:
        """Keep room beside each hall. Remove the other empty ones, unless the config names them."""
        wanted = {self._with_room(hall) for hall in self._names}
        voice = self._host.voice
        for channel_id, name in self.all().items():
            if name in self._names or channel_id in wanted or voice.connected(channel_id):
                continue
            if "open" not in voice.slots(channel_id).values():
                self._host.site_guilds.delete_channel(self.guild_id, channel_id)
                self._full_until.pop(channel_id, None)
                self._changed()

    def _with_room(self, hall: str) -> str:
        """The first of a hall and its overflow halls that is not full, or else a new one."""
        channels = self._host.site_guilds.channels(self.guild_id)
        for name in self._family(hall, channels):
            # An overflow hall would be no use if the config's theme left halls with no table.
            if self._has_room(channels[name]) or not self._host.voice.slots(channels[name]):
                return channels[name]
        names = (hall if number == 1 else f"{hall} {number}" for number in count(1))
        return self._put(self.guild_id, next(name for name in names if name not in channels))

    def _has_room(self, channel_id: str) -> bool:
        voice = self._host.voice
        return len(voice.connected(channel_id)) < CROWD and bool(voice.free_slots(channel_id))

    def _family(self, hall: str, channels: dict[str, str]) -> list[str]:
        """The names of a hall and of its overflow halls, as far as they exist."""
        numbered = {
            int(number): name
            for name in channels
            if name not in self._names and (number := name.removeprefix(f"{hall} ")).isdecimal()
            if number != name
        }
        return [hall] * (hall in channels) + [numbered[number] for number in sorted(numbered)]

    def _put(self, guild_id: str, name: str) -> str:
        site = self._host.site_guilds
        channel_id = site.put_channel(guild_id, name, THEME, lobby_ms=LOBBY_MS, pause_ms=PAUSE_MS)
        self._changed()
        return channel_id
