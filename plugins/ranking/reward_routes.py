"""Reading the showcase, and an admin's routes for it and for its two catalogues."""

from typing import TypeVar

import msgspec
from msgspec import Struct

from oyunhane.kernel import (
    ADMIN,
    FEATURE_DISABLED,
    Bucket,
    ErrorCode,
    Host,
    invalid,
    is_blank,
    route,
)
from oyunhane.plugins.ranking.models import RewardRow, upsert
from oyunhane.plugins.ranking.rewards import (
    TIERS,
    Badge,
    BadgeChoice,
    Catalogues,
    Cosmetic,
    ItemId,
    Showcase,
    ShowcasePlan,
)
from oyunhane.plugins.ranking.routes import check_switch

S = TypeVar("S", bound=Struct)

UNKNOWN_ITEM = ErrorCode(404, "UNKNOWN_ITEM", "The catalogue has no such item.")
READ = Bucket("table_game:rewards", 20, 10)
MAX_ITEMS_PER_CATALOGUE = 500

PLAN = "/v1/admin/table-games/rewards"
COSMETICS = "/v1/admin/cosmetics"
BADGES = "/v1/admin/badges"


class RewardRoutes:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database

    @route("GET", "/v1/table-games/rewards", READ, errors=[FEATURE_DISABLED])
    def get_rewards(self) -> Showcase:
        """The rewards for this season's top players.

        `top10` is ranks 4 to 10, and `top100` is 11 to 100. While `chance_rewards_enabled` is
        false, clients should hide `premium_days` for the two okeys.
        """
        check_switch(self._host)
        return self._catalogues().showcase(self.get_showcase_plan())

    @route("GET", PLAN, ADMIN, credential="admin")
    def get_showcase_plan(self) -> ShowcasePlan:
        """The showcase as it was set."""
        return self._load("showcase", ShowcasePlan).get("", ShowcasePlan())

    @route("PUT", PLAN, ADMIN, credential="admin")
    def set_showcase_plan(self, body: ShowcasePlan) -> ShowcasePlan:
        """Replace the showcase. Every item that it names must be in its catalogue."""
        _check_visible("title", body.title)
        catalogues = self._catalogues()
        for tier in TIERS:
            for index, choice in enumerate(getattr(body, tier)):
                if catalogues.reward(choice) is None:
                    field = "badge_id" if isinstance(choice, BadgeChoice) else "item_id"
                    raise invalid(f"{tier}.{index}.{field}", "The catalogue has no such item")
        self._store("showcase", "", body)
        return body

    @route("GET", COSMETICS, ADMIN, credential="admin")
    def list_cosmetics(self) -> list[Cosmetic]:
        """The avatar decorations that a reward can name."""
        return list(self._load("cosmetics", Cosmetic).values())

    @route("POST", COSMETICS, ADMIN, credential="admin")
    def add_cosmetic(self, body: Cosmetic) -> Cosmetic:
        """Add a decoration, replacing any that has its ID.

        A catalogue holds 500.
        """
        _check_visible("name", body.name)
        self._store("cosmetics", body.id, body)
        return body

    @route("DELETE", COSMETICS + "/{item_id}", ADMIN, credential="admin", errors=[UNKNOWN_ITEM])
    def remove_cosmetic(self, item_id: ItemId) -> None:
        """Remove an item. Rewards that name it are no longer shown."""
        self._remove("cosmetics", item_id)

    @route("GET", BADGES, ADMIN, credential="admin")
    def list_badges(self) -> list[Badge]:
        """The badges that a reward can name."""
        return list(self._load("badges", Badge).values())

    @route("POST", BADGES, ADMIN, credential="admin")
    def add_badge(self, body: Badge) -> Badge:
        """Add a badge, replacing any that has its ID.

        A catalogue holds 500.
        """
        self._store("badges", body.id, body)
        return body

    @route("DELETE", BADGES + "/{badge_id}", ADMIN, credential="admin", errors=[UNKNOWN_ITEM])
    def remove_badge(self, badge_id: ItemId) -> None:
        """Remove an item. Rewards that name it are no longer shown."""
        self._remove("badges", badge_id)

    def _catalogues(self) -> Catalogues:
        return Catalogues(self._load("cosmetics", Cosmetic), self._load("badges", Badge))

    def _load(self, collection: str, kind: type[S]) -> dict[str, S]:
        rows = RewardRow.select(RewardRow.id, RewardRow.data).where(
            RewardRow.collection == collection
        )
        found = self._database.execute(rows.order_by(RewardRow.id))
        return {id_: msgspec.json.decode(data, type=kind) for id_, data in found}

    def _store(self, collection: str, id_: str, value: Struct) -> None:
        data, row = msgspec.json.encode(value).decode(), RewardRow
        same = row.select().where(row.collection == collection, row.id == id_, row.data == data)
        if same.exists(self._database):
            return
        others = RewardRow.select().where(RewardRow.collection == collection, RewardRow.id != id_)
        if others.count(self._database) >= MAX_ITEMS_PER_CATALOGUE:
            raise invalid("id", f"A catalogue holds {MAX_ITEMS_PER_CATALOGUE} items at most")
        upsert(self._database, RewardRow, [(collection, id_, data)])

    def _remove(self, collection: str, id_: str) -> None:
        item = RewardRow.delete().where(RewardRow.collection == collection, RewardRow.id == id_)
        if not item.execute(self._database):
            raise UNKNOWN_ITEM()


def _check_visible(field: str, name: str | None) -> None:
    """The structs do not check this, because a name that was stored earlier must still load."""
    if name is not None and is_blank(name):
        raise invalid(field, "Expected at least one visible character")
