"""Tournaments that run themselves, and what goes wrong on the night."""

import pytest

from oyunhane.kernel import Result, timestamp
from tests.plugins.lobby.club import Club, Hall, appoint
from tests.plugins.tournaments.evening import CALL, CONFIG, OKEY, PAIRS, Evening


def end_table(world, pairing, result):
    host = world.host
    host.tables.end(host.voice.table_at(pairing["channel_id"], pairing["slot"]), result)
    world.advance(0)


@pytest.mark.parametrize(
    ("format_", "rounds", "total"), [("knockout", 2, 3), ("round_robin", 3, 3), ("swiss", 3, 6)]
)
def test_three_play_to_the_end_with_byes(world, room, format_, rounds, total):
    evening = Evening(room, 3, format=format_, break_seconds=0).start()
    for _ in range(rounds):
        evening.play_round()
    end = evening.read()
    assert (end["status"], end["round"]) == ("finished", rounds)
    assert sum(evening.points().values()) == total
    assert end["winners"] == [s["user_ids"][0] for s in end["standings"] if s["rank"] == 1]


def test_a_round_is_called_after_the_break_and_ready_repeats_the_call(world, room):
    evening = Evening(room, 4).start()
    evening.play_round()
    world.advance(29)
    assert evening.unfinished() == []
    world.advance(2)
    [final] = evening.unfinished()
    ayse, ali = evening.players(final)
    [call] = ayse.socket.events(CALL)
    assert ayse.connect()["tournaments"]["calls"] == [call]
    evening.answer(ayse, call)
    assert evening.sit(ali).summary()["first"] == call["position"]
    assert evening.unfinished()[0]["status"] == "playing"
    assert ayse.connect()["tournaments"]["calls"] == []


def test_a_no_show_loses_and_twice_running_is_withdrawn(world, room):
    evening = Evening(room, 4, format="round_robin", break_seconds=0, call_seconds=10).start()
    *present, absent = evening.people.values()
    for _ in range(2):
        for pairing in evening.unfinished():
            if absent.id in pairing["user_ids"]:
                evening.sit(*[each for each in evening.players(pairing) if each in present])
            else:
                evening.play(pairing)
        world.advance(11)
    last = evening.read()["standings"][-1]
    assert (last["user_ids"], last["points"], last["withdrawn"]) == ([absent.id], 0, True)
    assert len(evening.unfinished()) == 1


def test_if_neither_side_comes_the_next_opponent_has_a_bye(world, room):
    evening = Evening(room, 4, break_seconds=0, call_seconds=10).start()
    evening.play(played := evening.unfinished()[0])
    world.advance(11)
    end = evening.read()
    assert (end["status"], end["winners"]) == ("finished", played["user_ids"][:1])
    assert end["pairings"][-1]["user_ids"] == end["winners"]


def test_a_bot_plays_for_a_no_show_who_scores_nothing(world, room):
    evening = Evening(room, 3, format="rotation", table=OKEY, rounds=1, call_seconds=10).start()
    ayse, ali, absent = evening.people.values()
    table = evening.sit(ayse, ali)
    world.advance(11)
    assert [player.get("bot") for player in table.summary()["players"]].count(True) == 2
    position = table.view(ayse)["viewer_position"]
    end_table(world, evening.unfinished()[0], Result.win(position, reason="finished"))
    assert evening.points() == {ayse.id: 3, ali.id: 1, absent.id: 0}


def test_a_drawn_knockout_game_is_replayed_with_sides_swapped(world, room):
    evening, firsts = Evening(room, 2, break_seconds=0).start(), []
    for _ in range(3):
        [pairing] = evening.unfinished()
        firsts.append(evening.sit(*evening.players(pairing)).mover().id)
        end_table(world, pairing, Result.draw("agreement"))
    assert firsts[0] == firsts[2] != firsts[1]
    assert [(s["seed"], s["rank"]) for s in evening.read()["standings"]] == [(1, 1), (2, 2)]


