"""The way in that docs/plugins.md works through, run as it is written there."""

import pytest

from tests.examples.manual import installed


@pytest.fixture
def world(make_world, tmp_path, monkeypatch):
    with installed("recovery", tmp_path / "site", monkeypatch):
        yield make_world({"plugins": {"enabled": ["admin", "recovery"]}})


def test_a_key_signs_in_until_it_is_removed(world):
    ayse = world.person()
    assert ayse.get("/users/@me/ways-in").ok()["ways"] == []
    key = ayse.post("/recovery/key").ok()
    assert world.stranger.post("/recovery/login", key).ok()["user_id"] == ayse.id

    (way,) = ayse.get("/users/@me/ways-in").ok()["ways"]
    ayse.call("DELETE", f"/users/@me/ways-in/{way['id']}", {"even_if_last": True}).ok()
    assert world.stranger.post("/recovery/login", key).fault == "key"


def test_a_suspension_holds(world):
    ayse = world.person()
    key = ayse.post("/recovery/key").ok()
    world.admin.put(f"/admin/users/{ayse.id}/suspension", {"reason": "Spam"}).ok()
    assert world.stranger.post("/recovery/login", key).status == 403
