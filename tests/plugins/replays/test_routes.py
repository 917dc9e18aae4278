"""Listing and reading replays, and who may."""

import re
from random import Random

import pytest

from oyunhane.kernel import Result, Venue, hookimpl
from tests.plugins.replays.games import MINE, latest, listed, resigned

UNKNOWN = (404, "UNKNOWN_REPLAY")
VIEW_CHANNEL = "1024"


def test_a_finished_game_is_listed_for_its_players(world, room):
    table = room.play("chess")
    one, three = table.players[1], table.players[3]
    assert listed(one) == []
    world.advance(2)
    result = table.act(one, {"type": "resign"}).ok()["summary"]["result"]

    [replay] = listed(one)
    assert replay == {
        "id": replay["id"],
        "game": "chess",
        "speed": "normal",
        "ranked": False,
        "guild_id": room.guild,
        "channel_id": room.channel,
        "slot": "T01",
        "started_at": "2026-10-03T07:12:00.000Z",
        "ended_at": "2026-10-03T07:12:02.000Z",
        "result": result,
        "players": [
            {
                "position": position,
                "user_id": person.id,
                "bot": False,
                "user": one.get(f"/users/{person.id}/profile").ok()["user"],
            }
            for position, person in table.players.items()
        ],
        "exportable": True,
    }
    assert listed(three) == [replay]
    assert listed(room.owner) == []
    assert one.get(latest(one)).ok()["replay"] == replay


def test_the_list_pages_from_newest_to_oldest(room):
    people, ids = [room.enter(), room.enter()], []
    for _ in range(3):
        resigned(room, people)
        ids.insert(0, listed(people[0])[0]["id"])

    def page(query):
        return [replay["id"] for replay in listed(people[0], query)]

    assert len(set(ids)) == 3
    assert page("?limit=2") == ids[:2]
    assert page(f"?limit=2&before={ids[1]}") == ids[2:]
    assert page(f"?before={ids[2]}") == []


def test_frames_are_what_a_spectator_saw_in_order(world, room):
    table = room.play("chess")
    table.watch(room.owner).ok()
    seen, movers = [table.view(room.owner)["game_view"]], [None]
    for _ in range(3):
        world.advance(1)
        movers.append(table.move()["viewer_position"])
        seen.append(table.view(room.owner)["game_view"])
    table.act(table.players[1], {"type": "resign"}).ok()
    seen.append(table.view(room.owner)["game_view"])

    path = latest(table.players[1])
    whole = room.owner.get(path).ok()
    assert [frame["game_view"] for frame in whole["frames"]] == seen
    assert [frame["position"] for frame in whole["frames"]] == [*movers, None]
    assert whole["frames"][2]["at"] == "2026-10-03T07:12:02.000Z"
    assert whole["next_offset"] is None
    for offset, limit, following in [
        (0, 2, 2),
        (2, 2, 4),
        (4, 2, None),
        (0, 5, None),
        (9, 1, None),
    ]:
        page = room.owner.get(f"{path}?offset={offset}&limit={limit}").ok()
        assert page["frames"] == whole["frames"][offset : offset + limit]
        assert page["next_offset"] == following


@pytest.mark.parametrize("game", ["okey", "okey101"])
def test_no_byte_of_a_replay_holds_a_tile_that_never_lay_face_up(room, game):
    table, rng, face_up = room.play(game), Random(3), set()
    table.watch(room.owner).ok()
    while True:
        view = table.view(room.owner)
        public = view["game_view"]
        laid = [meld["tiles"] for meld in public.get("melds", [])]
        face_up.update([public["indicator"]], *public["discards"], *laid)
        if view["summary"]["result"]:
            break
        table.move(rng.choice)
    racks = [table.view(person)["game_view"]["rack"] for person in table.players.values()]
    assert set().union(*racks) - face_up

    for person in (table.players[1], room.owner):
        path, offset = latest(table.players[1]), 0
        person.heard.clear()
        while offset is not None:
            offset = person.get(f"{path}?offset={offset}&limit=50").ok()["next_offset"]
        listed(person)
        assert person.get(f"{path}/export").refusal == (404, "EXPORT_UNAVAILABLE")
        assert set(re.findall(r"\bt\d{1,3}\b", b" ".join(person.heard).decode())) == face_up
    assert not listed(table.players[1])[0]["exportable"]


def test_a_running_game_has_no_replay(world, room):
    table = room.play("chess")
    place = f"{room.guild}/{room.channel}/T01"
    path = f"/table-games/replays/{world.host.tables.get('voice', place).table.play.id}"
    assert table.players[1].get(path).refusal == UNKNOWN
    table.act(table.players[1], {"type": "resign"}).ok()
    table.players[1].get(path).ok()