def test_a_canceled_game_is_played_again_once_and_then_waits(world, room):
    evening = Evening(room, 2, break_seconds=0).start()
    for _ in range(2):
        [pairing] = evening.unfinished()
        evening.sit(*evening.players(pairing))
        end_table(world, pairing, Result.canceled("abandoned"))
    world.advance(5)
    assert evening.unfinished()[0]["stuck"]
    room.owner.post(f"{evening.path}/pairings/{pairing['id']}/replay").ok()
    evening.play_round()
    assert evening.read()["status"] == "finished"


def test_pairs_name_each_other_or_are_drawn_and_one_is_left_over(room):
    evening = Evening(room, table=PAIRS)
    ayse, ali = room.member(), room.member()
    evening.enter(ayse, partner_id=ali.id)
    evening.enter(ali, partner_id=ayse.id)
    *_, reserve = [evening.enter() for _ in range(3)]
    started = evening.start().read()
    assert {ayse.id, ali.id} in [set(each["user_ids"]) for each in started["standings"]]
    assert [entry["user_id"] for entry in started["entries"]] == [reserve.id]
    players = evening.players(pairing := evening.unfinished()[0])
    table = evening.sit(*players)
    seated = [{table.players[p].id for p in side} for side in table.summary()["sides"]]
    assert {ayse.id, ali.id} in seated
    table.leave(players[-1]).ok()
    assert evening.read()["winners"] == pairing["user_ids"][:2]


def test_people_come_and_go_in_an_arena(world, room):
    evening = Evening(room, 2, format="arena", minutes=1, break_seconds=0).start()
    late = evening.enter()
    evening.play_round()
    assert late.id in evening.unfinished()[0]["user_ids"]
    evening.sit(*(players := evening.players(pairing := evening.unfinished()[0])))
    players[0].delete(f"{evening.path}/entrants/@me").ok(204)
    world.advance(61)
    assert evening.read()["status"] == "running"
    end_table(world, pairing, Result.draw("agreement"))
    assert (evening.read()["status"], sum(evening.points().values())) == ("finished", 4)


def test_a_league_game_is_played_when_both_are_ready(world, room):
    evening = Evening(room, 6, format="round_robin", round_days=1).start()
    played, walked_over, _ = evening.unfinished()
    for pairing, count in ((played, 2), (walked_over, 1)):
        for person in evening.players(pairing)[:count]:
            assert person.socket.events(CALL) == []
            person.put(f"{evening.path}/pairings/{pairing['id']}/ready").ok(204)
    evening.play(played)
    world.serve_idly(86_400)
    scorers = {user_id for user_id, points in evening.points().items() if points}
    assert scorers == {played["user_ids"][0], walked_over["user_ids"][0]}
    assert evening.read()["round"] == 2


def test_a_result_set_by_hand_ends_the_game_and_a_later_correction_keeps_the_pairings(room):
    evening = Evening(room, 4, format="round_robin", break_seconds=0).start()
    first, second = evening.unfinished()
    table = evening.sit(*evening.players(first))
    assert evening.set_result(first, 1, 2).ok()["pairings"][0]["by_hand"]
    assert table.result()["kind"] == "canceled"
    evening.play(second)
    paired = evening.unfinished()
    evening.set_result(first, 1, 1).ok()
    assert [evening.points()[user_id] for user_id in first["user_ids"]] == [0.5, 0.5]
    assert evening.unfinished() == paired


def test_a_knockout_refuses_a_tie_and_a_late_correction(room):
    evening = Evening(room, 4, break_seconds=0).start()
    first = evening.unfinished()[0]
    assert evening.set_result(first, 1, 1).json["errors"][0]["path"] == "places"
    evening.play_round()
    assert evening.set_result(first, 2, 1).status == 409


@pytest.mark.parametrize("format_", ["knockout", "round_robin"])
def test_a_late_arrival_takes_the_bye(room, format_):
    evening = Evening(room, 3, format=format_).start()
    late, later = evening.enter(), evening.enter()
    assert len(evening.unfinished()) == 1
    room.owner.put(f"{evening.path}/entrants/{late.id}").ok(204)
    assert len(evening.unfinished()) == 2
    assert len(late.socket.events(CALL)) == 1
    assert room.owner.put(f"{evening.path}/entrants/{later.id}").status == 409


