"""Suspensions and mutes."""

import sys

import pytest

from oyunhane.kernel import ApiError, StartError
from oyunhane.plugins.admin.models import HoldRow, SanctionRow
from tests.plugins.admin.staff import (
    PLUGINS,
    SUSPENDED,
    appoint,
    audit,
    in_hours,
    log_in,
    member,
    ranked_game,
    suspend,
)
from tests.plugins.cluster.conftest import cluster, store  # noqa: F401
from tests.plugins.cluster.nodes import enter


def close_code_of(world, op, **data):
    socket = world.connect("/gateway?v=1")
    socket.send({"op": op, "d": data})
    return socket.close_code


def test_a_suspension_covers_sockets_tokens_sign_in_and_resume_through_a_restart(world, moderator):
    ayse, until = member(world, "ayse"), in_hours(world, 2)
    ayse.connect()
    resumption = {"session_id": ayse.connect()["session_id"], "seq": 1}
    ayse.socket.drop()

    suspend(moderator, ayse, until=until).ok(204)

    assert ayse.sockets[0].close_code == 4004
    for _ in range(2):
        refused = ayse.get("/users/@me")
        assert (refused.refusal, refused.json["until"]) == (SUSPENDED, until)
        assert log_in(world, "ayse").refusal == SUSPENDED
        assert log_in(world, "ayse", "wrong password").fault == "password"
        assert close_code_of(world, 2, token=ayse.credential) == 4004
        assert close_code_of(world, 6, token=ayse.credential, **resumption) == 4004
        world.restart()


@pytest.mark.parametrize("how", ["lifted", "over"])
def test_a_guest_has_their_account_back_afterwards(world, moderator, how):
    ayse = world.person()
    suspend(moderator, ayse, until=in_hours(world, 1)).ok()
    assert [each["id"] for each in moderator.get("/admin/sanctions").ok()["users"]] == [ayse.id]
    if how == "lifted":
        moderator.delete(f"/admin/users/{ayse.id}/suspension").ok(204)
    else:
        world.clock.skip(3600)
    assert ayse.connect()["user"]["id"] == ayse.id
    assert moderator.get("/admin/sanctions").ok()["users"] == []


def test_a_suspended_players_game_ends_as_if_they_had_left(world, room, moderator):
    left, suspended = room.play("chess"), room.play("chess", slot="T02")
    left.leave(left.players[1]).ok()
    suspend(moderator, suspended.players[1]).ok()
    assert suspended.result(suspended.players[3]) == left.result(left.players[3])


def test_suspending_ones_own_ranked_opponent_forfeits_the_game(world, room):
    moderator, rival = appoint(world, room.enter(), "moderator"), room.enter()
    table = ranked_game(world, room, moderator, rival)
    suspend(moderator, rival).ok()
    [replay] = moderator.get("/users/@me/table-game-replays").ok()["replays"]
    lost = ranked_game(world, room, room.enter(), room.enter())
    lost.leave(lost.players[1]).ok()
    assert table.players[1] is moderator and replay["result"] == lost.result(lost.players[3])


def test_a_suspension_takes_hold_at_once_on_every_node(cluster):  # noqa: F811
    first, second = cluster.nodes
    ayse = enter(second, cluster.room())
    suspend(first.admin, ayse).ok()
    assert (ayse.socket.close_code, ayse.get("/users/@me").refusal) == (4004, SUSPENDED)


def test_a_node_that_missed_the_news_catches_up_within_two_seconds(cluster):  # noqa: F811
    first, second = cluster.nodes
    ayse = enter(second, cluster.room())
    cluster.deaf.add(second)
    suspend(first.admin, ayse).ok()
    assert ayse.socket.close_code is None
    cluster.advance(2)
    assert (ayse.socket.close_code, ayse.get("/users/@me").refusal) == (4004, SUSPENDED)


def test_new_accounts_from_the_address_can_be_held_back_for_a_day(world, moderator):
    def register():
        return world.stranger.post("/auth/register", {"username": "again"})

    world.address = "203.0.113.9"
    ayse, neighbour = world.person(), member(world, "bora")
    world.restart()
    suspend(moderator, ayse, hold_address=True).ok()
    world.admin.delete(f"/admin/users/{ayse.id}").ok()
    assert register().refusal == (403, "REGISTRATION_HELD")
    assert log_in(world, "bora").ok()["user_id"] == neighbour.id
    world.address = "203.0.113.10"
    register().ok()
    world.address = "203.0.113.9"
    world.clock.skip(86_400)
    register().ok()


@pytest.mark.parametrize("address", ["127.0.0.1", "127.8.9.1", "::1", "::ffff:127.0.0.1", "socket"])
def test_a_loopback_address_is_never_held_and_staff_are_told(world, moderator, address):
    world.address = address
    ayse = world.person()
    refused = suspend(moderator, ayse, hold_address=True)
    assert refused.refusal == (409, "ADDRESS_UNKNOWN", "loopback")
    assert "trusted_proxies" in refused.json["message"]
    ayse.get("/users/@me").ok()
    world.stranger.post("/auth/register", {"username": "again"}).ok()


@pytest.mark.parametrize(
    ("address", "stored"), [("127.0.0.1", "127.0.0.1"), ("::1", "::/64"), ("socket", "unknown")]
)
def test_a_stored_hold_on_a_loopback_address_stops_nobody(world, address, stored):
    hold = HoldRow.insert(user_id="1", address=stored, until=world.clock.now() + 60_000)
    hold.execute(world.host.database)
    world.address = address
    world.stranger.post("/auth/register", {"username": "again"}).ok()


