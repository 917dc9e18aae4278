"""Opening, joining and leaving, bots' seats, and how long tables last."""

import pytest

from tests.kernel.tables.readings import (
    CONFLICT,
    NO_TABLE,
    SWITCHED_OFF,
    canceled,
    column,
    forfeit,
    seats,
    updates,
)


@pytest.fixture
def lobby(room):
    table = room.table()
    table.open(room.owner, "okey").ok()
    updates(room.owner)
    return table


def test_opening_seats_the_caller_at_position_one_and_tells_them(room):
    owner, bystander = room.owner, room.enter()
    view = room.table("T02").open(owner, "okey", "slow").ok(201)
    assert view == {
        "summary": {
            "slot": "T02",
            "game": "okey",
            "speed": "slow",
            "status": "lobby",
            "players": [{"position": 1, "user_id": owner.id, "connected": True, "timeouts": 0}],
            "spectator_count": 0,
            "version": 0,
            "result": None,
        },
        "game_view": None,
        "viewer_position": 1,
        "spectating": False,
        "game_id": None,
        "events": [],
    }
    update = {"channel_id": room.channel, "guild_id": room.guild, "slot": "T02", "view": view}
    assert owner.socket.events("TABLE_GAME_UPDATE") == [update]
    assert updates(bystander) == []
    assert bystander.socket.events("VOICE_STATE_UPDATE")[-1]["seat"] == "seat_T02_1"


def test_a_slot_must_be_in_the_theme_and_free(room, lobby):
    person = room.enter()
    assert room.table("T04").open(person).refusal == NO_TABLE
    assert lobby.open(person).refusal == CONFLICT
    assert room.play("chess", slot="T02").open(person).refusal == CONFLICT


def test_an_account_plays_at_one_table_in_any_guild(world, room, lobby):
    far, owner = world.room(), room.owner
    theirs = far.table()
    theirs.open(far.owner).ok()
    assert room.table("T02").open(owner).refusal == lobby.join(owner, 2).refusal == CONFLICT
    owner.post(f"/invites/{far.invite}").ok()
    owner.join_voice(far)
    assert far.table("T02").open(owner).refusal == theirs.join(owner, 3).refusal == CONFLICT
    assert (theirs.summary()["status"], theirs.summary()["version"]) == ("lobby", 0)
    lobby.leave(owner).ok()
    theirs.join(owner, 3).ok(200)


def test_a_position_must_be_free_and_used_by_the_game_in_a_lobby(room):
    table, person = room.table(), room.enter()
    table.open(room.owner, "chess").ok()
    assert {table.join(person, position).refusal for position in (1, 2, 4)} == {CONFLICT}
    table.join(room.enter(), 3).ok()
    assert table.join(person, 3).refusal == CONFLICT
    table.leave(room.owner).ok()
    assert table.join(person, 1).refusal == CONFLICT


def test_each_join_is_one_version_and_the_last_starts_the_game(room, lobby):
    watcher = room.enter()
    lobby.watch(watcher).ok()
    for position in (4, 2, 3):
        assert lobby.join(room.enter(), position).ok(200)["viewer_position"] == position
    for person in (room.owner, watcher):
        heard = [(v["summary"]["version"], v["summary"]["status"]) for v in updates(person)]
        assert heard == [(1, "lobby"), (2, "lobby"), (3, "playing")]
    assert column(lobby, "position") == [1, 2, 3, 4]
    assert seats(room, lobby.players[4]) == ["seat_T01_4"]


def test_leaving_a_lobby_gives_up_the_position_and_tells_the_leaver_too(room, lobby):
    stayer, watcher = room.enter(), room.enter()
    lobby.join(stayer, 2).ok()
    lobby.watch(watcher).ok()
    response = lobby.leave(room.owner)
    assert (response.status, response.body) == (204, b"")
    for person, position in ((room.owner, None), (stayer, 2), (watcher, None)):
        view = updates(person)[-1]
        assert (view["summary"]["version"], view["viewer_position"]) == (2, position)
    assert (lobby.summary()["status"], column(lobby, "user_id")) == ("lobby", [stayer.id])
    assert seats(room, room.owner) == ["seat_A_01"]
    assert lobby.leave(room.owner).refusal == lobby.leave(watcher).refusal == CONFLICT
    lobby.join(watcher, 1).ok()


