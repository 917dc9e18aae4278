"""What each member is told of a guild: all of it on arrival, then the differences."""

from msgspec import UNSET, Struct
from msgspec.structs import asdict, replace

from oyunhane.kernel.accounts.user import OwnUser, User
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.gateway.frames import GuildDelete, GuildState, GuildUpdate
from oyunhane.kernel.gateway.voice_events import VoiceEvents
from oyunhane.kernel.guilds.guild import VOICE, Channel, Guild, Member, Viewers
from oyunhane.kernel.guilds.objects import ChannelObject, GuildObject, RoleObject
from oyunhane.kernel.guilds.service import GuildChange, MemberChange
from oyunhane.kernel.sessions import Session, Sessions, event, sent_first
from oyunhane.kernel.store.protocols import Fanout
from oyunhane.kernel.subscribers import Audience, Delivery, Subscribers
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.connections import CONNECTIONS_PER_SLICE


class Membership(Struct, frozen=True):
    """What an account now is in a guild. With no `user_id`, the guild has gone."""

    guild_id: str
    user_id: str | None = None
    member: Member | None = None
    is_new: bool = False


class GuildEvents:
    def __init__(
        self,
        access: Access,
        sessions: Sessions,
        subscribers: Subscribers,
        voice: VoiceEvents,
        fanout: Fanout,
        clock: Clock,
    ) -> None:
        self._guilds, self._rooms = access.guilds, access.rooms
        self._connections = access.connections
        self._sessions = sessions
        self._subscribers = subscribers
        self._voice = voice
        self._fanout = fanout
        self._clock = clock
        fanout.subscribe("membership", Membership, self._receive)

    def subscribe(self, session: Session, guild: Guild, member: Member) -> GuildState:
        """The guild as it is now. The session gets every change from here on."""
        scoped, user_id = self._subscribers.add(session, guild, member), member.user_id
        channels = ChannelObject.seen_by(guild, member)
        shown = [channel.id for channel in channels if channel.type == VOICE]
        counts = {id_: count for id_ in shown if scoped and (count := self._voice.head_count(id_))}
        if scoped:
            own = self._connections.channels_of(user_id).values()
            shown = [id_ for id_ in shown if id_ in own]
        voices = [state for id_ in shown for state in self._rooms.states(guild, id_)]
        members = self._guilds.memberships.objects(guild, [user_id])
        members.update({state.user_id: state.member for state in voices if state.member})
        return GuildState(
            id=guild.id,
            properties=GuildObject.of(guild),
            roles=RoleObject.all_of(guild),
            channels=channels,
            members=list(members.values()),
            voice_states=voices,
            head_counts=counts if scoped else UNSET,
        )

    def guild_changed(self, change: GuildChange) -> None:
        before, after = change.before, change.after
        if change.former is not None:
            self._fanout.publish("membership", Membership(before.id))
            return
        shown = GuildObject.of(after)
        if GuildObject.of(before) != shown or before.roles != after.roles:
            update = GuildUpdate(**asdict(shown), roles=RoleObject.all_of(after))
            self._dispatch(Audience(after.id), "GUILD_UPDATE", update)
        for channel_id in change.channels_affected():
            self._announce_channel(before, after, channel_id)
            self._clock.pause()

    def member_changed(self, change: MemberChange) -> None:
        guild, user_id, before, after = change.guild, change.user_id, change.before, change.after
        self._fanout.publish("membership", Membership(guild.id, user_id, after, before is None))
        if before and after:
            self._announce_member(guild, user_id)
        elif member := after or before:
            name = "GUILD_MEMBER_ADD" if after else "GUILD_MEMBER_REMOVE"
            shown = self._guilds.memberships.objects(guild, [user_id], {user_id: member})
            self._dispatch(Audience(guild.id, scoped=False, but=(user_id,)), name, *shown.values())
        own = Audience(guild.id, user_ids=(user_id,))
        for channel in guild.channels.values() if before and after else ():
            saw, sees = guild.allows(before, 0, channel), guild.allows(after, 0, channel)
            if saw and not sees:
                self._dispatch(own, "CHANNEL_DELETE", ChannelObject.of(guild, channel))
            elif sees and not saw:
                self._show_channel(own, guild, channel)
            self._clock.pause()

    def account_renamed(self, user: User) -> None:
        self._sessions.dispatch([user.id], "USER_UPDATE", OwnUser.of(user))
        for guild in self._guilds.of_user(user.id):
            self._announce_member(guild, user.id)
            self._clock.pause()

    def _announce_member(self, guild: Guild, user_id: str) -> None:
        for shown in self._guilds.memberships.objects(guild, [user_id]).values():
            for audience in (Audience(guild.id, scoped=False), self._beside(guild, user_id)):
                self._dispatch(audience, "GUILD_MEMBER_UPDATE", shown)

    def _announce_channel(self, before: Guild, after: Guild, channel_id: str) -> None:
        """A member who gains or loses sight of a channel is told that it was created or deleted."""
        old, new = before.channels.get(channel_id), after.channels.get(channel_id)
        saw, sees = Viewers.of(before, channel_id), Viewers.of(after, channel_id)
        if old and saw and saw != sees:
            lost = Audience(after.id, among=(saw,), outside=sees)
            self._dispatch(lost, "CHANNEL_DELETE", ChannelObject.of(before, old))
        if new and saw and sees and old != new:
            kept = Audience(after.id, among=(saw, sees))
            self._dispatch(kept, "CHANNEL_UPDATE", ChannelObject.of(after, new))
        if new and sees and saw != sees:
            self._show_channel(Audience(after.id, among=(sees,), outside=saw), after, new)

    def _show_channel(self, audience: Audience, guild: Guild, channel: Channel) -> None:
        self._dispatch(audience, "CHANNEL_CREATE", ChannelObject.of(guild, channel))
        if ids := list(self._rooms.get(channel.id).connections):
            self._voice.recount(guild.id, channel.id)
        for start in range(0, len(ids), CONNECTIONS_PER_SLICE):
            room = self._rooms.get(channel.id)  # It can change in each pause.
            here = room.pick({*ids[start : start + CONNECTIONS_PER_SLICE]})
            states = self._rooms.states_of(guild, channel.id, room, here)
            self._dispatch(replace(audience, scoped=False), "VOICE_STATE_UPDATE", *states)
            self._clock.pause()

    def _beside(self, guild: Guild, user_id: str) -> Audience:
        """The scoped sessions of an account, and of those in a channel where it is or plays."""
        own = set(self._connections.channels_of(user_id).values())
        if location := self._rooms.location_of(user_id):
            own.add(location.channel_id)
        channel_ids = guild.channels.keys() & own
        user_ids = {user_id}.union(*(self._rooms.get(id_).seats for id_ in channel_ids))
        return Audience(guild.id, scoped=True, user_ids=tuple(user_ids))

    def _dispatch(self, audience: Audience, name: str, *data: object) -> None:
        self._subscribers.dispatch(Delivery(audience, [event(name, each) for each in data]))

    def _receive(self, news: Membership) -> None:
        sessions = (
            self._sessions.by_user.get(news.user_id, ())
            if news.user_id
            else tuple(self._subscribers.find(Audience(news.guild_id)))
        )
        if news.member is None:
            deleted = event("GUILD_DELETE", GuildDelete(news.guild_id))
            for session in sessions:
                self._subscribers.remove(session, news.guild_id)
                session.send(deleted)
        elif sessions and (guild := self._guilds.find(news.guild_id)):
            for session in sessions:
                if news.is_new:
                    with sent_first([session]) as first:
                        state = self.subscribe(session, guild, news.member)
                        first.append(event("GUILD_CREATE", state))
                else:
                    self._subscribers.add(session, guild, news.member)
