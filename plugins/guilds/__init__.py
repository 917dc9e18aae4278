"""Making and editing guilds, their roles, channels, invites and bans, and private rooms."""

from collections.abc import Sequence

from oyunhane.kernel import Host, Job, Schema, hookimpl
from oyunhane.plugins.guilds.invites import Invites
from oyunhane.plugins.guilds.models import SCHEMA
from oyunhane.plugins.guilds.private_rooms import PrivateRooms
from oyunhane.plugins.guilds.routes.channels import ChannelRoutes
from oyunhane.plugins.guilds.routes.guilds import GuildRoutes
from oyunhane.plugins.guilds.routes.invites import InviteRoutes
from oyunhane.plugins.guilds.routes.roles import RoleRoutes


class Guilds:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._private_rooms = PrivateRooms(host)
        self._invites = Invites(host, self._private_rooms)

    @hookimpl
    def routes(self) -> list[object]:
        host, invites = self._host, self._invites
        return [
            GuildRoutes(host, invites),
            ChannelRoutes(host),
            RoleRoutes(host),
            InviteRoutes(host, invites),
        ]

    @hookimpl
    def services(self) -> dict[str, object]:
        return {"invites": self._invites, "private_rooms": self._private_rooms}

    @hookimpl
    def jobs(self) -> list[Job]:
        return [Job(600, self._private_rooms.prune, one_node=True)]

    @hookimpl
    def voice_changed(self, channel_id: str) -> None:
        self._private_rooms.note_use(channel_id)

    @hookimpl
    def channels_deleted(self, guild_id: str, channel_ids: Sequence[str]) -> None:
        self._invites.forget_channels(guild_id, channel_ids)

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        self._invites.forget_account(user_id)


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def setup(host: Host) -> Guilds:
    return Guilds(host)