def test_a_substitute_who_has_asked_takes_the_waiting_chair(room):
    evening = Evening(room, 2).start()
    path = f"{evening.path}/entrants/{next(iter(evening.people))}/substitute"
    reserve = room.member()
    assert room.owner.put(path, {"reserve_id": reserve.id}).status == 400
    room.owner.put(path, {"reserve_id": evening.enter(reserve).id}).ok()
    assert reserve.id in evening.unfinished()[0]["user_ids"]
    evening.play_round()
    assert evening.read()["status"] == "finished"


def test_a_suspended_entrant_is_withdrawn(world, room):
    evening = Evening(room, 2).start()
    ayse, ali = evening.people
    admin = appoint(Club(world), "admin")
    admin.put(f"/admin/users/{ayse}/suspension", {"reason": "Spam"}).ok()
    world.advance(2)
    assert evening.read()["winners"] == [ali]


def test_too_few_cancels_it_and_the_next_week_is_made(world, room):
    start = world.clock.now() + 60_000
    evening = Evening(room, 1, starts_at=timestamp(start), repeat="weekly")
    world.advance(62)
    [ayse] = evening.people.values()
    assert ayse.socket.events("TOURNAMENT_UPDATE")[-1]["cancel_reason"] == "too_few"
    coming, canceled = ayse.get("/tournaments").ok()["tournaments"]
    assert (canceled["status"], coming["status"]) == ("canceled", "open")
    assert coming["starts_at"] == timestamp(start + 7 * 86_400_000)


def test_its_rooms_are_for_watching_and_go_an_hour_after_the_end(world, room):
    evening = Evening(room, 2).start()
    [pairing] = evening.unfinished()
    table = evening.sit(*evening.players(pairing))
    watcher = room.enter()
    watcher.put(f"{evening.path}/spectators/@me").ok(204)
    watcher.join_voice(hall := Hall(evening.id, pairing["channel_id"]))
    table.watch(watcher).ok()
    assert hall.table("T02").open(watcher, "chess").json["reason"] == "tournament_room"
    room.owner.delete(evening.path).ok(204)
    assert table.result()["kind"] == "canceled"
    world.serve_idly(3600)
    assert world.host.guilds.find(evening.id) is None
    assert evening.read()["status"] == "canceled"


def test_entrants_are_notified_before_the_start_and_of_their_call(make_world):
    world = make_world({"plugins": {**CONFIG["plugins"], "notifications": {}}})
    evening = Evening(world.room(), 2, starts_at=timestamp(world.clock.now() + 310_000))
    world.advance(312)
    for person in evening.people.values():
        keys = [each["key"] for each in person.socket.events("NOTIFICATION_CREATE")]
        assert keys == ["tournament.soon", "tournament.call"]


def test_a_league_tells_of_each_game_and_once_of_an_opponent_who_is_ready(make_world):
    world = make_world({"plugins": {**CONFIG["plugins"], "notifications": {}}})
    evening = Evening(world.room(), 3, format="round_robin", round_days=1).start()

    def told():
        return {
            person.id: keys
            for person in evening.people.values()
            if (keys := [each["key"] for each in person.socket.events("NOTIFICATION_CREATE")])
        }

    [pairing] = evening.unfinished()
    eager, awaited = evening.players(pairing)
    assert told() == {eager.id: ["tournament.round"], awaited.id: ["tournament.round"]}
    for say in (eager.put, eager.delete, eager.put):
        say(f"{evening.path}/pairings/{pairing['id']}/ready").ok(204)
    assert told() == {awaited.id: ["tournament.opponent"]}
    evening.set_result(pairing, 1, 2).ok()
    world.serve_idly(86_400)
    [pairing] = evening.unfinished()
    assert told() == {user_id: ["tournament.round"] for user_id in pairing["user_ids"]}