@pytest.mark.parametrize("suffix", ["", "/export"])
def test_only_players_and_those_who_see_the_channel_may_look(world, room, suffix):
    player = resigned(room).players[1]
    path, member, outsider = latest(player) + suffix, room.member(), world.person("outsider")
    assert member.get(path).status == 200
    assert world.stranger.get(path).status == 401
    assert outsider.get(path).refusal == UNKNOWN
    assert outsider.get(path).body == outsider.get(f"/table-games/replays/1{suffix}").body

    hidden = {"type": 0, "allow": "0", "deny": VIEW_CHANNEL}
    room.owner.put(f"{room.path}/permissions/{room.guild}", hidden).ok()
    assert member.get(path).refusal == UNKNOWN
    assert player.get(path).status == room.owner.get(path).status == 200

    room.owner.post(f"/guilds/{room.guild}/delete").ok()
    assert room.owner.get(path).refusal == UNKNOWN
    assert player.get(path).status == 200


def test_a_deleted_account_shows_as_no_user(room):
    gone, left = resigned(room).players.values()
    gone.post("/users/@me/delete").ok()
    players = listed(left)[0]["players"]
    assert [player["user"] and player["user"]["id"] for player in players] == [None, left.id]
    assert b"player1" not in left.get(latest(left)).body + left.get(f"{latest(left)}/export").body


def test_an_account_deleted_during_its_game_shows_as_no_user(world, room):
    table = room.play("chess")
    gone, left = table.players.values()
    table.move()
    gone.post("/users/@me/delete").ok()
    world.advance(30)
    assert [player["user"] is None for player in listed(left)[0]["players"]] == [True, False]
    assert b"player1" not in left.get(latest(left)).body + left.get(f"{latest(left)}/export").body


def test_a_replay_goes_after_history_days(world, room):
    player = resigned(room).players[1]
    path = latest(player)
    world.restart(down=86_400 - 61, config={"tables": {"history_days": 1}})
    world.advance(60)
    player.get(path).ok()
    world.advance(60)
    assert player.get(path).refusal == player.get(f"{path}/export").refusal == UNKNOWN
    assert listed(player) == []


def test_a_replay_outlives_its_games_plugin(world, room):
    player = resigned(room, moves=1).players[1]
    world.restart(config={"plugins": {"enabled": ["replays"]}})
    page = player.get(latest(player)).ok()
    assert len(page["frames"]) == 3 and not page["replay"]["exportable"]
    assert player.get(f"{latest(player)}/export").refusal == (404, "EXPORT_UNAVAILABLE")


def test_games_of_another_venue_belong_to_no_account(make_world, install_plugin):
    class Park(Venue):
        name = "park"

        @hookimpl
        def venues(self):
            return [self]

    install_plugin("park", setup=lambda: Park())
    world = make_world({"plugins": {"enabled": ["chess", "replays", "park"]}})
    player = resigned(world.room()).players[1]
    own = listed(player)

    def namesake_plays(step):
        step.seat(1, player.id)
        step.seat_bot(3)
        step.start()

    table = world.host.tables.open("park", "bench", "chess", "normal", namesake_plays).table
    world.host.tables.end(table, Result.draw("agreed"))
    assert world.host.archive.get(table.play.id)
    assert listed(player, "?limit=1") == own
    assert player.get(f"/table-games/replays/{table.play.id}").refusal == UNKNOWN


@pytest.mark.parametrize(
    ("path", "fault"),
    [
        (f"{MINE}?limit=0", "limit"),
        (f"{MINE}?limit=51", "limit"),
        (f"{MINE}?before=yesterday", "before"),
        ("/table-games/replays/1?limit=201", "limit"),
        ("/table-games/replays/1?offset=-1", "offset"),
        (f"/table-games/replays/1?offset={2**63}", "offset"),
        ("/table-games/replays/last", "replay_id"),
    ],
)
def test_a_bad_parameter_is_named(world, path, fault):
    assert world.person().get(path).fault == fault


def test_games_are_played_and_kept_while_the_plugin_is_off(make_world):
    world = make_world({"plugins": {"enabled": ["chess"]}})
    player = resigned(world.room(), moves=1).players[1]
    assert player.get(MINE).refusal == (404, "NOT_FOUND")
    world.restart(config={"plugins": {"enabled": ["chess", "replays"]}})
    assert len(listed(player)) == 1
