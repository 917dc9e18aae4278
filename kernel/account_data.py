"""All that is held of an account: exporting it, and pruning guests who have nothing to lose."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Struct

from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.accounts.user import OwnUser, User
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.contract.documented import documented_as
from oyunhane.kernel.erasures import Erasures
from oyunhane.kernel.guilds.invites import InviteObject, Invites
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.logs import log
from oyunhane.kernel.tables.archive import Archive
from oyunhane.kernel.timestamps import timestamp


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
    guilds: list[JoinedGuild]
    invites: Annotated[Any, documented_as(list[InviteObject])]
    bans: dict[str, str]
    games: Annotated[Any, documented_as(list[PlayedGame])]
    plugins: dict[str, Any]


class AccountData(Struct, frozen=True):
    accounts: Accounts
    guilds: Guilds
    invites: Invites
    erasures: Erasures
    archive: Archive
    hooks: Hooks
    clock: Clock

    def export(self, user: User) -> AccountExport:
        return AccountExport(
            exported_at=timestamp(self.clock.now()),
            user=OwnUser.of(user),
            created_at=timestamp(user.created_at),
            settings=user.settings,
            sign_ins=[timestamp(at) for at in self.accounts.token_times(user.id)],
            guilds=self._export_guilds(user.id),
            invites=self.invites.made_by(user.id),
            bans={id_: timestamp(at) for id_, at in self.guilds.bans_of(user.id).items()},
            games=self._export_games(user.id),
            plugins=dict(self.hooks.ask("export_account", user=user)),
        )

    def prune_guests(self) -> None:
        """One at a time, with a pause after each. A guild that has other members passes to one."""
        deleted, guests = 0, self.accounts.guests
        while user_id := guests.longest_unseen():
            if (user := self.accounts.get(user_id)) and self._has_something_to_lose(user):
                guests.count_as_seen(user_id)
            else:
                for guild in self.guilds.of_user(user_id):
                    self.guilds.leave_to_others(guild.id, user_id)
                self.erasures.delete(user_id)
                deleted += 1
            self.clock.pause()
        if deleted:
            log.info("guests were deleted for server.guest_days count=%d", deleted)

    def _has_something_to_lose(self, user: User) -> bool:
        return (
            user.verified
            or any(guild.roles for guild in self._export_guilds(user.id))
            or any(len(record.people) > 1 for record in self.archive.all_of_player(user.id))
            or any(self.hooks.hook.keeps_guest(user=user))
        )

    def _export_guilds(self, user_id: str) -> list[JoinedGuild]:
        return [
            JoinedGuild(
                guild.id,
                guild.name,
                guild.owner_id == user_id,
                timestamp(member.joined_at),
                [guild.roles[role_id].name for role_id in guild.roles_of(member)],
            )
            for guild_id, member in self.guilds.memberships.of_user(user_id).items()
            if (guild := self.guilds.find(guild_id))
        ]

    def _export_games(self, user_id: str) -> Iterator[PlayedGame]:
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
            for record in self.archive.all_of_player(user_id)
            for player in record.players
            if player.id == user_id
        )
