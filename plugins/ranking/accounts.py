"""What an account, and its standing with the staff, mean for its place on the boards."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from oyunhane.kernel import Host, User
from oyunhane.plugins.ranking.periods import birthday
from oyunhane.plugins.ranking.settings import Settings


class Account(NamedTuple):
    """It shows on boards from `listed_from` on. With None, waiting does not bring it there."""

    user: User
    listed_from: int | None
    host: Host

    def is_member(self, guild_id: str) -> bool:
        return bool(self.host.guilds.members_among(guild_id, [self.user.id]))

    def is_listed(self, now: int) -> bool:
        return self.listed_from is not None and self.listed_from <= now


def read_accounts(host: Host, settings: Settings, user_ids: Iterable[str]) -> dict[str, Account]:
    """Those that were deleted are left out."""
    users = host.accounts.get_many(user_ids)
    return {user_id: account_of(host, settings, user) for user_id, user in users.items()}


def account_of(host: Host, settings: Settings, user: User) -> Account:
    if user.date_of_birth is None or user.settings.get("table_game_leaderboard_hidden"):
        return Account(user, None, host)
    of_age = birthday(user.date_of_birth, settings.min_listed_age)
    free = _suspended_until(host, user.id)
    return Account(user, None if free is None else max(of_age, free), host)


def _suspended_until(host: Host, user_id: str) -> int | None:
    """0 for an account that is not suspended, and None for a suspension with no end."""
    moderation = host.service("moderation")
    suspension = moderation and moderation.suspension(user_id)
    if not suspension:
        return 0
    until = suspension.until
    return round(datetime.fromisoformat(until).timestamp() * 1000) if until else None
