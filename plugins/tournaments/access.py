"""Who may see a tournament, make one and run it."""

from collections.abc import Iterable

from oyunhane.kernel import ApiError, Host
from oyunhane.kernel.guilds import MANAGE_GUILD, MISSING_PERMISSIONS
from oyunhane.plugins.tournaments.store import Store
from oyunhane.plugins.tournaments.tournament import UNKNOWN_TOURNAMENT, Head, Tournament


class Access:
    def __init__(self, host: Host, store: Store) -> None:
        self._host = host
        self._store = store

    def is_staff(self, user_id: str) -> bool:
        moderation = self._host.service("moderation")
        return bool(moderation and moderation.standing(user_id).role)

    def suspended(self, user_ids: Iterable[str]) -> list[str]:
        moderation = self._host.service("moderation")
        return [user_id for user_id in user_ids if moderation and moderation.suspension(user_id)]

    def check_may_make(self, user_id: str, guild_id: str | None) -> None:
        if guild_id:
            self._host.guilds.require(user_id, guild_id, MANAGE_GUILD)
        elif not self.is_staff(user_id):
            raise MISSING_PERMISSIONS("Only staff make a tournament for the whole site.")

    def may_make(self, user_id: str, guild_id: str | None) -> bool:
        try:
            self.check_may_make(user_id, guild_id)
        except ApiError:
            return False
        return True

    def may_enter(self, user_id: str, head: Head) -> bool:
        return not head.guild_id or bool(self._host.guilds.members_among(head.guild_id, [user_id]))

    def may_run(self, user_id: str, head: Head) -> bool:
        """Whoever could have made it can mend it, in case its maker is not there on the night."""
        is_maker = user_id == head.organiser_id and self.may_enter(user_id, head)
        return is_maker or self.is_staff(user_id) or self.may_make(user_id, head.guild_id)

    def seen_by(self, user_id: str, id_: str) -> Tournament:
        tournament = self._store.get(id_)
        is_theirs = user_id in tournament.entries or self.may_enter(user_id, tournament.head)
        if not (is_theirs or self.is_staff(user_id)):
            raise UNKNOWN_TOURNAMENT()
        return tournament

    def run_by(self, user_id: str, id_: str) -> Tournament:
        tournament = self.seen_by(user_id, id_)
        if not self.may_run(user_id, tournament.head):
            raise MISSING_PERMISSIONS("Only the tournament's organiser may do this.")
        return tournament
