"""Reading, listing and watching: tickets, spectators and ETags."""

import pytest

from tests.kernel.tables.readings import (
    CONFLICT,
    CONNECT,
    NO_PERMISSION,
    NOT_IN_VOICE,
    deny,
    updates,
)

APP = "https://app.example.com"


@pytest.fixture
def config():
    return {"server": {"allowed_origins": [APP]}}


@pytest.fixture
def table(room):
    return room.play("chess")


def listing(room):
    return f"{room.path}/table-games?connection_id={room.owner.connection}"


def stop_watching(table, person):
    return person.delete(f"{table.path}/spectators/@me")


def test_the_list_has_summaries_in_slot_order_and_always_needs_a_connection(room):
    assert room.owner.get(listing(room)).ok() == {"tables": []}
    third, first = room.play("chess", slot="T03"), room.play("chess")
    first.leave(first.players[1]).ok()
    assert room.owner.get(listing(room)).ok() == {"tables": [first.summary(), third.summary()]}
    third.watch(room.owner).ok()
    for person in (room.owner, third.players[1]):
        assert person.get(f"{room.path}/table-games").refusal == NOT_IN_VOICE


def test_a_player_reads_their_table_without_voice_or_connect_even_once_it_has_ended(room):
    table = room.play("okey")
    player = table.players[2]
    deny(room, player, CONNECT)
    for _ in range(2):
        view = player.get(table.path).ok()
        assert (view["viewer_position"], len(view["game_view"]["rack"]) >= 14) == (2, True)
        table.leave(player).ok()


def test_watching_gives_the_public_view_and_is_no_change_to_the_table(room):
    table = room.play("okey")
    player, before = table.players[1], table.summary()
    updates(player)
    for _ in range(2):
        watch = table.watch(room.owner).ok(200)
    view = watch["view"]
    assert (watch["subscribed"], view["spectating"], view["viewer_position"]) == (True, True, None)
    assert view["game_view"] == table.view(player)["game_view"] | {"rack": None}
    assert (view["summary"], updates(player)) == (before | {"spectator_count": 1}, [])
    table.move()
    assert updates(room.owner) == [table.view(room.owner)]
    assert table.watch(player).refusal == CONFLICT


def test_reading_or_a_watch_seat_subscribes_nobody(room, table):
    owner = room.owner
    seat = {"connection_id": owner.connection, "seat": "seat_T01_Y1"}
    owner.put(f"{room.path}/voice-seat", seat).ok()
    assert owner.get(table.path).refusal == NOT_IN_VOICE
    assert table.view(owner)["spectating"] is False
    table.move()
    assert updates(owner) == []


@pytest.mark.parametrize("by_reading", [False, True])
def test_a_ticket_lasts_sixty_seconds_for_one_table(world, room, table, by_reading):
    owner, other = room.owner, room.play("chess", slot="T02")
    (table.view if by_reading else table.watch)(owner)
    assert owner.get(other.path).refusal == room.enter().get(table.path).refusal == NOT_IN_VOICE
    world.advance(59.999)
    owner.get(table.path).ok()
    owner.get(f"{table.path}?connection_id=stale").ok()
    world.advance(0.001)
    assert owner.get(table.path).refusal == NOT_IN_VOICE
    table.view(owner)
    owner.get(table.path).ok()


def test_a_ticket_is_no_substitute_for_connect(room, table):
    watcher = room.enter()
    table.watch(watcher).ok()
    deny(room, watcher, CONNECT)
    assert watcher.get(table.path).refusal == NO_PERMISSION


def test_past_fifty_spectators_the_rest_poll(room, table):
    other, late = room.play("chess", slot="T02"), room.owner
    fifty = [room.enter() for _ in range(50)]
    assert all(table.watch(person).ok()["subscribed"] for person in (*fifty, fifty[0]))
    other.watch(late).ok()
    watch = table.watch(late).ok()
    assert (watch["subscribed"], watch["view"]["spectating"]) == (False, False)
    assert [each.summary()["spectator_count"] for each in (table, other)] == [50, 0]
    table.move()
    assert [len(updates(person)) for person in (*fifty, late)] == [1] * 50 + [0]
    assert late.get(table.path).ok()["summary"]["version"] == 2
    stop_watching(table, fifty[0]).ok()
    assert table.watch(late).ok()["subscribed"]


def test_an_account_watches_one_table_in_any_channel(world, room, table):
    owner, beside = room.owner, world.room(beside=room)
    tables = [table, room.play("chess", slot="T02"), beside.play("chess")]
    for watched in tables:
        owner.join_voice(watched.room)
        watched.watch(owner).ok()
        counts = [each.summary()["spectator_count"] for each in tables]
        assert counts == [each is watched for each in tables]


def test_stopping_answers_204_whatever_was_watched(room, table):
    table.watch(room.owner).ok()
    other = room.play("chess", slot="T02")
    for elsewhere in (other, room.table("T03")):
        stop_watching(elsewhere, room.owner).ok(204)
    assert table.summary()["spectator_count"] == 1
    for _ in range(2):
        stop_watching(table, room.owner).ok(204)
    table.move()
    assert (table.summary()["spectator_count"], updates(room.owner)) == (0, [])


def test_an_accounts_last_connection_to_leave_stops_its_watching(room, table):
    owner, first = room.owner, room.owner.connection
    table.watch(owner).ok()
    owner.join_voice(room)
    owner.ask_voice(None, connection_id=first)
    assert table.summary()["spectator_count"] == 1
    owner.leave_voice()
    owner.join_voice(room)
    table.move()
    assert (table.summary()["spectator_count"], updates(owner)) == (0, [])


def test_a_spectator_who_sits_down_hears_once_as_a_player(room):
    table, person = room.table(), room.enter()
    table.open(room.owner).ok()
    table.watch(person).ok()
    view = table.join(person, 3).ok()
    assert (view["spectating"], view["summary"]["spectator_count"]) == (False, 0)
    assert updates(person) == [view]


@pytest.mark.parametrize("whole_list", [False, True])
def test_both_reads_revalidate_and_stay_out_of_shared_caches(room, table, whole_list):
    owner = room.owner
    path = listing(room) if whole_list else f"{table.path}?connection_id={owner.connection}"
    first = owner.get(path)
    tag = first.headers["etag"]
    assert tag.startswith('"')
    for held in (tag, f"W/{tag}", f'"other", {tag}', "*"):
        again = owner.get(path, {"If-None-Match": held})
        assert (again.status, again.body) == (304, b"")
    for response in (first, again):
        headers = [response.headers[name] for name in ("etag", "cache-control", "vary")]
        assert headers == [tag, "private, no-cache", "Authorization"]
    assert owner.get(path, {"Origin": APP}).headers["vary"] == "Origin"

    table.watch(room.enter()).ok()
    assert owner.get(path, {"If-None-Match": tag}).status == (200 if whole_list else 304)
    table.move()
    assert owner.get(path, {"If-None-Match": tag}).status == 200


def test_a_tables_etag_follows_the_position_and_gets_nobody_past_the_checks(room, table):
    table.watch(room.owner).ok()
    tags = {p.get(table.path).headers["etag"] for p in (room.owner, *table.players.values())}
    assert len(tags) == 3
    assert room.member().get(table.path, {"If-None-Match": "*"}).refusal == NOT_IN_VOICE
