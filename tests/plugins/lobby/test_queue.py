"""Who is matched with whom, and what becomes of a match."""

import pytest

from tests.plugins.lobby.club import PARTNERS, Club, is_matched, last_update, sit, wait


def test_two_strangers_are_matched_into_a_lobby_with_no_host_and_play(club):
    ayse, ali = club.waiting(2)
    names = [frame["t"] for frame in ayse.socket.frames]
    assert names.index("GUILD_CREATE") < names.index("MATCH_FOUND")
    match, hall = ayse.socket.event("MATCH_FOUND"), club.hall()
    position = match["position"]
    assert match == {
        "guild_id": hall.guild,
        "channel_id": hall.channel,
        "slot": "T01",
        "position": position,
        "expires_at": match["expires_at"],
    }
    table = sit(ayse, match)
    assert table.summary()["reserved"] == {str(position): ayse.id, str(4 - position): ali.id}
    assert "host" not in table.summary()
    assert table.join(hall.admit(club.visitor()), 4 - position).status == 409
    assert sit(ali).summary()["status"] == "playing"


def test_four_are_matched_on_the_terms_that_they_asked_for(club):
    people = club.waiting(3, **PARTNERS)
    assert not any(map(is_matched, people))
    summary = [sit(person) for person in people + club.waiting(**PARTNERS)][-1].summary()
    assert (summary["status"], summary["sides"]) == ("playing", [[1, 3], [2, 4]])
    assert (summary["options"], summary["casual"]) == (PARTNERS["options"], True)


@pytest.mark.parametrize(
    "terms",
    [{"speed": "fast"}, {"casual": True}, {"minutes": 5}, {"increment": 2}, {"draw_offers": True}],
    ids=str,
)
def test_people_who_asked_for_different_terms_are_not_matched(club, world, terms):
    people = club.waiting() + club.waiting(**terms)
    world.advance(2)
    assert not any(map(is_matched, people))


def test_a_default_that_is_spelt_out_is_the_same_term(club):
    spelt = {"options": {"partners": False, "points": 0}, "casual": False, "ranked": False}
    people = club.waiting(2, game="okey") + club.waiting(2, game="okey", **spelt)
    assert all(map(is_matched, people))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({}, {"minutes": 10}),
        ({}, {"speed": "fast", "minutes": 10, "increment": 0, "draw_offers": False}),
        ({"speed": "slow", "minutes": 7}, {"speed": "fast", "minutes": 7}),
        ({"options": None}, {"options": {}}),
    ],
    ids=str,
)
def test_terms_that_would_open_the_same_table_are_matched(club, one, other):
    assert all(map(is_matched, club.waiting(**one) + club.waiting(**other)))


def test_asking_again_for_the_same_changes_nothing(club):
    (ayse,) = club.waiting()
    wait(ayse).ok(204)
    wait(ayse, bots_after=60).ok(204)
    updates = ayse.socket.events("QUEUE_UPDATE")
    assert [update["entry"]["request"].get("bots_after") for update in updates] == [None, 60]


def test_an_account_has_a_days_worth_of_entries(make_world, config):
    world = make_world(config | {"limits": {"scale": 0.1}})
    ayse, entries = Club(world).visitor(), 0
    while entries < 150 and wait(ayse).status == 204:
        entries += 1
        world.advance(20)
    assert 100 <= entries < 105


def test_positions_are_drawn(club):
    firsts = [club.waiting(2)[0].socket.event("MATCH_FOUND")["position"] for _ in range(8)]
    assert set(firsts) == {1, 3}


@pytest.mark.parametrize(
    ("terms", "path"),
    [
        ({"game": "go"}, "game"),
        ({"options": {"cheat": 1}}, "options.cheat"),
        ({"game": "okey", "minutes": 5}, "minutes"),
        ({"reserved": {"3": "1"}}, "reserved"),
        ({"ranked": True, "casual": True}, "casual"),
        ({"ranked": True, "bots_after": 5}, "bots_after"),
        ({"bots_after": -1}, "bots_after"),
    ],
)
def test_terms_that_could_open_no_table_are_refused_by_name(club, terms, path):
    assert wait(club.visitor(), **terms).fault == path


