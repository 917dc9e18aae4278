import pytest

from tests.plugins.ranking.harness import switch_ranked
from tests.support.names import BLANK

PLAN = "/admin/table-games/rewards"
CROWN = {
    "id": "crown",
    "type": "avatar_decoration",
    "name": "Taç",
    "description": "<b>Altın</b>",
    "asset": "crown.png",
}
CUP = {"id": "77", "icon": "cup.svg", "description": "Ayın birincisi"}
DAYS = {"type": "premium_days", "days": 30}
BOARD = {"type": "offsite", "description": "Bir tavla"}
EMPTY = {"title": None, "chance_rewards_enabled": False} | {
    tier: [] for tier in ("rank1", "rank2", "rank3", "top10", "top100")
}
CHOSEN = EMPTY | {
    "title": "Ekim",
    "chance_rewards_enabled": True,
    "rank1": [DAYS, {"type": "cosmetic", "item_id": "crown"}, BOARD],
    "top100": [{"type": "badge", "badge_id": "77"}],
}


@pytest.fixture
def admin(world):
    world.admin.post("/admin/cosmetics", CROWN).ok()
    world.admin.post("/admin/badges", CUP).ok()
    world.admin.put(PLAN, CHOSEN).ok()
    return world.admin


def showcase(world):
    return world.person().get("/table-games/rewards").ok()


def test_the_showcase_starts_empty(world):
    assert showcase(world) == world.admin.get(PLAN).ok() == EMPTY


def test_players_see_the_named_items_in_full_after_a_restart_too(world, admin):
    world.restart()
    assert admin.get(PLAN).ok() == CHOSEN
    assert showcase(world) == CHOSEN | {
        "rank1": [DAYS, {"type": "cosmetic", "item": CROWN}, BOARD],
        "top100": [{"type": "badge", "badge": CUP}],
    }


def test_a_changed_item_shows_and_a_removed_one_is_left_out(world, admin):
    admin.post("/admin/cosmetics", CROWN | {"name": "Yeni"}).ok()
    assert admin.get("/admin/cosmetics").ok() == [CROWN | {"name": "Yeni"}]
    assert showcase(world)["rank1"][1]["item"]["name"] == "Yeni"

    for item in ("/admin/cosmetics/crown", "/admin/badges/77"):
        admin.delete(item).ok(204)
        assert admin.delete(item).refusal == (404, "UNKNOWN_ITEM")
    assert admin.get("/admin/badges").ok() == []
    assert (showcase(world)["rank1"], showcase(world)["top100"]) == ([DAYS, BOARD], [])


def test_a_bad_showcase_is_refused_and_the_old_one_stays(admin):
    for change, path in [
        ({"rank2": [DAYS, {"type": "cosmetic", "item_id": "77"}]}, "rank2.1.item_id"),
        ({"top10": [{"type": "badge", "badge_id": "crown"}]}, "top10.0.badge_id"),
        ({"rank1": [{"type": "money"}]}, "rank1.0.type"),
        ({"rank1": [DAYS | {"days": 0}]}, "rank1.0.days"),
        ({"rank3": [DAYS] * 11}, "rank3"),
        ({"title": "x" * 101}, "title"),
    ]:
        assert admin.put(PLAN, change).fault == path
    assert admin.get(PLAN).ok() == CHOSEN


def test_a_catalogue_refuses_a_bad_item_and_one_too_many(admin, monkeypatch):
    monkeypatch.setattr("oyunhane.plugins.ranking.reward_routes.MAX_ITEMS_PER_CATALOGUE", 1)
    assert admin.post("/admin/cosmetics", CROWN | {"type": "banner"}).fault == "type"
    assert admin.post("/admin/cosmetics", CROWN | {"id": "a/b"}).fault == "id"
    assert admin.post("/admin/badges", CUP | {"id": "78"}).fault == "id"
    admin.post("/admin/badges", CUP).ok()


def test_the_admin_routes_take_only_the_admin_key_and_ignore_the_switch(world, admin):
    switch_ranked(world, 0)
    user = world.person()
    for method, path, body in [
        *[("GET", path, None) for path in (PLAN, "/admin/cosmetics", "/admin/badges")],
        ("PUT", PLAN, CHOSEN),
        ("POST", "/admin/cosmetics", CROWN),
        ("POST", "/admin/badges", CUP),
        ("DELETE", "/admin/cosmetics/crown", None),
        ("DELETE", "/admin/badges/77", None),
    ]:
        assert user.call(method, path, body).status == 401
        admin.call(method, path, body).ok()


def test_a_name_or_title_that_shows_as_nothing_is_refused(world):
    for blank in BLANK:
        assert world.admin.post("/admin/cosmetics", CROWN | {"name": blank}).fault == "name"
        assert world.admin.put(PLAN, EMPTY | {"title": blank}).fault == "title"
