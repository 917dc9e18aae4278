"""Under /admin, a body field that the route neither takes nor returns is refused."""

import pytest

RULE = {"id": "a", "limits": {}}
REWARDS = "/admin/table-games/rewards"


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["ranking"]}}


def test_an_unknown_field_is_refused_and_nothing_changes(world):
    path = f"/admin/users/{world.person().id}"
    before = world.admin.get(path).ok()

    assert world.admin.patch(path, {"account_limited": True, "banned": True}).fault == "banned"
    assert world.admin.call("DELETE", path, {"dry_run": True}).fault == "dry_run"
    assert world.admin.get(path).ok() == before


@pytest.mark.parametrize(
    ("method", "path", "body", "fault"),
    [
        ("PATCH", "/admin/instance/config", {"games_enabled": False}, "games_enabled"),
        ("PATCH", "/admin/instance/config", {"voice_room": {"games": False}}, "voice_room.games"),
        (
            "PUT",
            "/admin/limit-config",
            {"limit_config": {"rules": [RULE, RULE | {"limits": {"ranked": 1}}]}},
            "limit_config.rules.1.limits.ranked",
        ),
        ("PUT", REWARDS, {"winners": []}, "winners"),
    ],
)
def test_an_unknown_field_is_named_at_any_depth_and_in_a_plugins_route(
    world, method, path, body, fault
):
    assert world.admin.call(method, path, body).fault == fault


def test_a_field_of_another_member_of_a_union_is_refused(world):
    choice = {"type": "badge", "badge_id": "a", "item_id": "a"}
    assert world.admin.put(REWARDS, {"rank1": [choice]}).fault == "rank1.0.item_id"


def test_what_a_route_returned_can_be_sent_back(world):
    for method, path in (
        ("PATCH", f"/admin/users/{world.person().id}"),
        ("PATCH", "/admin/instance/config"),
        ("PUT", "/admin/limit-config"),
        ("PUT", REWARDS),
    ):
        document = world.admin.get(path).ok()
        assert world.admin.call(method, path, document).ok() == document


def test_other_routes_ignore_an_unknown_field(world):
    world.person().patch("/users/@me", {"banned": True}).ok()