def test_waiting_needs_a_live_socket_and_no_table(club, world, room):
    assert wait(world.person()).refusal == (409, "TABLE_GAME_CONFLICT", "no_socket")
    dropped = club.visitor()
    dropped.socket.drop()
    assert wait(dropped).refusal == (409, "TABLE_GAME_CONFLICT", "no_socket")
    room.table().open(room.owner).ok()
    assert wait(room.owner).refusal == (409, "TABLE_GAME_CONFLICT", "has_table")
    assert wait(club.waiting(2)[0]).refusal == (409, "TABLE_GAME_CONFLICT", "matched")


def test_an_account_has_one_entry_and_the_latest_terms_count(club):
    (ayse,) = club.waiting()
    wait(ayse).ok()
    wait(ayse, speed="fast").ok()
    assert last_update(ayse)["entry"]["request"] == {"game": "chess", "speed": "fast"}
    assert not is_matched(club.waiting()[0])
    assert is_matched(club.waiting(speed="fast")[0])


@pytest.mark.parametrize("leave", ["delete", "close", "drop", "delete_account"])
def test_someone_who_stops_waiting_is_not_matched(club, world, leave):
    (ayse,) = club.waiting()
    if leave == "delete":
        ayse.delete("/lobby/queue").ok(204)
    elif leave == "delete_account":
        world.admin.delete(f"/admin/users/{ayse.id}").ok()
    else:
        getattr(ayse.socket, leave)()
        assert "queue" not in ayse.connect()
    assert not is_matched(club.waiting()[0])


def test_an_entry_lasts_while_any_socket_is_open_and_a_new_one_hears_of_it(club):
    (ayse,) = club.waiting()
    assert ayse.connect()["queue"]["entry"]["request"]["game"] == "chess"
    ayse.sockets[0].close()
    club.waiting()
    assert ayse.connect()["queue"]["match"] == ayse.sockets[1].event("MATCH_FOUND")


def test_a_restart_ends_every_wait(club, world):
    (ayse,), (ali,) = club.waiting(), club.waiting(speed="fast")
    world.restart()
    assert "queue" not in ayse.connect()
    assert not is_matched(club.waiting()[0])
    assert not is_matched(club.waiting(speed="fast")[0])
    assert "queue" not in ali.connect()


def test_sitting_down_elsewhere_ends_the_wait(club, room):
    wait(room.owner).ok()
    room.table().open(room.owner).ok()
    assert last_update(room.owner) == {"entry": None, "reason": "seated"}


def test_a_no_show_is_dropped_after_20_seconds_and_the_others_go_to_the_front(club, world):
    ayse, absent = club.waiting(2)
    table = sit(ayse)
    world.advance(19)
    (later,) = club.waiting()
    assert table.summary()["status"] == "lobby"
    world.advance(1)
    assert table.result() == {"kind": "canceled", "reason": "abandoned"}
    assert last_update(absent) == {"entry": None, "reason": "no_show"}
    assert last_update(ayse)["reason"] == "returned"
    world.advance(0.5)
    sit(later)
    assert sit(ayse).summary()["status"] == "playing"


def test_those_who_return_go_before_people_who_were_waiting(club, world):
    *present, _ = club.waiting(4, game="okey")
    for person in present:
        sit(person)
    first, *others = club.waiting(3, game="okey")
    wait(first, game="okey").ok()  # Asking again costs no place.
    world.advance(21)
    assert all(map(is_matched, [*present, first]))
    assert not any(map(is_matched, others))


