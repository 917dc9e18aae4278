"""All that is held of an account: exporting it, deleting it, and pruning guests."""

from typing import Any

from msgspec import Struct

from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.accounts.user import OwnUser, User
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.guilds.invites import InviteObject, Invites
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.logs import log
from oyunhane.kernel.tables.archive import Archive
from oyunhane.kernel.tables.service import Tables
from oyunhane.kernel.timestamps import timestamp

GAMES_PER_SLICE = 100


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
    invites: list[InviteObject]
    bans: dict[str, str]
    games: list[PlayedGame]
    plugins: dict[str, Any]


class AccountData(Struct, frozen=True):
    accounts: Accounts
    guilds: Guilds
    invites: Invites
    tables: Tables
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

    def delete(self, user_id: str, *, by_owner: bool = False) -> None:
        """The account goes last, so that a deletion which is cut short can be asked for again."""
        self.guilds.forget(user_id)
        self.tables.forget(user_id)
        self.archive.forget(user_id)
        self.accounts.delete(user_id, by_owner=by_owner)

    def prune_guests(self) -> None:
        """One at a time, with a pause after each. A guild that has other members passes to one."""
        deleted = 0
        while user_id := self.accounts.guests.longest_unseen():
            self._pass_on_guilds(user_id)
            self.delete(user_id)
            deleted += 1
            self.clock.pause()
        if deleted:
            log.info("guests were deleted for server.guest_days count=%d", deleted)

    def _pass_on_guilds(self, user_id: str) -> None:
        """Each goes to the oldest account among its other members."""
        for guild in self.guilds.of_user(user_id):
            if guild.owner_id == user_id:
                heirs = [
                    id_ for id_ in self.guilds.memberships.ids(guild.id, limit=2) if id_ != user_id
                ]
                if heirs:
                    self.guilds.hand_over(guild.id, heirs[0])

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

    def _export_games(self, user_id: str) -> list[PlayedGame]:
        games: list[PlayedGame] = []
        before = None
        while records := self.archive.of_player(user_id, before, GAMES_PER_SLICE):
            games += [
                PlayedGame(
                    record.id,
                    record.kind,
                    record.ranked,
                    timestamp(record.started_at),
                    timestamp(record.ended_at),
                    player.position,
                    player.place,
                )
                for record in records
                for player in record.players
                if player.id == user_id
            ]
            before = records[-1].id
            self.clock.pause()
        return games