def test_leaving_voice_gives_up_a_position_at_once_and_the_last_ends_the_lobby(room, lobby):
    second, reader = room.enter(), room.enter()
    lobby.join(second, 2).ok()
    second.leave_voice()
    assert column(lobby, "position") == [1]
    room.owner.leave_voice()
    assert lobby.result(reader) == canceled("abandoned")


def test_leaving_a_game_forfeits_it_and_leaving_again_changes_nothing(room):
    table = room.play("okey")
    table.leave(table.players[2]).ok(204)
    ended = table.summary()
    assert (ended["status"], ended["result"]) == ("ended", forfeit(2, "leave"))
    for person in table.players.values():
        assert updates(person)[-1]["summary"] == ended
        table.leave(person).ok(204)
        assert (table.summary(person), updates(person)) == (ended, [])
    assert sorted(seats(room, *table.players.values())) == [f"seat_A_0{n}" for n in (2, 3, 4, 5)]


def test_a_lobby_lasts_ten_minutes_and_an_ended_table_five(world, room, lobby):
    filled, owner = room.play("chess", slot="T02", speed="slow"), room.owner
    listing = f"{room.path}/table-games?connection_id={owner.connection}"
    world.advance(300)
    lobby.join(room.enter(), 2).ok()
    world.advance(299.999)
    assert lobby.result() is None
    world.advance(0.001)
    assert updates(owner)[-1]["summary"]["result"] == canceled("abandoned")
    assert filled.result() is None
    tag = owner.get(lobby.path).headers["etag"]

    world.advance(299.999)
    assert len(owner.get(listing).ok()["tables"]) == 2
    world.advance(0.001)
    assert [each["slot"] for each in owner.get(listing).ok()["tables"]] == ["T02"]
    assert lobby.watch(owner).refusal == NO_TABLE
    assert lobby.open(owner, "okey").ok()["summary"]["version"] == 0
    for position in (2, 3):
        owner.put(f"{lobby.path}/bots/{position}").ok()
    assert owner.get(lobby.path, {"If-None-Match": tag}).ok(200)["summary"]["version"] == 2


def test_a_new_table_replaces_an_ended_one_a_version_above_with_none_of_its_spectators(room):
    table, watcher = room.play("chess"), room.enter()
    table.watch(watcher).ok()
    table.leave(table.players[1]).ok()
    updates(watcher)
    summary = table.open(table.players[3], "okey").ok(201)["summary"]
    assert (summary["version"], summary["result"], summary["spectator_count"]) == (3, None, 0)
    assert updates(watcher) == []


def test_with_nothing_to_rate_games_there_are_no_ranked_tables(room):
    assert room.table().open(room.owner, ranked=True).refusal == SWITCHED_OFF


def test_a_player_seats_and_removes_bots(room, lobby):
    owner = room.owner
    for position in (2, 3):
        view = owner.put(f"{lobby.path}/bots/{position}").ok(200)
    human, *bots = view["summary"]["players"]
    assert ("bot" in human, [bot["bot"] for bot in bots]) == (False, [True, True])
    assert len({int(player["user_id"]) for player in (human, *bots)}) == 3
    owner.delete(f"{lobby.path}/bots/2").ok(204)
    assert [view["summary"]["version"] for view in updates(owner)] == [1, 2, 3]
    lobby.join(room.enter(), 2).ok()


def test_bots_come_and_go_only_by_a_player_at_a_fitting_position_of_a_lobby(room, lobby):
    owner, outsider, bots = room.owner, room.enter(), f"{lobby.path}/bots"
    owner.put(f"{bots}/2").ok()
    refused = [outsider.put(f"{bots}/3"), outsider.delete(f"{bots}/2"), lobby.join(outsider, 2)]
    refused += [owner.put(f"{bots}/{position}") for position in (1, 2)]
    refused += [owner.delete(f"{bots}/{position}") for position in (1, 3)]
    for position in (3, 4):
        owner.put(f"{bots}/{position}").ok()
    refused.append(owner.delete(f"{bots}/2"))
    assert {response.refusal for response in refused} == {CONFLICT}


def test_bots_alone_keep_no_lobby_open(room, lobby):
    room.owner.put(f"{lobby.path}/bots/2").ok()
    lobby.leave(room.owner).ok()
    assert lobby.result() == canceled("abandoned")