def test_a_no_show_waits_a_minute_and_twice_as_long_at_each_repeat_that_day(club, world):
    ayse = club.visitor()

    def miss_a_match():
        wait(ayse, bots_after=0).ok(204)
        world.advance(20)
        refused = wait(ayse)
        assert refused.refusal == (429, "RATE_LIMITED", "no_show")
        assert int(refused.headers["retry-after"]) == refused.json["retry_after"]
        return refused.json["retry_after"]

    for seconds in (60, 120, 240):
        assert miss_a_match() == seconds
        world.restart(down=seconds - 1)
        ayse.connect()
        assert wait(ayse).status == 429
        world.advance(1)
    world.restart(down=86_400)
    ayse.connect()
    assert miss_a_match() == 60


def test_whoever_came_and_got_up_again_is_no_no_show(club, world):
    ayse, bora = club.waiting(2)
    sit(ayse).leave(ayse).ok()
    world.advance(20)
    assert (wait(ayse).status, wait(bora).status) == (204, 429)


def test_someone_who_sat_but_stopped_waiting_is_not_put_back(club, world):
    ayse, _ = club.waiting(2)
    sit(ayse)
    ayse.delete("/lobby/queue").ok()
    world.advance(20)
    assert last_update(ayse) == {"entry": None, "reason": "left"}
    wait(ayse).ok(204)


def test_nobody_is_a_no_show_when_staff_end_the_lobby_or_the_server_restarts(club, world):
    ayse, _ = club.waiting(2)
    match = ayse.socket.event("MATCH_FOUND")
    world.admin.delete(f"/admin/tables/{match['channel_id']}/{match['slot']}").ok()
    world.advance(1)
    assert is_matched(ayse)
    world.restart()
    world.advance(40)
    ayse.connect()
    wait(ayse).ok(204)


def test_a_match_at_which_nobody_has_sat_yet_is_not_charged_for_downtime(club, world):
    ayse, _ = club.waiting(2)
    match = ayse.socket.event("MATCH_FOUND")
    world.restart(down=60)
    world.advance(19)
    assert ayse.connect()["queue"]["match"] == match


def test_players_can_wait_again_as_soon_as_their_game_ends(club):
    ayse, ali = club.waiting(2)
    sit(ayse)
    sit(ali).leave(ali).ok()
    wait(ayse).ok(204)
    wait(ali).ok(204)
    assert sit(ayse).slot == "T02"


def test_bots_fill_what_is_missing_for_those_who_accept_them(club, world):
    (patient,) = club.waiting(game="okey")
    ayse, ali = club.waiting(game="okey", bots_after=10) + club.waiting(game="okey", bots_after=60)
    world.advance(9.5)
    assert not is_matched(ayse)
    world.advance(0.5)
    sit(ayse)
    summary = sit(ali).summary()
    assert summary["status"] == "playing"
    assert sum(player.get("bot", False) for player in summary["players"]) == 2
    assert not is_matched(patient)


def test_people_come_before_bots(club):
    assert all(map(is_matched, club.waiting(bots_after=30) + club.waiting()))


def test_a_suspension_covers_the_queue(club, world):
    (ayse,) = club.waiting()
    world.admin.put(f"/admin/users/{ayse.id}/suspension", {"reason": "abuse"}).ok()
    assert not is_matched(club.waiting()[0])
    assert wait(ayse).refusal[:2] == (403, "ACCOUNT_SUSPENDED")


def test_the_games_switch_covers_the_queue(club, world):
    ayse, ali = club.waiting(bots_after=5)[0], club.visitor()
    world.app.switches.change({"games_enabled": False})
    assert wait(ali).refusal == (403, "FEATURE_TEMPORARILY_DISABLED")
    world.advance(5)
    update = last_update(ayse)
    assert (update["reason"], update["error"]["code"]) == (
        "refused",
        "FEATURE_TEMPORARILY_DISABLED",
    )


def test_an_export_has_the_accounts_entry_and_no_shows(club, world):
    (ayse,) = club.waiting(bots_after=0)
    world.advance(80)
    wait(ayse).ok()
    own = ayse.get("/users/@me/export").ok()["plugins"]["lobby"]
    assert (own["entry"]["request"]["game"], own["no_shows"]["count"]) == ("chess", 1)
