"""Who may take a ranked seat, and the rules that stop moderators from canceling their losses."""

from collections.abc import Sequence

from oyunhane.kernel import NOT_ELIGIBLE, ErrorCode, Host, Player, Result, Table, User, hookimpl
from oyunhane.plugins.ranking.periods import DAY_MS
from oyunhane.plugins.ranking.settings import Settings

IN_PROGRESS = ErrorCode(
    409, "TABLE_GAME_RANKED_IN_PROGRESS", "Finish your ranked game in this channel first."
)


class Protections:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._settings = settings

    @hookimpl
    def check_ranked_seat(self, user: User) -> bool:
        days = self._settings.min_account_age_days
        if days and self._host.clock.now() < user.created_at + days * DAY_MS:
            message = f"A ranked seat needs an account that is {days} days old."
            raise NOT_ELIGIBLE(message, reason="account_too_new")
        if not user.verified:
            raise NOT_ELIGIBLE("A ranked seat needs a verified email.", reason="email_unverified")
        if user.account_limited:
            raise NOT_ELIGIBLE("A limited account has no ranked seat.", reason="account_limited")
        return True

    @hookimpl
    def check_slot_removal(self, actor_id: str, tables: Sequence[Table]) -> None:
        if any(_runs_ranked(table) and _playing(table, actor_id) for table in tables):
            raise IN_PROGRESS()

    @hookimpl
    def slots_removed(self, actor_id: str, tables: Sequence[Table]) -> None:
        """A player can remove their own table only by deleting the guild, and then forfeits."""
        for table in filter(_runs_ranked, tables):
            actor = _playing(table, actor_id)
            forfeit = Result.forfeit(actor.position, "leave") if actor else None
            self._host.tables.end(table, forfeit or Result.canceled("theme_changed"))

    @hookimpl
    def player_removed(self, actor_id: str, table: Table) -> None:
        if _runs_ranked(table) and (actor := _playing(table, actor_id)):
            self._host.tables.end(table, Result.forfeit(actor.position, "leave"))


def _playing(table: Table, user_id: str) -> Player | None:
    """Someone who is out has their place already, and no loss left to avoid."""
    return next((player for player in table.humans if player.id == user_id), None)


def _runs_ranked(table: Table) -> bool:
    return table.ranked and table.status == "playing"
