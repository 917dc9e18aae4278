"""Accounts that a program plays for."""

import pytest


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["chess", "ranking", "admin"]}}


def test_everyone_can_see_for_good_that_an_account_is_an_engine(world):
    engine, ayse = world.person("robot", engine=True), world.person()
    engine.patch("/users/@me", {"engine": False, "global_name": "Robot"}).ok()
    world.restart()

    assert engine.connect()["user"]["engine"] is True
    assert ayse.get(f"/users/{engine.id}/profile").ok()["user"]["engine"] is True
    found = world.admin.get("/admin/users").ok()["users"]
    assert {user["username"]: user.get("engine") for user in found} == {"robot": True, "ayse": None}


def test_a_person_cannot_become_an_engine(world):
    assert "engine" not in world.person().patch("/users/@me", {"engine": True}).ok()


def test_an_engine_sits_only_at_unranked_tables(world, room):
    people = [room.member(engine=True), room.member()]
    world.restart(down=8 * 86_400)
    for person in people:
        world.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
        person.come_back(room)
    (engine, person), ranked = people, room.table()
    refused = (403, "TABLE_GAME_RANKED_NOT_ELIGIBLE", "engine_account")

    assert ranked.open(engine, ranked=True).refusal == refused
    ranked.open(person, ranked=True).ok()
    assert ranked.join(engine, 3).refusal == refused
    room.table("T02").open(engine).ok()
