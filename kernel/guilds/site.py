"""Guilds that the site owns. Every change here can be repeated, or made by two nodes at once."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from oyunhane.kernel.guilds.guild import SITE, VOICE, Channel, Guild, Member, Role
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.store.node import Node


class SiteGuilds:
    """This is `host.site_guilds`. The site is a member like any owner, but it has no account."""

    def __init__(self, guilds: Guilds, node: Node) -> None:
        self._guilds = guilds
        self._node = node

    def put(self, guild_id: str, name: str) -> None:
        if self._guilds.find(guild_id) is None:
            self._guilds.insert(Guild.blank(guild_id, name, SITE))
        self._edit(guild_id, lambda guild: replace(guild, name=name))

    def delete(self, guild_id: str) -> None:
        if (guild := self._guilds.find(guild_id)) and guild.site_owned:
            self._guilds.delete(guild_id, None)

    def channels(self, guild_id: str) -> dict[str, str]:
        return _ids(self._guilds.guild(guild_id, SITE)[0].channels.values())

    def put_channel(
        self,
        guild_id: str,
        name: str,
        room_theme: str | None = None,
        *,
        lobby_ms: int | None = None,
        pause_ms: int | None = None,
    ) -> str:
        new_id = self._node.new_id()

        def put(guild: Guild) -> Guild:
            id_ = _ids(guild.channels.values()).get(name, new_id)
            channel = guild.channels.get(id_) or Channel(id_, name, VOICE)
            limits = {"lobby_ms": lobby_ms, "pause_ms": pause_ms}
            return guild.with_channel(replace(channel, room_theme=room_theme, **limits))

        return _ids(self._edit(guild_id, put).channels.values())[name]

    def delete_channel(self, guild_id: str, channel_id: str) -> None:
        self._edit(guild_id, lambda guild: guild.without_channel(channel_id))

    def put_role(self, guild_id: str, name: str, permissions: int, position: int) -> str:
        new_id = self._node.new_id()

        def put(guild: Guild) -> Guild:
            id_ = _ids(guild.roles.values()).get(name, new_id)
            return guild.with_role(Role(id_, name, permissions, position))

        return _ids(self._edit(guild_id, put).roles.values())[name]

    def add_member(self, guild_id: str, user_id: str) -> None:
        self._guilds.guild(guild_id, SITE)
        if self._guilds.memberships.get(guild_id, user_id) is None:
            self._guilds.add_member(guild_id, user_id)

    def set_roles(self, guild_id: str, user_id: str, role_ids: Collection[str]) -> None:
        roles = tuple(sorted(role_ids))

        def change(guild: Guild, site: Member, member: Member | None) -> Member | None:
            return member and replace(member, roles=roles)

        member = self._guilds.memberships.get(guild_id, user_id)
        if member and member.roles != roles:
            self._guilds.edit_member(guild_id, SITE, user_id, change)

    def _edit(self, guild_id: str, change: Callable[[Guild], Guild]) -> Guild:
        guild, _ = self._guilds.guild(guild_id, SITE)
        if change(guild) == guild:
            return guild
        return self._guilds.edit(guild_id, SITE, lambda stored, _: change(stored))


def _ids(named: Collection[Channel] | Collection[Role]) -> dict[str, str]:
    return {each.name: each.id for each in named}
