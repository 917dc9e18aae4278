"""Themes, seats, and tables whose slot goes away."""

import pytest

from tests.kernel.tables.readings import (
    CONFLICT,
    NO_TABLE,
    NOT_IN_VOICE,
    TICK,
    canceled,
    seats,
    switch,
    updates,
    violation,
)

UNKNOWN_SEAT = (400, "VOICE_SEAT_UNKNOWN")


@pytest.fixture
def config():
    return {"themes": {"nook": {"slots": 1, "watch_seats": 1, "lounge": {"A": 1, "B": 1}}}}


def sit(room, person, seat):
    body = {"connection_id": person.connection, "seat": seat}
    return person.put(f"{room.path}/voice-seat", body)


def set_theme(room, theme):
    room.owner.patch(room.path, {"room_theme": theme}).ok()


@pytest.mark.parametrize(
    ("theme", "slots", "watch_seats", "lounge"),
    [
        ("gece-lounge", 1, 4, {"A": 8, "B": 3, "C": 4, "D": 5}),
        ("kahvehane", 3, 2, {"A": 6, "B": 4, "C": 2}),
        (None, 3, 2, {"A": 6, "B": 4, "C": 2}),
        ("oyun-odasi", 2, 4, {"A": 6, "B": 4, "C": 3}),
        ("nook", 1, 1, {"A": 1, "B": 1}),
    ],
)
def test_a_theme_has_exactly_its_slots_and_seats(world, theme, slots, watch_seats, lounge):
    room = world.room(room_theme=theme)
    owner, sizes = room.owner, {f"{area}_0": size for area, size in lounge.items()}
    for prefix, size in (sizes | {f"T0{slots}_Y": watch_seats}).items():
        last = f"seat_{prefix}{size}"
        assert sit(room, owner, last).ok(200) == {"seat": last}
        assert sit(room, owner, f"seat_{prefix}{size + 1}").refusal == UNKNOWN_SEAT
    assert room.table(f"T0{slots + 1}").open(owner).refusal == NO_TABLE
    room.table(f"T0{slots}").open(owner).ok(201)
    themes = owner.get("/room-themes").ok()
    assert len(themes["themes"][theme or themes["default"]]["lounge_seats"]) == sum(lounge.values())


def test_joining_takes_the_first_free_lounge_seat_one_for_an_account(world):
    room = world.room(room_theme="nook")
    room.owner.come_back(room)
    second, third = room.enter(), room.enter()
    assert seats(room, room.owner, second, third) == ["seat_A_01", "seat_B_01", None]
    second.leave_voice()
    assert seats(room, room.enter(), third) == ["seat_B_01", None]


def test_a_change_of_seat_is_announced_for_each_connection(room):
    person = room.enter()
    person.join_voice(room)
    for seat in ("seat_T02_Y2", None):
        room.owner.socket.frames.clear()
        assert sit(room, person, seat).ok() == sit(room, person, seat).ok() == {"seat": seat}
        told = room.owner.socket.events("VOICE_STATE_UPDATE")
        assert [state["seat"] for state in told] == [seat, seat]


def test_a_seat_must_be_free_and_not_a_players_and_a_player_keeps_theirs(room):
    person = room.enter()
    assert sit(room, person, "seat_A_01").refusal == (409, "VOICE_SEAT_TAKEN")
    assert {sit(room, person, s).refusal for s in ("seat_T01_1", "sofa", "")} == {UNKNOWN_SEAT}
    room.table().open(room.owner).ok()
    assert {sit(room, room.owner, seat).refusal for seat in ("seat_B_01", None)} == {CONFLICT}
    sit(room, person, "seat_A_01").ok()
    person.leave_voice()
    assert sit(room, person, "seat_B_01").refusal == NOT_IN_VOICE


def test_when_a_game_ends_its_players_take_lounge_seats_or_stand(world):
    room = world.room(room_theme="nook")
    table = room.play("chess")
    table.leave(table.players[3]).ok()
    assert seats(room, *table.players.values()) == ["seat_B_01", None]


def test_a_new_theme_moves_only_those_whose_seat_it_lacks(room):
    kept, moved = room.enter(), room.enter()
    sit(room, kept, "seat_T01_Y1").ok()
    sit(room, moved, "seat_C_02").ok()
    set_theme(room, "nook")
    assert seats(room, room.owner, kept, moved) == ["seat_A_01", "seat_T01_Y1", "seat_B_01"]


@pytest.mark.parametrize("by_default", [False, True])
def test_a_table_whose_slot_is_gone_ends_on_the_next_move(world, room, by_default):
    kept, lost = room.play("chess"), room.play("chess", slot="T03")
    mover = lost.mover()
    action = lost.legal(mover)["actions"][0]
    switch(world, default_room_theme="nook").ok() if by_default else set_theme(room, "nook")
    listed = mover.get(f"{room.path}/table-games?connection_id={mover.connection}").ok()
    assert ([each["slot"] for each in listed["tables"]], lost.result()) == (["T01"], None)
    assert lost.act(mover, action).refusal == violation("game_over")
    view = updates(mover)[-1]
    assert view["summary"]["result"] == canceled("theme_changed")
    assert view["game_view"]["last_move"] is None
    assert kept.move()["summary"]["result"] is None


def test_a_lobby_whose_slot_is_gone_takes_nobody_and_ends_on_a_tick(room):
    lobby = room.table("T02")
    lobby.open(room.owner).ok()
    set_theme(room, "nook")
    assert lobby.join(room.enter(), 3).refusal == NO_TABLE
    assert room.owner.put(f"{lobby.path}/bots/3").refusal == NO_TABLE
    assert lobby.act(room.owner, TICK).ok()["summary"]["result"] == canceled("theme_changed")


def test_nobody_times_out_at_a_table_whose_slot_is_gone(world, room):
    table = room.play("okey", slot="T02", speed="fast")
    set_theme(room, "nook")
    world.advance(15)
    assert table.result() == canceled("theme_changed")


def test_players_whom_a_new_theme_sent_to_the_lounge_stay_put_when_their_table_ends(room):
    table = room.play("chess", slot="T02")
    set_theme(room, "nook")
    assert seats(room, *table.players.values()) == ["seat_B_01", None]
    table.act(table.players[1], TICK).ok()
    assert seats(room, *table.players.values()) == ["seat_B_01", None]


def test_players_stay_in_the_lounge_when_someone_leaves_a_lobby_whose_slot_is_gone(room):
    table, leaver = room.table("T02"), room.enter()
    table.open(room.owner, "okey").ok()
    table.join(leaver, 2).ok()
    set_theme(room, "nook")
    before = seats(room, room.owner)
    table.leave(leaver).ok()
    assert seats(room, room.owner) == before != ["seat_T02_1"]


def test_a_slot_that_comes_back_in_time_keeps_its_game_and_its_players_seats(room):
    table = room.play("chess", slot="T02")
    set_theme(room, "nook")
    set_theme(room, None)
    assert table.move()["summary"]["result"] is None
    assert seats(room, *table.players.values()) == ["seat_T02_1", "seat_T02_3"]


def test_a_returning_player_gets_no_seat_that_the_theme_lacks(room):
    player = room.play("chess", slot="T02").players[1]
    player.leave_voice()
    set_theme(room, "gece-lounge")
    player.join_voice(room)
    assert seats(room, player) == ["seat_A_03"]
