"""How a plugin names and shows an account to others."""

from datetime import UTC, datetime

from oyunhane.kernel import User

NAMED_FROM_AGE = 16


def name_of(user: User) -> str:
    return user.global_name or user.username


def is_named_in_public(user: User, now: int) -> bool:
    """False for a child, and for someone who has hidden from the leaderboards."""
    today = datetime.fromtimestamp(now / 1000, UTC)
    born, latest = user.date_of_birth, (today.year - NAMED_FROM_AGE, today.month, today.day)
    is_young = born and (born.year, born.month, born.day) > latest
    return not (is_young or user.settings.get("table_game_leaderboard_hidden"))


def appears_offline(user: User) -> bool:
    """Whether they have asked that nobody be told when they are here."""
    return bool(user.settings.get("appear_offline"))