WITHOUT_ADMIN = {"plugins": {"enabled": ["chess"]}}


def test_the_plugin_cannot_be_left_out_while_a_sanction_holds(world):
    ayse, bora = world.person(), world.person()
    suspend(world.admin, ayse).ok()
    suspend(world.admin, bora, until=in_hours(world, 1)).ok()
    world.admin.put(f"/admin/users/{bora.id}/mute", {"reason": "x", "until": in_hours(world, 1)})
    with pytest.raises(StartError, match=r"would lift 2 suspensions and 1 mute\. .*Sanctions"):
        world.restart(config=WITHOUT_ADMIN)

    world.restart(config={"plugins": PLUGINS})
    assert ayse.get("/users/@me").refusal == SUSPENDED
    world.admin.delete(f"/admin/users/{ayse.id}/suspension").ok()
    world.restart(down=3600, config=WITHOUT_ADMIN)
    ayse.get("/users/@me").ok()


def test_a_sanction_that_outlived_its_account_does_not_keep_the_plugin_on(world):
    orphan = SanctionRow.insert(user_id="1", kind="suspension", reason="Spam", created_at=0)
    orphan.execute(world.host.database)
    world.clock.skip(3600)
    world.advance(1)
    world.restart(config=WITHOUT_ADMIN)
    assert world.admin.get("/admin/sanctions").status == 404


def test_on_an_invite_only_site_a_suspended_accounts_invites_admit_nobody(world, room):
    ayse = room.member()
    again = {"username": "again", "invite_code": ayse.post(f"{room.path}/invites").ok()["code"]}
    world.restart(config={"server": {"registration": "invite"}})
    suspend(world.admin, ayse).ok()
    refused = world.stranger.post("/auth/register", again)
    assert refused.refusal == (404, "UNKNOWN_INVITE") and b"Spam" not in refused.body
    room.member()
    world.admin.delete(f"/admin/users/{ayse.id}/suspension").ok()
    world.stranger.post("/auth/register", again).ok()


def test_an_address_is_released_and_audited_even_after_its_account_is_gone(world, moderator):
    world.address = "203.0.113.9"
    ayse = world.person()
    suspend(moderator, ayse, hold_address=True).ok()
    world.admin.delete(f"/admin/users/{ayse.id}").ok()
    moderator.delete(f"/admin/users/{ayse.id}/suspension").ok(204)
    assert audit(world)[-1] == (moderator.id, "address_released", ayse.id)
    world.stranger.post("/auth/register", {"username": "again"}).ok()
    assert moderator.delete(f"/admin/users/{ayse.id}/suspension").refusal == (404, "UNKNOWN_USER")


def test_an_address_is_forgotten_after_a_month_and_then_nothing_is_half_done(world, moderator):
    ayse = world.person()
    world.clock.skip(31 * 86_400)
    world.advance(1)
    assert suspend(moderator, ayse, hold_address=True).refusal == (409, "ADDRESS_UNKNOWN")
    ayse.get("/users/@me").ok()
    assert [action for _, action, _ in audit(world)] == ["role_granted"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "reason"),
        ({"reason": " \u200b"}, "reason"),
        ({"reason": "x" * 501}, "reason"),
        ({"reason": "\x1b[2J"}, "reason"),
        ({"reason": "x", "until": "2001-01-01T00:00:00Z"}, "until"),
        ({"reason": "x", "until": "9999-12-31T23:59:59-23:00"}, "until"),
        ({"reason": "x", "until": "2100-01-01T00:00:00"}, "until"),
        ({"reason": "x", "untill": "2100-01-01T00:00:00Z"}, "untill"),
    ],
)
def test_a_bad_suspension_names_its_field(world, body, field):
    assert world.admin.put(f"/admin/users/{world.person().id}/suspension", body).fault == field


def test_other_plugins_can_ask_about_a_mute_and_hear_of_one(install, make_world):
    install("talk", "heard = []\n@hookimpl\ndef sanction_changed(user_id): heard.append(user_id)")
    world = make_world({"plugins": {**PLUGINS, "enabled": [*PLUGINS["enabled"], "talk"]}})
    ayse, mute = world.person(), {"reason": "Küfür", "until": in_hours(world, 1)}
    ayse.connect()

    world.admin.put(f"/admin/users/{ayse.id}/mute", mute).ok()

    assert sys.modules["talk_plugin"].heard == [ayse.id]
    assert ayse.socket.event("STANDING_UPDATE")["mute"] == mute
    world.restart()
    moderation = world.host.service("moderation")
    assert ayse.connect()["standing"]["mute"] == mute
    with pytest.raises(ApiError, match="muted"):
        moderation.check_can_talk(ayse.id)
    world.admin.delete(f"/admin/users/{ayse.id}/mute").ok()
    moderation.check_can_talk(ayse.id)


def test_other_plugins_can_ask_who_is_suspended_for_good(world):
    def for_good():
        suspension = world.host.service("moderation").suspension
        held = {each.id: suspension(each.id) for each in (cheat, hothead, loudmouth)}
        return {user_id for user_id, found in held.items() if found and found.until is None}

    cheat, hothead, loudmouth = world.person(), world.person(), world.person()
    suspend(world.admin, cheat).ok()
    suspend(world.admin, hothead, until=in_hours(world, 1)).ok()
    world.admin.put(f"/admin/users/{loudmouth.id}/mute", {"reason": "Küfür"}).ok()
    assert for_good() == {cheat.id}
    world.restart()
    assert for_good() == {cheat.id}
    world.admin.delete(f"/admin/users/{cheat.id}/suspension").ok()
    assert for_good() == set()
