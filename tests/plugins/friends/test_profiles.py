"""What a profile shows to whom, and what an account takes away or leaves behind."""

import pytest

from tests.plugins.friends.circles import (
    OKEY,
    ask,
    befriend,
    block,
    challenge,
    notified,
    sit,
    staff,
    states,
)

PARTNERS = {"options": {"partners": True}}
NOTHING = {"record": [], "against_you": [], "best_partner": None, "recent_games": []}


def profile(reader, person):
    return reader.get(f"/users/{person.id}/record").ok()


def score(rows):
    return {row["game"]: (row["won"], row["drawn"], row["lost"]) for row in rows}


def beat(room, winner, loser):
    room.play("chess", [winner, loser]).leave(loser).ok()


def win_together(room, one, partner, *losers):
    room.play("okey", [one, losers[0], partner, losers[1]], **PARTNERS).leave(losers[0]).ok()


def in_private(maker, *friends, table):
    """The first friend gives up."""
    befriend(maker, *friends)
    sit(maker, challenge(maker, *friends, table=table).ok())
    tables = [sit(each, each.socket.event("CHALLENGE_CREATE")) for each in friends]
    tables[0].leave(friends[0]).ok()


@pytest.fixture
def four(room):
    return [room.enter(name) for name in ("ayse", "bora", "cem", "defne")]


def test_a_profile_has_the_record_the_score_the_best_partner_and_recent_games(room, four):
    ayse, bora, cem, defne = four
    beat(room, ayse, bora)
    beat(room, ayse, cem)
    beat(room, bora, ayse)
    drawn = room.play("chess", [ayse, bora], draw_offers=True)
    drawn.act(ayse, {"type": "offer_draw"}).ok()
    drawn.act(bora, {"type": "accept_draw"}).ok()
    win_together(room, ayse, bora, cem, defne)
    for _ in range(2):
        win_together(room, ayse, cem, bora, defne)
    room.table().open(ayse, "chess").ok()
    room.table().leave(ayse).ok()
    shown = profile(bora, ayse)
    assert score(shown["record"]) == {"chess": (2, 1, 1), "okey": (3, 0, 0)}
    assert score(shown["against_you"]) == {"chess": (1, 1, 1), "okey": (2, 0, 0)}
    best = shown["best_partner"]
    assert (best["user"]["id"], best["won"], best["played"]) == (cem.id, 2, 2)
    outcomes = [game["outcome"] for game in shown["recent_games"]]
    assert outcomes == ["won", "won", "won", "drawn", "lost", "won", "won"]
    assert [user["id"] for user in shown["recent_games"][-1]["others"]] == [bora.id]
    assert bora.get("/users/1/record").refusal == (404, "UNKNOWN_USER")


def test_each_reader_sees_only_the_rooms_that_they_could_see(world, room, four):
    ayse, bora, cem, defne = four
    beat(room, ayse, bora)
    in_private(ayse, bora, cem, defne, table={**OKEY, **PARTNERS})
    friend, member, blocked = room.member(), room.member(), room.member()
    befriend(ayse, friend)
    block(ayse, blocked)
    whole = {"chess": (1, 0, 0), "okey": (1, 0, 0)}
    for reader in (ayse, cem):
        shown = profile(reader, ayse)
        assert (score(shown["record"]), len(shown["recent_games"])) == (whole, 2)
        assert shown["best_partner"]["user"]["id"] == cem.id
    for reader, record in ((friend, whole), (member, {"chess": (1, 0, 0)})):
        shown = profile(reader, ayse)
        assert (score(shown["record"]), shown["best_partner"]) == (record, None)
        assert [game["game"] for game in shown["recent_games"]] == ["chess"]
    for reader in (world.person("stranger"), staff(world), blocked):
        assert profile(reader, ayse).items() >= NOTHING.items()
    assert world.stranger.get(f"/users/{ayse.id}/record").status == 401


@pytest.mark.parametrize("way", ["setting", "age", "block"])
def test_a_hidden_player_is_neither_shown_nor_named_to_a_stranger(room, four, way):
    ayse, bora, cem, defne = four
    reader = room.member()
    win_together(room, ayse, cem, bora, defne)
    assert profile(reader, ayse)["best_partner"]["user"]["id"] == cem.id
    if way == "setting":
        room.server.restart(config={"plugins": {"enabled": ["okey", "ranking"]}})
        cem.patch("/users/@me/settings", {"table_game_leaderboard_hidden": True}).ok()
    elif way == "age":
        cem.patch("/users/@me", {"date_of_birth": "2020-01-01"}).ok()
    else:
        block(cem, reader)
    assert profile(reader, cem).items() >= NOTHING.items()
    assert cem.id not in str(profile(reader, ayse))
    assert cem.id in str(profile(bora, ayse)["recent_games"])


def test_games_from_before_the_plugin_are_counted_once(make_world):
    world = make_world()
    room = world.room()
    ayse, bora = room.enter(), room.enter()
    beat(room, ayse, bora)
    for _ in range(2):
        world.restart(config={"plugins": {"friends": {}}})
        world.advance(10)
        assert score(profile(bora, ayse)["against_you"]) == {"chess": (1, 0, 0)}


def test_recent_players_are_those_who_could_be_asked(world, room, four):
    ayse, *others = four
    for other in (*others, room.owner):
        beat(room, ayse, other)
    befriend(ayse, others[0])
    block(others[1], ayse)
    recent = ayse.get("/users/@me/recent-players").ok()["users"]
    assert [user["id"] for user in recent] == [room.owner.id, others[2].id]
    assert staff(world).get("/users/@me/recent-players").ok() == {"users": []}


def test_an_export_has_it_all_and_a_deletion_leaves_nothing(world, room, four):
    ayse, bora, cem, defne = four
    beat(room, ayse, bora)
    befriend(ayse, bora)
    ask(ayse, cem).ok()
    ask(defne, ayse).ok()
    ayse.delete(f"/users/@me/friends/{defne.id}").ok()
    made = challenge(bora, ayse).ok()
    exported = ayse.get("/users/@me/export").ok()["plugins"]["friends"]
    listed = {each["user_id"]: each["state"] for each in exported["friends"]}
    assert listed == {bora.id: "friend", cem.id: "outgoing"}
    assert (exported["declined"], exported["challenges"]) == ([defne.id], [made["id"]])
    assert [(row["relation"], row["won"]) for row in exported["scores"]] == [
        ("against", 1),
        ("all", 1),
    ]
    ayse.post("/users/@me/delete", {}).ok()
    last = bora.socket.events("FRIEND_UPDATE")[-1]
    assert (last["user"]["id"], last["state"]) == (ayse.id, None)
    assert (states(bora), states(cem), notified(cem)) == ({}, {}, [])
    assert score(profile(bora, bora)["record"]) == {"chess": (0, 0, 1)}
    for model in world.host.schemas["friends"].models:
        assert ayse.id not in str(list(model.select().tuples().execute(world.host.database)))


def test_a_guest_with_a_friend_is_not_pruned(make_world):
    world = make_world({"server": {"guest_days": 1}, "plugins": {"friends": {}}})
    ayse, bora, asker = (world.person(name) for name in ("ayse", "bora", "asker"))
    befriend(ayse, bora)
    ask(asker, ayse).ok()
    world.serve_idly(3 * 86_400)
    assert world.host.accounts.get_many([ayse.id, bora.id, asker.id]).keys() == {ayse.id, bora.id}
