"""All that is held of an account, as its export."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Struct

from oyunhane.kernel import Host, OwnUser, User, documented_as, timestamp
from oyunhane.kernel.guilds import InviteObject
from oyunhane.plugins.accountdata.devices import Device, devices


class JoinedGuild(Struct):
    id: str
    name: str
    owned: bool
    joined_at: str
    roles: list[str]


class PlayedGame(Struct):
    id: str
    game: str
    ranked: bool
    started_at: str
    ended_at: str
    position: int
    place: int | None


class AccountExport(Struct):
    """`sign_ins` has when each live token was made. `bans` is by guild, and `plugins` by name."""

    exported_at: str
    user: OwnUser
    created_at: str
    settings: dict[str, Any]
    sign_ins: list[str]
    devices: list[Device]
    guilds: list[JoinedGuild]
    invites: Annotated[Any, documented_as(list[InviteObject])]
    bans: dict[str, str]
    games: Annotated[Any, documented_as(list[PlayedGame])]
    plugins: dict[str, Any]


def export(host: Host, user: User) -> AccountExport:
    signed_in = devices(host, user.id)
    return AccountExport(
        exported_at=timestamp(host.clock.now()),
        user=OwnUser.of(user),
        created_at=timestamp(user.created_at),
        settings=user.settings,
        sign_ins=[device.created_at for device in signed_in],
        devices=signed_in,
        guilds=joined_guilds(host, user.id),
        invites=host.invites.made_by(user.id) if host.service("invites") else [],
        bans={id_: timestamp(at) for id_, at in host.guilds.bans_of(user.id).items()},
        games=_played_games(host, user.id),
        plugins=host.gather("export_account", user=user),
    )


def joined_guilds(host: Host, user_id: str) -> list[JoinedGuild]:
    return [
        JoinedGuild(
            guild.id,
            guild.name,
            guild.owner_id == user_id,
            timestamp(member.joined_at),
            [guild.roles[role_id].name for role_id in guild.roles_of(member)],
        )
        for guild in host.guilds.of_user(user_id)
        if (member := host.guilds.member(guild.id, user_id))
    ]


def _played_games(host: Host, user_id: str) -> Iterator[PlayedGame]:
    return (
        PlayedGame(
            record.id,
            record.kind,
            record.ranked,
            timestamp(record.started_at),
            timestamp(record.ended_at),
            player.position,
            player.place,
        )
        for record in host.archive.all_of_player(user_id)
        for player in record.players
        if player.id == user_id
    )
