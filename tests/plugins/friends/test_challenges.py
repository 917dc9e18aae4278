"""Calling friends to a private table."""

import pytest

from tests.plugins.friends.circles import (
    CHESS,
    OKEY,
    ask,
    befriend,
    block,
    challenge,
    notified,
    online,
    sit,
    staff,
)


@pytest.fixture
def people(world):
    ayse, *friends = people = online(world, "ayse", "bora", "cem", "defne")
    befriend(ayse, *friends)
    return people


def table_of(world, chair):
    return world.host.voice.table_at(chair["channel_id"], chair["slot"])


def test_friends_get_the_other_positions_in_order_and_accept_by_sitting(world, people):
    ayse, bora, cem, defne = people
    made = challenge(ayse, defne, bora, cem, table=OKEY).ok(201)
    assert made.keys() == {"id", "guild_id", "channel_id", "slot", "position"}
    table = sit(ayse, made)
    for position, friend in enumerate((defne, bora, cem), 2):
        invitation = friend.socket.event("CHALLENGE_CREATE")
        assert invitation.pop("user")["id"] == ayse.id
        assert invitation == {**made, "position": position, "game": "okey"}
        assert notified(friend) == ["ayse invites you to a game."]
        sit(friend, invitation)
        assert friend.socket.event("CHALLENGE_DELETE")["id"] == made["id"]
        assert (notified(friend), friend.connect()["challenges"]) == ([], [])
    assert ayse.delete(f"/challenges/{made['id']}").refusal == (404, "UNKNOWN_CHALLENGE")
    assert table.summary(ayse)["status"] == "playing"


def test_nobody_but_a_friend_can_be_named(world, people):
    ayse, bora, cem, _ = people
    stranger, asked, admin = world.person("stranger"), world.person("asked"), staff(world)
    ask(ayse, asked).ok()
    block(cem, ayse)
    for other in (stranger, asked, cem, admin, ayse):
        assert challenge(ayse, bora, other, table=OKEY).refusal == (403, "NOT_FRIENDS")
        assert challenge(other, ayse).refusal == (403, "NOT_FRIENDS")
    assert bora.socket.events("CHALLENGE_CREATE") == ayse.get("/users/@me/guilds").ok() == []


def test_a_faulty_challenge_names_its_cause_and_leaves_nothing(people):
    ayse, bora, cem, _ = people
    assert challenge(ayse).fault == challenge(ayse, bora, cem).fault == "user_ids"
    assert challenge(ayse, bora, bora, table=OKEY).fault == "user_ids"
    assert challenge(ayse, bora, table={**CHESS, "game": "go"}).fault == "game"
    assert challenge(ayse, bora, table={**CHESS, "ranked": True}).status == 403
    assert ayse.get("/users/@me/guilds").ok() == bora.socket.events("GUILD_CREATE") == []


def test_why_a_friend_may_not_play_ranked_is_not_told(make_world):
    plugins = {"enabled": ["chess", "ranking"], "ranking": {"min_account_age_days": 0}}
    world = make_world({"plugins": {**plugins, "friends": {}}})
    ayse, bora = online(world, "ayse", "bora")
    befriend(ayse, bora)
    eligible = {"verified": True, "date_of_birth": "1990-01-01"}
    world.admin.patch(f"/admin/users/{ayse.id}", eligible).ok()
    refused = challenge(ayse, bora, table={**CHESS, "ranked": True})
    assert refused.refusal == (403, "TABLE_GAME_RANKED_NOT_ELIGIBLE", "friend_refused")
    world.admin.patch(f"/admin/users/{bora.id}", eligible).ok()
    assert table_of(world, challenge(ayse, bora, table={**CHESS, "ranked": True}).ok()).ranked


def test_the_table_is_private_but_for_its_link_and_takes_bots(world, people):
    ayse, bora, cem, _ = people
    made = challenge(ayse, bora, table=OKEY).ok()
    table = sit(ayse, made)
    for other in (cem, world.person("stranger"), staff(world)):
        assert other.get(table.path).status == 403
        assert other.delete(f"/challenges/{made['id']}").refusal == (404, "UNKNOWN_CHALLENGE")
    cem.post(f"/invites/{ayse.post(table.room.path + '/invites').ok()['code']}").ok()
    sit(cem, {**made, "position": 3})
    assert ayse.put(f"{table.path}/bots/2").refusal[-1] == "reserved"
    ayse.put(f"{table.path}/bots/4").ok()
    sit(bora, bora.socket.event("CHALLENGE_CREATE"))
    assert table.summary(ayse)["status"] == "playing"


def test_an_invitation_outlasts_a_restart(world, people):
    ayse, bora, *_ = people
    challenge(ayse, bora).ok()
    invitation = bora.socket.event("CHALLENGE_CREATE")
    world.restart()
    assert bora.connect()["challenges"] == [invitation]


def test_it_ends_after_ten_minutes(world, people):
    ayse, bora, *_ = people
    made = challenge(ayse, bora, table={**CHESS, "casual": True}).ok()
    world.advance(590)
    assert [each["id"] for each in bora.connect()["challenges"]] == [made["id"]]
    world.advance(15)
    assert table_of(world, made).status == "ended"
    assert bora.socket.event("CHALLENGE_DELETE")["id"] == made["id"]
    assert (notified(bora), bora.connect()["challenges"]) == ([], [])


def test_declining_frees_a_chair_and_the_last_to_decline_ends_it(world, people):
    ayse, bora, cem, _ = people
    made = challenge(ayse, bora, cem, table=OKEY).ok()
    table = sit(ayse, made)
    bora.delete(f"/challenges/{made['id']}").ok(204)
    assert ayse.socket.event("CHALLENGE_DELETE")["user"]["id"] == bora.id
    assert table.summary(ayse)["reserved"] == {"1": ayse.id, "3": cem.id}
    assert (notified(bora), bora.get(table.path).status) == ([], 403)
    cem.delete(f"/challenges/{made['id']}").ok(204)
    assert table.result(ayse)["kind"] == "canceled"


@pytest.mark.parametrize("way", ["withdraw", "leave", "block", "be blocked", "delete"])
def test_an_invitation_goes_with_its_maker(world, people, way):
    ayse, bora, *_ = people
    made = challenge(ayse, bora).ok()
    table = sit(ayse, made)
    {
        "withdraw": lambda: ayse.delete(f"/challenges/{made['id']}").ok(204),
        "leave": lambda: table.leave(ayse).ok(),
        "block": lambda: block(ayse, bora),
        "be blocked": lambda: block(bora, ayse),
        "delete": lambda: ayse.post("/users/@me/delete", {}).ok(),
    }[way]()
    assert table_of(world, made).status == "ended"
    assert [each["id"] for each in bora.socket.events("CHALLENGE_DELETE")] == [made["id"]]
    assert (notified(bora), bora.connect()["challenges"]) == ([], [])


def test_three_unaccepted_challenges_an_hour_reach_one_friend(make_world):
    """This site also has neither notifications nor chat."""
    world = make_world({"limits": {"scale": 1}, "plugins": {"friends": {}}})
    ayse, bora, cem = online(world, "ayse", "bora", "cem")
    befriend(ayse, bora, cem)
    for _ in range(3):
        challenge(ayse, bora).ok()
    assert challenge(ayse, bora).refusal == (429, "RATE_LIMITED")
    challenge(ayse, cem).ok()
    *_, last = bora.socket.events("CHALLENGE_CREATE")
    sit(bora, last)
    challenge(ayse, bora).ok()
