"""Telling this node's sessions of voice, with head counts and whole channels for the scoped."""

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.gateway.frames import ChannelVoiceStates, HeadCounts
from oyunhane.kernel.guilds.guild import Guild
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.sessions import event, sent_first
from oyunhane.kernel.store.cache import Cache
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.subscribers import Audience, Subscribers, group_alike
from oyunhane.kernel.voice.rooms import VOICE_NEWS, Rooms, VoiceNews

# A larger guild gets its counts less often, so that they cost no more as it grows.
HEAD_COUNTS_PER_SECOND = 1_000


class VoiceEvents:
    def __init__(
        self, subscribers: Subscribers, guilds: Guilds, rooms: Rooms, storage: Storage, clock: Clock
    ) -> None:
        self._subscribers = subscribers
        self._guilds = guilds
        self._rooms = rooms
        self._fanout = storage.fanout
        self._clock = clock
        self._counts = Cache("head count", lambda id_: len(rooms.get(id_).seats), storage, clock)
        self._unsent: dict[str, dict[str, None]] = {}
        self._resting: dict[str, int] = {}
        storage.fanout.subscribe(VOICE_NEWS, VoiceNews, self._receive)

    def head_count(self, channel_id: str) -> int:
        return self._counts.get(channel_id) or 0

    def recount(self, guild_id: str, channel_id: str) -> None:
        """Have every node send this channel's count with its next."""
        self._fanout.publish(VOICE_NEWS, VoiceNews(guild_id, channel_id))

    def send_head_counts(self) -> None:
        """Send the counts that have changed. This runs once a second."""
        now = self._clock.now()
        self._resting = {id_: until for id_, until in self._resting.items() if until > now}
        for guild_id in [id_ for id_ in self._unsent if id_ not in self._resting]:
            channel_ids = self._unsent.pop(guild_id)
            if listeners := len(self._subscribers.find(Audience(guild_id, scoped=True))):
                self._resting[guild_id] = now + 1000 * listeners // HEAD_COUNTS_PER_SECOND
                counts = {channel_id: self.head_count(channel_id) for channel_id in channel_ids}
                if guild := self._guilds.find(guild_id):
                    self._send_counts(guild, counts)
            self._clock.pause()

    def _send_counts(self, guild: Guild, counts: dict[str, int]) -> None:
        channels = [guild.channels[id_] for id_ in counts if id_ in guild.channels]
        named = {guild.owner_id}.union(*(channel.overwrites for channel in channels))
        found = self._subscribers.find(Audience(guild.id, scoped=True))
        encoded: dict[tuple[str, ...], bytes] = {}
        for member, sessions in group_alike(found, named):
            if seen := tuple(each.id for each in channels if guild.allows(member, 0, each)):
                if seen not in encoded:
                    data = HeadCounts(guild.id, {id_: counts[id_] for id_ in seen})
                    encoded[seen] = event("CHANNEL_HEAD_COUNTS", data)
                for session in sessions:
                    session.send(encoded[seen], behind=True)
            self._clock.pause()

    def _receive(self, news: VoiceNews) -> None:
        guild_id, channel_id = news.guild_id, news.channel_id
        if news.recount:
            self._counts.drop(channel_id)
            self._unsent.setdefault(guild_id, {})[channel_id] = None
        joined = self._subscribers.find(Audience(guild_id, scoped=True, user_ids=news.joined))
        with sent_first(joined) as first:
            for delivery in news.deliveries:
                self._subscribers.deliver(delivery)
            if joined and (guild := self._guilds.find(guild_id)):
                states = self._rooms.states(guild, channel_id)
                whole = ChannelVoiceStates(guild_id, channel_id, states)
                first.append(event("CHANNEL_VOICE_STATES", whole))
