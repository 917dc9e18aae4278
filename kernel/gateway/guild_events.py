"""What each member is told of a guild: all of it on arrival, then the differences."""

from functools import cache

from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.gateway.frames import GuildDelete, GuildState, GuildUpdate
from oyunhane.kernel.guilds.guild import Guild
from oyunhane.kernel.guilds.objects import (
    ChannelObject,
    GuildObject,
    channel_objects,
    member_objects,
    role_objects,
)
from oyunhane.kernel.guilds.service import GuildChange
from oyunhane.kernel.hookspecs import hookimpl
from oyunhane.kernel.sessions import Sessions
from oyunhane.kernel.voice.rooms import Rooms


class GuildEvents:
    def __init__(self, sessions: Sessions, accounts: Accounts, rooms: Rooms) -> None:
        self._sessions = sessions
        self._accounts = accounts
        self._rooms = rooms

    def state(self, guild: Guild, user_id: str) -> GuildState:
        channels = channel_objects(guild, user_id)
        voices = [state for channel in channels for state in self._rooms.states(guild, channel.id)]
        shown = dict.fromkeys([user_id, *(state.user_id for state in voices)])
        members = member_objects(guild, map(self._accounts.get, shown))
        roles = role_objects(guild)
        return GuildState(guild.id, GuildObject.of(guild), roles, channels, members, voices)

    @hookimpl
    def guild_changed(self, change: GuildChange) -> None:
        before, after, dispatch = change.before, change.after, self._sessions.dispatch
        stayed = before.members.keys() & after.members.keys()
        joined, left = after.members.keys() - stayed, before.members.keys() - stayed
        changed = {id_ for id_ in stayed if before.members[id_] != after.members[id_]}
        for user_id in joined:
            dispatch([user_id], "GUILD_CREATE", self.state(after, user_id))
        dispatch(left, "GUILD_DELETE", GuildDelete(before.id))
        if not stayed:
            return
        if (before.name, before.roles) != (after.name, after.roles):
            update = GuildUpdate(after.id, after.name, after.owner_id, role_objects(after))
            dispatch(stayed, "GUILD_UPDATE", update)
        for name, guild, user_ids in (
            ("GUILD_MEMBER_ADD", after, joined),
            ("GUILD_MEMBER_REMOVE", before, left),
            # A deleted role changes all its holders, and GUILD_UPDATE has said so already.
            ("GUILD_MEMBER_UPDATE", after, changed if before.roles == after.roles else set()),
        ):
            for member in member_objects(guild, map(self._accounts.get, user_ids)):
                dispatch(stayed, name, member)
        everyone = cache(lambda: _alike(change, stayed))
        affected = everyone() if before.roles != after.roles else _alike(change, changed)
        for channel_id in before.channels | after.channels:
            edited = before.channels.get(channel_id) != after.channels.get(channel_id)
            if groups := everyone() if edited else affected:
                self._announce_channel(change, channel_id, groups, edited)

    def _announce_channel(
        self, change: GuildChange, channel_id: str, groups: dict[str, list[str]], edited: bool
    ) -> None:
        """A member who gains or loses sight of a channel is told that it was created or deleted."""

        def dispatch(firsts: set[str], name: str, data: object) -> None:
            self._sessions.dispatch([id_ for first in firsts for id_ in groups[first]], name, data)

        before, after = change.before, change.after
        old, new = before.channels.get(channel_id), after.channels.get(channel_id)
        saw = {first for first in groups if old and before.allows(first, 0, old)}
        sees = {first for first in groups if new and after.allows(first, 0, new)}
        if old:
            dispatch(saw - sees, "CHANNEL_DELETE", ChannelObject.of(before, old))
        if new and edited:
            dispatch(saw & sees, "CHANNEL_UPDATE", ChannelObject.of(after, new))
        if new and (newcomers := sees - saw):
            dispatch(newcomers, "CHANNEL_CREATE", ChannelObject.of(after, new))
            for state in self._rooms.states(after, channel_id):
                dispatch(newcomers, "VOICE_STATE_UPDATE", state)


def _alike(change: GuildChange, user_ids: set[str]) -> dict[str, list[str]]:
    """Groups whose members see the same channels before and after, by the first of each."""
    before, after = change.before, change.after
    channels = (*before.channels.values(), *after.channels.values())
    singled_out = {after.owner_id, *(id_ for channel in channels for id_ in channel.overwrites)}
    groups: dict[object, list[str]] = {}
    for id_ in user_ids:
        roles = before.members[id_].roles, after.members[id_].roles
        groups.setdefault(id_ if id_ in singled_out else roles, []).append(id_)
    return {group[0]: group for group in groups.values()}
