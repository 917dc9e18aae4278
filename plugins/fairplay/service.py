"""The routes, and what the plugin does with each finished game and each account."""

from typing import Any

from oyunhane.kernel import (
    ADMIN,
    Bucket,
    Consumer,
    ErrorCode,
    GameRecord,
    Host,
    Snowflake,
    User,
    hookimpl,
    route,
)
from oyunhane.plugins.fairplay.pairs import Pairs
from oyunhane.plugins.fairplay.rolls import BOTS, SITE, RollCounts
from oyunhane.plugins.fairplay.wire import Agreement, OwnRolls, Signs, SiteRolls

NOT_REPORTED = ErrorCode(404, "ACCOUNT_NOT_REPORTED", "You can read no report about this account.")
READ_SITE = Bucket("fairplay:site", 20, 10)
READ_OWN = Bucket("fairplay:own", 20, 10)


class FairPlay:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._rolls = RollCounts(host)
        self._pairs = Pairs(host)

    @route("GET", "/v1/table-games/rolls", READ_SITE, credential="none")
    def get_site_rolls(self) -> SiteRolls:
        """The rolls of all finished games, beside what chance expects.

        The ranges come from Bernstein's inequality, so they hold however few the rolls. Tavla's
        opening roll is left out, because it is thrown again until its dice differ.
        """
        return SiteRolls(self._rolls.of(SITE), self._rolls.of(BOTS))

    @route("GET", "/v1/users/@me/table-game-rolls", READ_OWN)
    def get_my_rolls(self, user: User) -> OwnRolls:
        """The caller's rolls in finished games, beside what chance expects."""
        return OwnRolls(self._rolls.of(user.id))

    @route(
        "GET",
        "/v1/admin/users/{user_id}/fair-play",
        ADMIN,
        credential="admin",
        role="moderator",
        errors=[NOT_REPORTED],
    )
    def get_signs(self, user: User | None, user_id: Snowflake) -> Signs:
        """Whom a reported account plays with, how that ends, and how often its move is the best.

        Tables with more than 10 accounts are left out.
        """
        moderation = self._host.service("moderation")
        if not (moderation and moderation.is_reported(user_id, user)):
            raise NOT_REPORTED()
        pairs = self._pairs
        return Signs(pairs.overall(user_id), pairs.companions(user_id), self._agreement(user_id))

    @hookimpl
    def routes(self) -> list[object]:
        """Every plugin has been set up by now, so a faulty `roll_events` can stop the start."""
        _ = self._rolls.declared
        return [self]

    @hookimpl
    def consumers(self) -> list[Consumer]:
        return [Consumer("fairplay", self._take)]

    @hookimpl(optionalhook=True)
    def page_config(self) -> dict[str, list[str]]:
        return {"kinds": sorted(self._rolls.declared)}

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        return {
            "rolls": self._rolls.of(user.id),
            "overall": self._pairs.overall(user.id),
            "companions": self._pairs.exported(user.id),
        }

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        self._rolls.forget(user_id)
        self._pairs.forget(user_id)

    def _take(self, record: GameRecord) -> None:
        """An account may have been deleted since, and another venue's players need not be any."""
        accounts = self._host.accounts.get_many(record.people)
        self._rolls.count(record, accounts)
        self._pairs.count(record, accounts)

    def _agreement(self, user_id: str) -> list[Agreement]:
        review = self._host.service("review")
        found = {kind: review.agreement(user_id, kind) for kind in self._host.games if review}
        return [
            Agreement(kind, each.games, each.moves, each.best_moves, each.mean_loss)
            for kind, each in found.items()
            if each.moves
        ]
