"""A deletion is recorded first, and finished whatever happens in between."""

import peewee
import pytest

from oyunhane.kernel import Schema
from tests.support.plugins import install_plugin  # noqa: F401

WITH_NOTES = {"plugins": {"enabled": ["chess", "notes", "other"]}}


class Note(peewee.Model):
    user_id = peewee.TextField(primary_key=True)


class Killed(BaseException):
    pass


@pytest.fixture
def told(install_plugin):  # noqa: F811
    """Whom each of two plugins has forgotten. `notes` first raises whatever is in `faults`."""
    told = {"notes": [], "other": [], "faults": []}

    def forget_notes(user_id, by_owner):
        if told["faults"]:
            raise told["faults"].pop()
        told["notes"].append((user_id, by_owner))

    install_plugin("notes", schema=lambda: Schema([Note]), account_deleted=forget_notes)
    install_plugin("other", account_deleted=lambda user_id: told["other"].append(user_id))
    return told


@pytest.fixture
def config(told):
    return WITH_NOTES


def test_a_plugin_that_fails_is_told_again_until_it_has_finished_and_no_other_is(world, told):
    ayse = world.person()
    told["faults"] += [ZeroDivisionError(), ZeroDivisionError()]
    ayse.post("/users/@me/delete").ok(204)
    assert told["notes"] == []

    world.advance(300)

    assert (told["notes"], told["other"]) == ([(ayse.id, True)], [ayse.id])


def test_a_deletion_that_storage_cuts_short_is_no_success_and_is_finished_later(world, told):
    ayse = world.person()
    told["faults"].append(peewee.OperationalError("database or disk is full"))
    refused = ayse.post("/users/@me/delete")
    assert (refused.status, "recorded" in refused.json["message"]) == (503, True)

    world.advance(60)

    assert told["notes"] == [(ayse.id, True)]


@pytest.mark.parametrize("dies_in", ["kernel", "plugin"])
def test_a_kill_during_a_deletion_is_made_up_for_at_the_start(world, room, told, dies_in):
    def die(user_id):
        raise Killed

    ayse = room.member()
    if dies_in == "plugin":
        told["faults"].append(Killed())
    else:
        world.app.archive.forget = die
    with pytest.raises(Killed):
        ayse.post("/users/@me/delete")

    world.restart()

    assert ayse.get("/users/@me").status == 401
    assert len(room.owner.get(f"/guilds/{room.guild}/members").ok()) == 1
    assert (told["notes"], set(told["other"])) == ([(ayse.id, True)], {ayse.id})


def test_a_plugin_that_was_turned_off_is_told_when_it_comes_back(world, told):
    ayse = world.person()
    world.restart(config={"plugins": {"disabled": ["notes"]}})
    world.admin.delete(f"/admin/users/{ayse.id}").ok()
    world.advance(60)
    assert told["notes"] == []

    world.restart(config={"plugins": {"disabled": []}})

    assert told["notes"] == [(ayse.id, False)]


def test_an_account_that_a_restore_brings_back_is_deleted_again(world, told):
    ayse, ali = world.person(email="ayse@example.com"), world.person()
    database = world.host.database
    database.execute_sql("CREATE TABLE backup AS SELECT * FROM users")
    ayse.post("/users/@me/delete").ok()
    for statement in ("DELETE FROM erasures", "DELETE FROM users"):
        database.execute_sql(statement)
    database.execute_sql("INSERT INTO users SELECT * FROM backup")

    world.restart()

    assert world.host.accounts.by_email("ayse@example.com") is None
    assert told["other"] == [ayse.id, ayse.id]
    ali.get("/users/@me").ok()
